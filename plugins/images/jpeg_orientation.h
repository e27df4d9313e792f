#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/image.h>

namespace osgserial::images {

/// Turns and mirrors an 8-bit image as the Exif data in a JPEG's APP1 segment says, which OpenSceneGraph does too.
/// A segment that is damaged, or is not Exif, changes nothing.
void applyExifOrientation(ByteView segment, Image& image);

}  // namespace osgserial::images
