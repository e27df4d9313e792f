#pragma once

#include <osgserial/core/image.h>

#include <optional>

#include <osgserial/editing/editor.h>

namespace osgserial::edit {

/// A flat picture of bytes, without padding or mipmaps.
struct Raster {
    /// DXT is decoded. Empty for null, and for pixels that are of another kind or incomplete.
    static std::optional<Raster> of(const Ref<Image>& image);
    Image toImage() const;

    bool hasAlpha() const { return channels % 2 == 0; }
    bool isOpaque() const;
    /// Red, green, blue and alpha. Beyond the edge, those of the nearest pixel.
    Vec4ub at(int x, int y) const;

    int width = 0;
    int height = 0;
    int channels = 0;  ///< Grey, grey and alpha, RGB, or RGBA.
    Image::Origin origin = Image::Origin::BottomLeft;
    Bytes bytes = {};
};

/// Empty for any other pixel format.
std::optional<Dxt> dxtKindOf(GlEnum pixelFormat);

Raster resized(const Raster& raster, int width, int height);
Bytes toJpeg(const Raster& raster);
Image toDxt(Raster raster, Dxt format, bool withMipmaps);

}  // namespace osgserial::edit
