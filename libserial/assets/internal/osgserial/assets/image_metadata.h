#pragma once

// The parts of image files that can be read and changed without decoding. In another kind of file, or a
// damaged one, these functions find and change nothing.

#include <osgserial/core/bytes.h>
#include <osgserial/core/math.h>

#include <optional>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// The stored width, height and depth, from the start of a file. Empty for TIFF and PNM.
std::optional<Vec3i> sizeOfImageFile(const Registry& registry, ByteView file);

/// In a PNG that was made from a WebP file, this chunk holds that file. Its name tells editors to drop it.
constexpr std::string_view originalWebpChunk = "weBP";

/// The data of the first chunk of this type.
std::optional<ByteView> findPngChunk(ByteView file, std::string_view type);
void removePngChunks(Bytes& file, std::string_view type);

/// What the Exif data says, from 1, which is upright, to 8.
unsigned jpegOrientation(ByteView file);
/// Makes it 1, so that every program shows the pixels as they are stored.
void resetJpegOrientation(Bytes& file);

}  // namespace osgserial
#pragma GCC visibility pop
