#pragma once

#include <osgserial/core/compare.h>
#include <osgserial/core/image.h>

namespace osgserial::comparison {

/// Says how the data of two images differs: in pixels where both can be decoded to one layout, and otherwise in bytes,
/// as `bytes` does.
Difference describePictures(const Registry& registry, const Image& left, const Image& right, Difference bytes);

}  // namespace osgserial::comparison
