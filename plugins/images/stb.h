#pragma once

#include "image_file.h"

namespace osgserial::images {

/// Fills an 8-bit image that the caller has allocated, bottom row first, from the GIF or TGA file in `bytes`.
/// stb_image reads zeros past the end of a file, so the caller checks its length first.
void decodeWithStb(const ImageFile& file, ByteView bytes, Image& image);

}  // namespace osgserial::images
