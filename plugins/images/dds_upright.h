#pragma once

#include <osgserial/core/image.h>

#include <cstdint>

namespace osgserial::images {

/// Turns the pixels of a DDS file, as OpenSceneGraph holds them, into the picture that image programs show: the file's
/// first row on top, one channel as grey, and no change to sRGB values. Blocks stay compressed, with their mipmaps,
/// where they can be turned over exactly. Throws Error if the pixels can be neither turned nor decoded.
void makeUpright(Image& image, std::uint64_t maxBytes);

}  // namespace osgserial::images
