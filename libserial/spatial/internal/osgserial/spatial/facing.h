#pragma once

// The matrices that depend on the eye.

#include <osgserial/scene/transform.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// Turns a drawable at `position` to the eye. `modelView` leads from the billboard's coordinates to the eye's.
Matrix facingMatrix(const Billboard& billboard, const Vec3d& position, const Matrix& modelView);

/// `unitsPerPixel` is measured at the transform's position, in its parent's coordinates.
Matrix facingMatrix(const AutoTransform& transform, const Matrix& modelView, double unitsPerPixel);

/// Where the eye is, in the coordinates that `modelView` leads from.
Vec3d eyeOf(const Matrix& modelView);

}  // namespace osgserial
#pragma GCC visibility pop
