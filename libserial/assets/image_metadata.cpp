#include <osgserial/assets/image_files.h>
#include <osgserial/assets/image_metadata.h>

#include <algorithm>

namespace osgserial {
namespace {

/// 0 beyond the end.
std::size_t numberOrZero(ByteView bytes, std::size_t offset, unsigned size, bool isBigEndian = true) {
    std::size_t value = 0;
    if (offset + size > bytes.size()) return value;
    for (unsigned i = 0; i < size; ++i) value = value << 8 | bytes[offset + (isBigEndian ? i : size - 1 - i)];
    return value;
}

/// The TIFF directory in the first Exif segment, or nothing.
ByteView exifData(ByteView file) {
    constexpr std::string_view signature("Exif\0\0", 6);
    constexpr std::uint8_t exifMarker = 0xE1, startOfScan = 0xDA;
    if (imageFormatOf(file) != ImageFormat::Jpeg) return {};
    for (std::size_t at = 2; at + 4 <= file.size();) {
        const std::uint8_t marker = file[at + 1];
        if (file[at] != 0xFF || marker == 0xFF || marker == 0) {
            ++at;  // Decoders pass over stray bytes between segments.
            continue;
        }
        const std::size_t length = std::max<std::size_t>(numberOrZero(file, at + 2, 2), 2);
        if (marker == startOfScan || at + 2 + length > file.size()) break;
        const ByteView segment = file.subspan(at + 4, length - 2);
        if (marker == exifMarker && asText(segment).starts_with(signature)) return segment.subspan(signature.size());
        at += 2 + length;
    }
    return {};
}

/// Null unless there is a valid one.
const std::uint8_t* orientationByte(ByteView file) {
    constexpr std::size_t orientationTag = 0x0112, entrySize = 12;
    const ByteView tiff = exifData(file);
    const bool isBigEndian = asText(tiff).starts_with("MM");
    const auto number = [&](std::size_t at, unsigned size) { return numberOrZero(tiff, at, size, isBigEndian); };
    const std::size_t directory = number(4, 4);
    for (std::size_t index = 0; index < number(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + index * entrySize;
        if (number(entry, 2) != orientationTag) continue;
        const std::size_t orientation = number(entry + 8, 2);
        return orientation >= 1 && orientation <= 8 ? &tiff[entry + (isBigEndian ? 9 : 8)] : nullptr;
    }
    return nullptr;
}

constexpr std::size_t pngSignatureSize = 8, chunkHeaderSize = 8, chunkChecksumSize = 4;

}  // namespace

std::optional<ByteView> findPngChunk(ByteView file, std::string_view type) {
    if (imageFormatOf(file) != ImageFormat::Png) return std::nullopt;
    for (std::size_t start = pngSignatureSize;;) {
        const std::size_t length = numberOrZero(file, start, 4);
        const std::size_t end = start + chunkHeaderSize + length + chunkChecksumSize;
        if (end > file.size()) return std::nullopt;
        if (asText(file).substr(start + 4, 4) == type) return file.subspan(start + chunkHeaderSize, length);
        start = end;
    }
}

void removePngChunks(Bytes& file, std::string_view type) {
    if (!findPngChunk(file, type)) return;
    Bytes kept;
    for (std::size_t start = 0, end = pngSignatureSize; start < file.size();) {
        if (start == 0 || asText(file).substr(std::min(start + 4, end), 4) != type)
            kept.insert(kept.end(), file.data() + start, file.data() + end);
        start = end;
        end = std::min(file.size(), start + chunkHeaderSize + numberOrZero(file, start, 4) + chunkChecksumSize);
    }
    file = std::move(kept);
}

unsigned jpegOrientation(ByteView file) {
    const std::uint8_t* orientation = orientationByte(file);
    return orientation != nullptr ? *orientation : 1;
}

void resetJpegOrientation(Bytes& file) {
    if (const std::uint8_t* orientation = orientationByte(file))
        file[static_cast<std::size_t>(orientation - file.data())] = 1;
}

}  // namespace osgserial
