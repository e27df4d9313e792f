#pragma once

// The kinds of image file that models and web pages hold.

#include <osgserial/assets/raster.h>

#include <optional>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

enum class ImageFormat { Jpeg, Png, Webp };

/// By the signature. Empty for any other file.
std::optional<ImageFormat> imageFormatOf(ByteView file);
/// Without the dot.
std::string_view fileExtensionOf(ImageFormat format);
std::string_view mimeTypeOf(ImageFormat format);
/// In pixels.
int longestSideOf(ImageFormat format);

/// A file whose bottom row is the raster's first, as in a texture. `quality` runs from 1 to 100, and PNG ignores it.
/// From 95 on JPEG keeps the resolution of colours, and at 100 WebP is lossless. Throws Error if the format cannot
/// hold the raster's size or its transparency.
Bytes encodeImage(const Registry& registry, const Raster& raster, ImageFormat format, int quality = 90);

}  // namespace osgserial
#pragma GCC visibility pop
