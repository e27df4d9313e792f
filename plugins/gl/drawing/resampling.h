#pragma once

#include <osgserial/core/image.h>

namespace osgserial::gl {

/// The nearest on a logarithmic scale.
int nearestPowerOfTwo(int size);

/// A flat picture of plain bytes at another size, each pixel the mean of the area that it covers. Any other picture,
/// and one with mipmaps, is returned as it is.
Ref<const Image> resampled(const Ref<const Image>& image, int width, int height);

}  // namespace osgserial::gl
