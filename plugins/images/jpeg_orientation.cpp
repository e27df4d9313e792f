#include "jpeg_orientation.h"

#include <algorithm>
#include <utility>

#include "pixels.h"

namespace osgserial::images {
namespace {

/// From 1, which is upright, to 8.
unsigned readOrientation(ByteView segment) {
    constexpr std::string_view signature("Exif\0\0", 6);
    constexpr std::uint32_t orientationTag = 0x0112;
    constexpr std::uint64_t entrySize = 12;
    if (!asText(segment).starts_with(signature)) return 1;

    const ByteView tiff = segment.subspan(signature.size());
    const bool isBigEndian = asText(tiff).starts_with("MM");
    const auto numberOrZero = [&](std::uint64_t offset, unsigned size) {
        std::uint32_t value = 0;
        if (offset + size > tiff.size()) return value;
        for (unsigned i = 0; i < size; ++i) value = value << 8 | tiff[offset + (isBigEndian ? i : size - 1 - i)];
        return value;
    };
    const std::uint64_t directory = numberOrZero(4, 4);
    for (std::uint32_t index = 0; index < numberOrZero(directory, 2); ++index) {
        const std::uint64_t entry = directory + 2 + index * entrySize;
        if (numberOrZero(entry, 2) != orientationTag) continue;
        const std::uint32_t orientation = numberOrZero(entry + 8, 2);
        return orientation >= 1 && orientation <= 8 ? orientation : 1;
    }
    return 1;
}

}  // namespace

void applyExifOrientation(ByteView segment, Image& image) {
    const unsigned orientation = readOrientation(segment);
    if (orientation == 1) return;

    // With rows counted from the bottom: which of the stored axes run backwards, and whether they trade places.
    const bool mirrorsX = orientation == 2 || orientation == 3 || orientation == 5 || orientation == 6;
    const bool mirrorsY = orientation == 3 || orientation == 4 || orientation == 5 || orientation == 8;
    const bool transposes = orientation >= 5;

    const auto width = static_cast<std::size_t>(image.width);
    const auto height = static_cast<std::size_t>(image.height);
    const std::size_t pixelSize = channelCount(image.pixelFormat);
    Bytes turned(image.data.size());
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t across = mirrorsX ? width - 1 - x : x;
            const std::size_t up = mirrorsY ? height - 1 - y : y;
            const std::size_t target = transposes ? across * height + up : up * width + across;
            std::copy_n(&image.data[(y * width + x) * pixelSize], pixelSize, &turned[target * pixelSize]);
        }
    }
    image.data = std::move(turned);
    if (transposes) std::swap(image.width, image.height);
}

}  // namespace osgserial::images
