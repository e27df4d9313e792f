#pragma once

#include <osgserial/core/image.h>

#include <string_view>

namespace osgserial::images {

/// For 8-bit grey or RGB.
Bytes encodeJpeg(const Image& image, int quality);

/// For pixels that PNG holds exactly. The extra chunk is written unless it is empty.
Bytes encodePng(const Image& image, std::string_view chunkType = {}, ByteView chunk = {});

}  // namespace osgserial::images
