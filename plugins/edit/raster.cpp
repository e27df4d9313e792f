#include "raster.h"

#include <osgserial/assets/dxt_decoding.h>
#include <osgserial/assets/gl_formats.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <array>
#include <climits>

namespace osgserial::edit {

namespace {

constexpr std::array formatsByChannels{GlEnum::Luminance, GlEnum::LuminanceAlpha, GlEnum::Rgb, GlEnum::Rgba};

/// 0 for any other format.
std::size_t channelsOf(GlEnum format) {
    if (format == images::gl::bgr || format == images::gl::bgra) return format == images::gl::bgr ? 3 : 4;
    const auto found = std::ranges::find(formatsByChannels, format);
    return found == formatsByChannels.end() ? 0 : static_cast<std::size_t>(found - formatsByChannels.begin()) + 1;
}

}  // namespace

std::optional<Dxt> dxtKindOf(GlEnum pixelFormat) {
    switch (pixelFormat) {
        case GlEnum::CompressedRgbS3tcDxt1:
        case GlEnum::CompressedRgbaS3tcDxt1: return Dxt::Dxt1;
        case GlEnum::CompressedRgbaS3tcDxt3: return Dxt::Dxt3;
        case GlEnum::CompressedRgbaS3tcDxt5: return Dxt::Dxt5;
        default: return std::nullopt;
    }
}

std::optional<Raster> Raster::of(const Ref<Image>& image) {
    const std::uint64_t size = image ? mipmapLevelSize(*image, 0).value_or(0) : 0;
    if (size == 0 || size > image->data.size() || size > INT_MAX || image->depth != 1) return std::nullopt;
    if (dxtKindOf(image->pixelFormat) && std::int64_t{4} * image->width * image->height > INT_MAX) return std::nullopt;
    if (std::optional<Bytes> decoded = images::decodeDxt(*image))
        return Raster{image->width, image->height, 4, image->origin, std::move(*decoded)};

    const GlEnum format = image->pixelFormat;
    const bool isBlueFirst = format == images::gl::bgr || format == images::gl::bgra;
    const std::size_t channels = channelsOf(format);
    if (channels == 0 || image->dataType != GlEnum::UnsignedByte) return std::nullopt;

    Raster raster{image->width, image->height, static_cast<int>(channels), image->origin};
    const std::size_t used = static_cast<std::size_t>(image->width) * channels;
    for (std::size_t start = 0; start < size; start += size / static_cast<std::size_t>(image->height)) {
        const ByteView row = ByteView(image->data).subspan(start, used);
        raster.bytes.insert(raster.bytes.end(), row.begin(), row.end());
    }
    for (std::size_t i = 0; isBlueFirst && i < raster.bytes.size(); i += channels)
        std::swap(raster.bytes[i], raster.bytes[i + 2]);
    return raster;
}

Image Raster::toImage() const {
    Image image;
    image.width = width;
    image.height = height;
    image.depth = 1;
    image.origin = origin;
    image.pixelFormat = image.internalTextureFormat = formatsByChannels.at(static_cast<std::size_t>(channels - 1));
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

}  // namespace osgserial::edit
