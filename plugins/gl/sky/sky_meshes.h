#pragma once

// The parts of a sky, with the eye at the origin and every point within `skyReach` of it.

#include <osgserial/scene/geometry.h>
#include <osgserial/sky.h>

namespace osgserial::gl {

constexpr double skyReach = 2;

/// A ball in the sky's three colours.
Ref<Geometry> skyGradientOf(const Sky& sky);

/// The surface for the image at that position in Sky::images, with texture coordinates. Null if the shape has none.
Ref<Geometry> skySurfaceFor(const Sky& sky, std::size_t image);

}  // namespace osgserial::gl
