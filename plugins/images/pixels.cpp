#include "pixels.h"

#include <osgserial/assets/gl_formats.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

namespace osgserial::images {
namespace {

constexpr std::array formatsByChannels{GlEnum::Luminance, GlEnum::LuminanceAlpha, GlEnum::Rgb, GlEnum::Rgba};

/// The plain name of an internal format that only adds a channel's usual precision, or is a count of channels.
GlEnum plainSpelling(GlEnum internalFormat) {
    switch (const auto value = static_cast<std::uint32_t>(internalFormat)) {
        case 1:
        case 2:
        case 3:
        case 4: return formatWithChannels(value);
        case 0x803C: return GlEnum::Alpha;  // ALPHA8
        case 0x8040:                        // LUMINANCE8
        case 0x8042:                        // LUMINANCE16
            return GlEnum::Luminance;
        case 0x8045:  // LUMINANCE8_ALPHA8
        case 0x8048:  // LUMINANCE16_ALPHA16
            return GlEnum::LuminanceAlpha;
        case 0x8051:  // RGB8
        case 0x8054:  // RGB16
            return GlEnum::Rgb;
        case 0x8058:  // RGBA8
        case 0x805B:  // RGBA16
            return GlEnum::Rgba;
        case 0x822B: return gl::rg;  // RG8
        default: return internalFormat;
    }
}

template <class Sample>
void divideSamplesByAlpha(Bytes& bytes, std::size_t channels) {
    constexpr std::uint32_t full = std::numeric_limits<Sample>::max();
    std::array<Sample, 4> pixel{};
    for (std::size_t at = 0, size = channels * sizeof(Sample); at < bytes.size(); at += size) {
        std::memcpy(pixel.data(), &bytes[at], size);
        const std::uint32_t alpha = pixel[channels - 1];
        for (std::size_t i = 0; alpha != 0 && i + 1 < channels; ++i)
            pixel[i] = static_cast<Sample>(std::min((pixel[i] * full + alpha / 2) / alpha, full));
        std::memcpy(&bytes[at], pixel.data(), size);
    }
}

bool hasAlphaChannel(const Image& image) {
    return image.pixelFormat == GlEnum::Rgba || image.pixelFormat == GlEnum::LuminanceAlpha;
}

}  // namespace

GlEnum formatWithChannels(unsigned channels) { return formatsByChannels.at(channels - 1); }

unsigned channelCount(GlEnum pixelFormat) {
    for (unsigned channels = 1; channels <= formatsByChannels.size(); ++channels) {
        if (formatWithChannels(channels) == pixelFormat) return channels;
    }
    return 0;
}

std::span<std::uint8_t> rowOf(Image& image, std::size_t row) {
    const std::size_t size = image.data.size() / static_cast<std::size_t>(image.height);
    return std::span(image.data).subspan(row * size, size);
}

void reverseRows(Image& image) { reverseRows(image.data, static_cast<std::size_t>(image.height)); }

void reverseRows(std::span<std::uint8_t> bytes, std::size_t rowCount) {
    const std::size_t size = bytes.size() / rowCount;
    for (std::size_t row = 0; row < rowCount / 2; ++row)
        std::swap_ranges(&bytes[row * size], &bytes[(row + 1) * size], &bytes[(rowCount - 1 - row) * size]);
}

void applyOrientation(unsigned orientation, Image& image) {
    if (orientation < 2 || orientation > 8) return;
    // With rows counted from the bottom: which of the stored axes run backwards, and whether they trade places.
    const bool mirrorsX = orientation == 2 || orientation == 3 || orientation == 5 || orientation == 6;
    const bool mirrorsY = orientation == 3 || orientation == 4 || orientation == 5 || orientation == 8;
    const bool transposes = orientation >= 5;

    const auto width = static_cast<std::size_t>(image.width);
    const auto height = static_cast<std::size_t>(image.height);
    const std::size_t pixelSize = image.data.size() / (width * height);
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

bool isInvisible(const Image& image) {
    if (!hasAlphaChannel(image)) return false;
    const std::size_t step = channelCount(image.pixelFormat);
    for (std::size_t alpha = step - 1; alpha < image.data.size(); alpha += step) {
        if (image.data[alpha] != 0) return false;
    }
    return true;
}

void makeOpaque(Image& image) {
    if (!hasAlphaChannel(image)) return;
    const std::size_t step = channelCount(image.pixelFormat);
    for (std::size_t alpha = step - 1; alpha < image.data.size(); alpha += step) image.data[alpha] = UINT8_MAX;
}

void divideByAlpha(Image& image) {
    if (!hasAlphaChannel(image)) return;
    const bool isWide = image.dataType == GlEnum::UnsignedShort;
    const auto divide = isWide ? divideSamplesByAlpha<std::uint16_t> : divideSamplesByAlpha<std::uint8_t>;
    divide(image.data, channelCount(image.pixelFormat));
}

void convertInksToRgb(bool isInverted, Image& image) {
    const unsigned flip = isInverted ? 0 : UINT8_MAX;
    auto out = image.data.begin();
    for (auto inks = image.data.begin(); inks != image.data.end(); inks += 4) {
        const unsigned white = inks[3] ^ flip;
        for (int i = 0; i < 3; ++i) *out++ = static_cast<std::uint8_t>(((inks[i] ^ flip) * white + 127) / 255);
    }
    image.data.erase(out, image.data.end());
    image.pixelFormat = image.internalTextureFormat = GlEnum::Rgb;
}

std::uint64_t rowSize(const Image& image, unsigned level, std::uint32_t packing) {
    Image row;
    row.width = image.width;
    row.height = row.depth = 1;
    row.pixelFormat = image.pixelFormat;
    row.dataType = image.dataType;
    row.packing = packing;
    return mipmapLevelSize(row, level).value();
}

unsigned fullLevelCount(const Image& image) {
    const auto longestSide = static_cast<std::uint32_t>(std::max({image.width, image.height, image.depth}));
    return static_cast<unsigned>(std::bit_width(longestSide));
}

std::vector<std::uint64_t> levelBoundaries(const Image& image, unsigned levelCount) {
    std::vector<std::uint64_t> boundaries{0};
    for (unsigned level = 0; level < levelCount; ++level) {
        const std::optional<std::uint64_t> size = mipmapLevelSize(image, level);
        if (!size) return {};
        boundaries.push_back(boundaries.back() + *size);
    }
    return boundaries;
}

bool isStorable(const Image& image) {
    if (image.storage != Image::Storage::Pixels || image.origin != Image::Origin::BottomLeft) return false;
    if (image.data.empty() || image.mipmapOffsets.size() >= fullLevelCount(image)) return false;
    const auto boundaries = levelBoundaries(image, static_cast<unsigned>(image.mipmapOffsets.size()) + 1);
    return !boundaries.empty() && boundaries.back() == image.data.size() &&
           std::equal(image.mipmapOffsets.begin(), image.mipmapOffsets.end(), boundaries.begin() + 1);
}

bool isPlainBytes(const Image& image) {
    return isStorable(image) && image.depth == 1 && image.mipmapOffsets.empty() &&
           image.dataType == GlEnum::UnsignedByte && channelCount(image.pixelFormat) != 0;
}

bool survivesInternalFormat(const Image& image, GlEnum internalFormat) {
    if (plainSpelling(image.internalTextureFormat) == plainSpelling(internalFormat)) return true;
    // An image that asks for nothing in particular can take the format that suits its pixels. Wider integers are left
    // out, since for them that may be an integer texture, which shaders read differently.
    const bool asksForNothing =
        image.internalTextureFormat == GlEnum::Zero || image.internalTextureFormat == image.pixelFormat;
    const bool isFloat = image.dataType == GlEnum::Float || image.dataType == gl::halfFloat;
    return asksForNothing && (isFloat || image.dataType == GlEnum::UnsignedByte || internalFormat == image.pixelFormat);
}

void appendUnpadded(const Image& image, Bytes& out) {
    if (isCompressedFormat(image.pixelFormat)) {
        out.insert(out.end(), image.data.begin(), image.data.end());
        return;
    }
    const auto levelCount = static_cast<unsigned>(image.mipmapOffsets.size()) + 1;
    const auto boundaries = levelBoundaries(image, levelCount);
    for (unsigned level = 0; level < levelCount; ++level) {
        const std::uint64_t stride = rowSize(image, level, image.packing);
        const std::uint64_t used = rowSize(image, level, 1);
        for (std::uint64_t start = boundaries[level]; start < boundaries[level + 1]; start += stride) {
            const ByteView row = ByteView(image.data).subspan(start, used);
            out.insert(out.end(), row.begin(), row.end());
        }
    }
}

}  // namespace osgserial::images
