#pragma once

#include <osgserial/core/math.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// Where a scene is seen from. Whoever draws fits the near and far planes to what is in sight.
struct View {
    Vec3d eye{0, -1, 0};
    Vec3d center;  ///< The point that is looked at.
    Vec3d up{0, 0, 1};
    double fieldOfView = 30;  ///< Vertical, in degrees.
    bool operator==(const View&) const = default;
};

/// False if a number is not finite, the field of view is not between 0 and 180, or the line of sight is zero or
/// parallel to `up`.
bool isValid(const View& view);

/// From the scene's coordinates to the eye's, which looks along -z with +y up.
Matrix viewMatrixOf(const View& view);

/// From the eye's coordinates to OpenGL's clip space. `aspect` is width over height.
Matrix projectionMatrixOf(const View& view, double aspect, double nearDistance, double farDistance);

/// The direction from a scene to an eye in front of it, to its right and above it. It is oblique to every axis, so
/// that a wall, a floor or a line shows. `up` must not be zero.
Vec3d threeQuarterDirection(const Vec3d& up = {0, 0, 1});

/// The view moved, without turning, so that the box just fills the picture. An empty box counts as one around the
/// origin.
View framed(View view, const BoundingBoxd& box, double aspect);

/// The whole box from the three-quarter direction.
View overviewOf(const BoundingBoxd& box, double aspect);

}  // namespace osgserial
#pragma GCC visibility pop
