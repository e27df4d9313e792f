#pragma once

// For modules that link libsquish.

#include <osgserial/core/image.h>
#include <squish.h>

#include <optional>

namespace osgserial::images {

/// The first level as RGBA, or empty if the pixels are not DXT. They must be complete, and fit an int once decoded.
inline std::optional<Bytes> decodeDxt(const Image& image) {
    int kind = 0;
    switch (image.pixelFormat) {
        case GlEnum::CompressedRgbS3tcDxt1:
        case GlEnum::CompressedRgbaS3tcDxt1: kind = squish::kDxt1; break;
        case GlEnum::CompressedRgbaS3tcDxt3: kind = squish::kDxt3; break;
        case GlEnum::CompressedRgbaS3tcDxt5: kind = squish::kDxt5; break;
        default: return std::nullopt;
    }
    Bytes pixels(4 * static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    squish::DecompressImage(pixels.data(), image.width, image.height, image.data.data(), kind);
    if (image.pixelFormat == GlEnum::CompressedRgbS3tcDxt1) {
        for (std::size_t alpha = 3; alpha < pixels.size(); alpha += 4) pixels[alpha] = UINT8_MAX;
    }
    return pixels;
}

}  // namespace osgserial::images
