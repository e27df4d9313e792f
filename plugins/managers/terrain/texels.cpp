#include "texels.h"

#include <osgserial/core/error.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cstring>

namespace osgserial::land {
namespace {

std::size_t channelsIn(GlEnum format) {
    switch (format) {
        case GlEnum::Luminance: return 1;
        case GlEnum::LuminanceAlpha: return 2;
        case GlEnum::Rgb: return 3;
        case GlEnum::Rgba: return 4;
        default: return 0;
    }
}

}  // namespace

bool Texels::canRead(const Image& image) {
    return image.storage == Image::Storage::Pixels && image.width > 0 && image.height > 0 && image.depth == 1 &&
           channelsIn(image.pixelFormat) != 0 &&
           (image.dataType == GlEnum::UnsignedByte || image.dataType == GlEnum::UnsignedShort) &&
           mipmapLevelSize(image, 0).value_or(UINT64_MAX) <= image.data.size();
}

Texels::Texels(Ref<const Image> image)
    : image_(std::move(image)),
      channels_(channelsIn(image_->pixelFormat)),
      channelBytes_(image_->dataType == GlEnum::UnsignedShort ? 2 : 1) {
    if (!canRead(*image_))
        throw Error(ErrorCode::Unsupported, "a map must hold plain grey or RGB pixels, of 8 or 16 bits");
    rowBytes_ = *mipmapLevelSize(*image_, 0) / static_cast<std::size_t>(height());
}

Vec4f Texels::at(int column, int row) const {
    if (image_->origin == Image::Origin::TopLeft) row = height() - 1 - row;
    const std::uint8_t* pixel = &image_->data[static_cast<std::size_t>(row) * rowBytes_ +
                                              static_cast<std::size_t>(column) * channels_ * channelBytes_];
    const auto channel = [&](std::size_t which) {
        if (channelBytes_ == 1) return static_cast<float>(pixel[which]) / UINT8_MAX;
        std::uint16_t value = 0;
        std::memcpy(&value, pixel + 2 * which, 2);
        return static_cast<float>(value) / UINT16_MAX;
    };
    const float first = channel(0), alpha = hasAlpha() ? channel(channels_ - 1) : 0;
    return channels_ < 3 ? Vec4f{first, first, first, alpha} : Vec4f{first, channel(1), channel(2), alpha};
}

Vec4f Texels::between(double x, double y) const {
    x = std::clamp(x, 0.0, 1.0) * (width() - 1);
    y = std::clamp(y, 0.0, 1.0) * (height() - 1);
    const int west = static_cast<int>(x), east = std::min(west + 1, width() - 1);
    const int south = static_cast<int>(y), north = std::min(south + 1, height() - 1);
    const auto across = [&](int row) { return lerp(at(west, row), at(east, row), static_cast<float>(x - west)); };
    return lerp(across(south), across(north), static_cast<float>(y - south));
}

Vec3f Texels::meanColor() const {
    Vec3d sum;
    for (int row = 0; row < height(); ++row) {
        for (int column = 0; column < width(); ++column) sum += vectorCast<Vec3d>(at(column, row));
    }
    return inFloats(sum * (1.0 / width() / height()));
}

Ref<Image> makeMap(int side, GlEnum format, const std::function<Vec4f(int column, int row)>& valueAt) {
    auto map = make<Image>();
    map->writeHint = Image::WriteHint::StoreInline;
    map->width = map->height = side;
    map->depth = 1;
    map->internalTextureFormat = map->pixelFormat = format;
    map->dataType = GlEnum::UnsignedByte;
    map->packing = 1;
    map->data.resize(*mipmapLevelSize(*map, 0));
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) setTexel(*map, column, row, valueAt(column, row));
    }
    return map;
}

Ref<Image> makeAveragedMap(int side, GlEnum format, const std::function<Vec4f(double x, double y)>& valueAt) {
    const int last = side - 1;
    const auto placesAround = [&](int texel) {
        const double reach = texel == 0 || texel == last ? 0 : 0.25;
        return std::pair((texel - reach) / last, (texel + reach) / last);
    };
    return makeMap(side, format, [&](int column, int row) {
        const auto [west, east] = placesAround(column);
        const auto [south, north] = placesAround(row);
        return (valueAt(west, south) + valueAt(east, south) + valueAt(west, north) + valueAt(east, north)) / 4;
    });
}

Ref<Image> shrunkTo(int side, const Ref<Image>& map) {
    if (std::min(map->width, map->height) <= side || !Texels::canRead(*map) ||
        map->pixelFormat == GlEnum::LuminanceAlpha)
        return map;
    const Texels texels(map);
    return makeAveragedMap(side, map->pixelFormat, [&](double x, double y) {
        return texels.at(static_cast<int>(std::lround(x * (texels.width() - 1))),
                         static_cast<int>(std::lround(y * (texels.height() - 1))));
    });
}

void setTexel(Image& map, int column, int row, const Vec4f& value) {
    const std::size_t channels = channelsIn(map.pixelFormat);
    const auto pixel = static_cast<std::size_t>(std::int64_t{row} * map.width + column);
    const std::array parts{value.x, value.y, value.z, value.w};
    for (std::size_t i = 0; i < channels; ++i) {
        const float share = parts[i] > 0 ? std::min(parts[i], 1.0F) : 0;
        map.data[pixel * channels + i] = static_cast<std::uint8_t>((static_cast<int>(share * 2 * UINT8_MAX) + 1) / 2);
    }
}

}  // namespace osgserial::land
