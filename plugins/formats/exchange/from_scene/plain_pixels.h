#pragma once

#include <osgserial/core/image.h>

namespace osgserial::exchange {

/// The first level of an image's pixels as bytes: RGBA, or RGB if all are opaque. Throws Error if they are incomplete,
/// of an unknown format, or more than `maxBytes`.
Ref<Image> plainPixelsOf(const Image& image, std::uint64_t maxBytes);

}  // namespace osgserial::exchange
