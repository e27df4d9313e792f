#pragma once

// What are an image's pixels, as bytes?

#include <osgserial/core/image.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/math.h>

#include <cstdint>
#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A flat picture with a byte to a channel, and no padding or mipmaps.
struct Raster {
    /// The first level of plain, DXT, BC4, BC5 or BC7 pixels. Empty if they are incomplete, not flat, or of another
    /// format. Throws Error if the result would exceed `maxBytes`.
    static std::optional<Raster> of(const Image& image, std::uint64_t maxBytes = Limits().maxImageBytes);
    Image toImage() const;

    bool hasAlpha() const { return channels % 2 == 0; }
    bool isOpaque() const;
    /// Red, green, blue and alpha. Beyond the edge, those of the nearest pixel.
    Vec4ub at(int x, int y) const;
    /// RGB if it is opaque, and else RGBA.
    Raster inColor() const;

    int width = 0;
    int height = 0;
    int channels = 0;  ///< Grey, grey and alpha, RGB, or RGBA.
    Image::Origin origin = Image::Origin::BottomLeft;
    Bytes bytes = {};
};

/// Throws Error unless the image has all the pixels of its first level, in a known layout. The message is a clause.
void requireWholePicture(const Image& image);

/// The bytes of each level, as far as they are whole.
std::vector<ByteView> mipmapLevelsOf(const Image& image);

/// Whether a Raster holds all that these pixels do: they are DXT, or grey or colour with 8 bits to a channel.
bool fitsRaster(const Image& image);

}  // namespace osgserial
#pragma GCC visibility pop
