#include <osgserial/assets/image_metadata.h>
#include <osgserial/core/image_codec.h>

#include <algorithm>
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

ImageSize webpSize(const ImageHeader& header) {
    const std::int64_t variant = header.byte(15), lossless = header.little32(21);
    if (variant == 'X') return {(header.little32(24) & 0xFFFFFF) + 1, (header.little32(27) & 0xFFFFFF) + 1, 1};
    if (variant == 'L') return {(lossless & 0x3FFF) + 1, (lossless >> 14 & 0x3FFF) + 1, 1};
    return {header.little16(26) & 0x3FFF, header.little16(28) & 0x3FFF, 1};
}

ImageSize sizeIn(const ImageHeader& header, std::string_view codec) {
    if (codec == "jpeg") return jpegSize(header);
    if (codec == "png") return {header.big32(16), header.big32(20), 1};
    if (codec == "webp") return webpSize(header);
    if (codec == "dds") return ddsSize(header);
    if (codec == "bmp") return bmpSize(header);
    if (codec == "gif") return {header.little16(6), header.little16(8), 1};
    if (codec == "tga") return {header.little16(12), header.little16(14), 1};
    if (codec == "sgi") return {header.big16(6), header.big16(8), 1};
    return {};
}

}  // namespace

std::optional<Vec3i> sizeOfImageFile(const Registry& registry, ByteView file) {
    const ImageCodec* codec = findImageCodec(registry, file);
    const auto [x, y, z] = codec != nullptr ? sizeIn({file}, codec->name()) : ImageSize();
    if (x <= 0 || y <= 0 || std::max({x, y, z}) > INT32_MAX) return std::nullopt;
    return Vec3i{static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
}

}  // namespace osgserial
