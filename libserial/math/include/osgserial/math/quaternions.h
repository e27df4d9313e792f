#pragma once

// Rotations. Angles are in radians, and counter-clockwise when the axis points at the eye. rotationMatrix() is in
// matrices.h.

#include <osgserial/core/math.h>

#pragma GCC visibility push(default)
namespace osgserial {

struct AxisAngle {
    Vec3d axis{0, 0, 1};  ///< Of length 1.
    double radians = 0;   ///< From 0 to pi.
};

/// The axis need not have length 1. One of length 0 gives no rotation.
Quat rotationAbout(const Vec3d& axis, double radians);
AxisAngle axisAngleOf(const Quat& rotation);

/// The shortest rotation that takes one direction to another. No rotation if either has length 0.
Quat rotationBetween(const Vec3d& from, const Vec3d& to);

/// The rotation of a matrix that only rotates and translates.
Quat rotationOf(const Matrix& matrix);

/// Rotates by `first` and then by `second`, as with matrices and as in OpenSceneGraph.
Quat operator*(const Quat& first, const Quat& second);

/// The opposite rotation.
constexpr Quat conjugate(const Quat& rotation) { return {-rotation.x, -rotation.y, -rotation.z, rotation.w}; }

/// No rotation if the length is 0 or not finite.
Quat normalized(const Quat& rotation);

/// The quaternion need not have length 1.
Vec3d rotate(const Vec3d& vector, const Quat& rotation);

/// Spherical interpolation, the shorter way round and at an even rate: `from` at 0, and `to` at 1.
Quat slerp(const Quat& from, const Quat& to, double share);

}  // namespace osgserial
#pragma GCC visibility pop
