#include <osgserial/assets/block_decoder.h>
#include <osgserial/assets/gl_formats.h>
#include <osgserial/assets/raster.h>
#include <osgserial/core/error.h>
#include <osgserial/core/module.h>
#include <osgserial/core/numbers.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>
#include <string_view>

#include "packed_pixels.h"

namespace osgserial {
namespace {

bool isDxt(GlEnum format) {
    return format == GlEnum::CompressedRgbS3tcDxt1 || format == GlEnum::CompressedRgbaS3tcDxt1 ||
           format == GlEnum::CompressedRgbaS3tcDxt3 || format == GlEnum::CompressedRgbaS3tcDxt5;
}

/// Whether OpenGL shows the image as opaque, whatever the place of alpha in its pixels holds.
bool ignoresAlpha(const Image& image) {
    using namespace images::gl;
    if (isCompressedFormat(image.pixelFormat))
        return image.pixelFormat == GlEnum::CompressedRgbS3tcDxt1 || image.pixelFormat == srgbDxt1;
    constexpr std::array opaqueFormats{GlEnum{3}, GlEnum::Rgb, rgb5, rgb8, rgb16, srgb8};
    return std::ranges::count(opaqueFormats, image.internalTextureFormat) > 0;
}

struct ChannelLayout {
    GlEnum format;
    std::size_t numbers;       ///< In a pixel.
    std::string_view sources;  ///< For each channel of the raster, a position in the pixel; or - for 0, and + for 1.
};

/// A raster's own formats come first, by their channels.
constexpr std::array<ChannelLayout, 10> channelLayouts{{{GlEnum::Luminance, 1, "0"},
                                                        {GlEnum::LuminanceAlpha, 2, "01"},
                                                        {GlEnum::Rgb, 3, "012"},
                                                        {GlEnum::Rgba, 4, "0123"},
                                                        {images::gl::bgr, 3, "210"},
                                                        {images::gl::bgra, 4, "2103"},
                                                        {GlEnum::Intensity, 1, "00"},
                                                        {GlEnum::Alpha, 1, "+0"},
                                                        {images::gl::red, 1, "0--"},
                                                        {images::gl::rg, 2, "01-"}}};

const ChannelLayout* channelLayoutOf(GlEnum format) {
    const auto* found = std::ranges::find(channelLayouts, format, &ChannelLayout::format);
    return found != channelLayouts.end() ? found : nullptr;
}

std::optional<NumberType> numberTypeOfPixels(GlEnum dataType) {
    switch (dataType) {
        case GlEnum::UnsignedByte: return NumberType::UInt8;
        case GlEnum::Byte: return NumberType::Int8;
        case GlEnum::UnsignedShort: return NumberType::UInt16;
        case GlEnum::Short: return NumberType::Int16;
        case GlEnum::UnsignedInt: return NumberType::UInt32;
        case GlEnum::Int: return NumberType::Int32;
        case GlEnum::Float: return NumberType::Float;
        default: return std::nullopt;
    }
}

template <class Number>
std::uint8_t channelAt(const std::uint8_t* pixel, char source) {
    if (source == '-' || source == '+') return source == '+' ? UINT8_MAX : 0;
    Number number;
    std::memcpy(&number, pixel + static_cast<std::size_t>(source - '0') * sizeof number, sizeof number);
    if constexpr (std::is_same_v<Number, std::uint8_t>) return number;
    const double full = std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 1;
    return static_cast<std::uint8_t>(number > 0 ? std::lround(255 * std::min(static_cast<double>(number) / full, 1.0))
                                                : 0);
}

template <class Number>
void convertRows(const Image& image, std::size_t rowSize, const ChannelLayout& layout, std::uint8_t* out) {
    for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); ++y) {
        const std::uint8_t* pixel = &image.data[y * rowSize];
        for (std::int32_t x = 0; x < image.width; ++x, pixel += layout.numbers * sizeof(Number)) {
            for (const char source : layout.sources) *out++ = channelAt<Number>(pixel, source);
        }
    }
}

}  // namespace

void requireWholePicture(const Image& image) {
    const std::optional<std::uint64_t> size = mipmapLevelSize(image, 0);
    if (size == 0 || image.data.empty()) throw Error(ErrorCode::Malformed, "it has no pixels");
    if (!size || !std::has_single_bit(image.packing) || image.packing > 8)
        throw Error(ErrorCode::Unsupported, "the layout of its pixels is not known");
    if (*size > image.data.size()) throw Error(ErrorCode::Truncated, "it has fewer pixels than its size calls for");
}

std::vector<ByteView> mipmapLevelsOf(const Image& image) {
    const int largestSide = std::max({image.width, image.height, image.depth});
    std::vector<ByteView> levels;
    for (unsigned level = 0; level <= image.mipmapOffsets.size() && largestSide >> level > 0; ++level) {
        const std::size_t start = level == 0 ? 0 : image.mipmapOffsets[level - 1];
        const std::uint64_t size = mipmapLevelSize(image, level).value_or(UINT32_MAX);
        if (start + size > image.data.size()) break;
        levels.push_back(ByteView(image.data).subspan(start, size));
    }
    return levels;
}

bool fitsRaster(const Image& image) {
    const ChannelLayout* layout = channelLayoutOf(image.pixelFormat);
    return isDxt(image.pixelFormat) ||
           (layout != nullptr && layout->numbers == layout->sources.size() && image.dataType == GlEnum::UnsignedByte);
}

std::optional<Raster> Raster::of(const Image& image, std::uint64_t maxBytes) {
    const std::uint64_t size = mipmapLevelSize(image, 0).value_or(0);
    if (size == 0 || size > image.data.size() || image.width < 1 || image.height < 1 || image.depth != 1)
        return std::nullopt;
    const ChannelLayout* layout = channelLayoutOf(image.pixelFormat);
    const std::optional<NumberType> type = numberTypeOfPixels(image.dataType);
    const std::optional<BlockFormat> blocks = BlockFormat::of(image.pixelFormat);
    if (!blocks && layout == nullptr) return std::nullopt;

    const std::size_t count = static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height);
    if (4 * count > INT_MAX)
        throw Error(ErrorCode::LimitExceeded,
                    "the pixels of " + inQuotes(image.fileName) + " take 2 GiB or more, which is too much to convert");
    if (4 * count > maxBytes)
        throw Error(ErrorCode::LimitExceeded,
                    "the pixels of " + inQuotes(image.fileName) + " take more than the limit \"image\"");
    if (layout != nullptr && !type) {
        const std::optional<Image> unpacked = unpackedToBytes(image, layout->numbers);
        return unpacked ? of(*unpacked, maxBytes) : std::nullopt;
    }
    const std::size_t channels = layout != nullptr ? layout->sources.size() : 4;
    Raster raster{image.width, image.height, static_cast<int>(channels), image.origin, Bytes(channels * count)};
    if (layout != nullptr) {
        withNumberType(*type, [&]<class Number>(Number /*zero*/) {
            convertRows<Number>(image, size / static_cast<std::size_t>(image.height), *layout, raster.bytes.data());
        });
    } else {
        loadModule<BlockDecoder>("blocks", "compressed textures").decode(*blocks, image, raster.bytes.data());
    }
    if (raster.hasAlpha() && ignoresAlpha(image)) {
        for (std::size_t alpha = channels - 1; alpha < raster.bytes.size(); alpha += channels)
            raster.bytes[alpha] = UINT8_MAX;
    }
    return raster;
}

Image Raster::toImage() const {
    Image image;
    image.width = width;
    image.height = height;
    image.depth = 1;
    image.origin = origin;
    image.pixelFormat = image.internalTextureFormat = channelLayouts.at(static_cast<std::size_t>(channels - 1)).format;
    image.dataType = GlEnum::UnsignedByte;
    image.packing = 1;
    image.data = bytes;
    return image;
}

bool Raster::isOpaque() const {
    const auto step = static_cast<std::size_t>(channels);
    for (std::size_t alpha = step - 1; hasAlpha() && alpha < bytes.size(); alpha += step) {
        if (bytes[alpha] != UINT8_MAX) return false;
    }
    return true;
}

Vec4ub Raster::at(int x, int y) const {
    const std::uint8_t* pixel =
        bytes.data() + (std::ptrdiff_t{std::min(y, height - 1)} * width + std::min(x, width - 1)) * channels;
    const std::uint8_t alpha = hasAlpha() ? pixel[channels - 1] : UINT8_MAX;
    return channels < 3 ? Vec4ub{pixel[0], pixel[0], pixel[0], alpha} : Vec4ub{pixel[0], pixel[1], pixel[2], alpha};
}

Raster Raster::inColor() const {
    Raster colored{width, height, isOpaque() ? 3 : 4, origin};
    if (colored.channels == channels) return *this;
    const auto from = static_cast<std::size_t>(channels), to = static_cast<std::size_t>(colored.channels);
    colored.bytes.resize(bytes.size() / from * to);
    for (std::size_t in = 0, out = 0; out < colored.bytes.size(); in += from, out += to) {
        for (std::size_t i = 0; i < 3; ++i) colored.bytes[out + i] = bytes[in + (from < 3 ? 0 : i)];
        if (to == 4) colored.bytes[out + 3] = bytes[in + from - 1];
    }
    return colored;
}

}  // namespace osgserial
