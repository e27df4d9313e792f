#pragma once

#include <osgserial/core/image.h>

#include <cstdint>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

/// The bytes that one mipmap level of the image takes, by its size, format and packing. Level 0 is the full picture.
/// Empty if the format is not known or the size is absurd.
std::optional<std::uint64_t> mipmapLevelSize(const Image& image, unsigned level);

/// Whether pixels of this format come in compressed blocks, as with DXT.
bool isCompressedFormat(GlEnum pixelFormat);

}  // namespace osgserial
#pragma GCC visibility pop
