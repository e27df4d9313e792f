#include "image_info.h"

#include <osgserial/core/image_codec.h>
#include <osgserial/core/names.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/sources.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace osgserial {
namespace {

using ImageSize = Vec3<std::int64_t>;

/// Reads numbers from the start of an image file. Bytes beyond its end are 0.
struct ImageHeader {
    ByteView bytes;

    std::int64_t byte(std::size_t offset) const { return offset < bytes.size() ? bytes[offset] : 0; }
    std::int64_t big16(std::size_t offset) const { return byte(offset) << 8 | byte(offset + 1); }
    std::int64_t big32(std::size_t offset) const { return big16(offset) << 16 | big16(offset + 2); }
    std::int64_t little16(std::size_t offset) const { return byte(offset) | byte(offset + 1) << 8; }
    std::int64_t little32(std::size_t offset) const { return little16(offset) | little16(offset + 2) << 16; }
};

ImageSize jpegSize(const ImageHeader& header) {
    for (std::size_t at = 2; header.byte(at) == 0xFF;) {
        const std::int64_t marker = header.byte(at + 1);
        const bool startsFrame = (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (startsFrame) return {header.big16(at + 7), header.big16(at + 5), 1};
        at += marker == 0xFF ? 1 : 2 + static_cast<std::size_t>(header.big16(at + 2));
    }
    return {};
}

ImageSize bmpSize(const ImageHeader& header) {
    constexpr std::int64_t os2HeaderSize = 12;
    if (header.little32(14) == os2HeaderSize) return {header.little16(18), header.little16(20), 1};
    const std::int64_t height = static_cast<std::int32_t>(header.little32(22));  // Negative if the top row is first.
    return {header.little32(18), std::abs(height), 1};
}

ImageSize ddsSize(const ImageHeader& header) {
    const bool hasDepth = (header.little32(8) & 0x800000) != 0;
    return {header.little32(16), header.little32(12), hasDepth ? header.little32(24) : 1};
}

ImageSize sizeIn(const ImageHeader& header, std::string_view codec) {
    if (codec == "jpeg") return jpegSize(header);
    if (codec == "png") return {header.big32(16), header.big32(20), 1};
    if (codec == "dds") return ddsSize(header);
    if (codec == "bmp") return bmpSize(header);
    if (codec == "gif") return {header.little16(6), header.little16(8), 1};
    if (codec == "tga") return {header.little16(12), header.little16(14), 1};
    if (codec == "sgi") return {header.big16(6), header.big16(8), 1};
    return {};
}

void describeFile(ByteView file, const Registry& registry, ImageInfo& info) {
    const ImageCodec* codec = findImageCodec(registry, file);
    if (codec == nullptr) return;
    info.format = codec->name();
    if (const ImageSize size = sizeIn({file}, codec->name()); size.x > 0 && size.y > 0) info.size = size;
}

std::string pixelFormatName(GlEnum pixelFormat) {
    // Text files spell these as numbers.
    static constexpr std::array<NamedValue, 6> moreNames{{{"GL_DEPTH_COMPONENT", 0x1902},
                                                          {"GL_RED", 0x1903},
                                                          {"GL_ALPHA", 0x1906},
                                                          {"GL_BGR", 0x80E0},
                                                          {"GL_BGRA", 0x80E1},
                                                          {"GL_RG", 0x8227}}};
    for (const NameTable names : {NameTable(moreNames), glNames()}) {
        const auto found = std::ranges::find(names, static_cast<std::int32_t>(pixelFormat), &NamedValue::value);
        if (found != names.end()) return std::string(found->name);
    }
    std::array<char, 16> number{};
    std::snprintf(number.data(), number.size(), "0x%04X", static_cast<unsigned>(pixelFormat));
    return number.data();
}

}  // namespace

std::string ImageInfo::sizeText() const {
    if (!size) return {};
    return std::to_string(size->x) + " x " + std::to_string(size->y) +
           (size->z > 1 ? " x " + std::to_string(size->z) : "");
}

ImageInfo imageInfo(const Registry& registry, const Image& image) {
    ImageInfo info{image.fileName.empty() ? image.name : image.fileName, "external"};
    if (image.storage == Image::Storage::Pixels) {
        info.storage = "pixels";
        info.size = {image.width, image.height, image.depth};
        info.bytes = image.data.size();
        if (image.pixelFormat != GlEnum::Zero) info.format = pixelFormatName(image.pixelFormat);
    } else if (image.storage == Image::Storage::EmbeddedFile) {
        info.storage = "file";
        info.bytes = image.data.size();
        describeFile(image.data, registry, info);
    }
    return info;
}

void addFileInfo(const Registry& registry, const std::filesystem::path& path, const std::shared_ptr<Sources>& sources,
                 ImageInfo& info) {
    constexpr std::size_t headerSize = std::size_t{256} << 10;  // A JPEG's size follows its metadata.
    const bool isOnDisk = !sources || sources->files().isDisk();
    Bytes start = isOnDisk ? readStartOfFile(path, headerSize) : Bytes();
    if (!isOnDisk || isEncrypted(start)) {
        start = sourcesFor({.sources = sources})->read(path);
        info.bytes = start.size();
    } else if (const std::optional<FileVersion> version = FileVersion::of(path)) {
        info.bytes = version->size;
    }
    describeFile(start, registry, info);
}

}  // namespace osgserial
