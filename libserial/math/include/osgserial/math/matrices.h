#pragma once

// Matrices multiply row vectors, so `a * b` applies `a` first.

#include <osgserial/core/math.h>

#include <optional>

namespace osgserial {

Matrix operator*(const Matrix& first, const Matrix& second);
Vec3d transformPoint(const Vec3d& point, const Matrix& matrix);

Matrix scalingMatrix(const Vec3d& scale);
/// The quaternion need not have length 1. One of length 0 does not rotate.
Matrix rotationMatrix(const Quat& rotation);

/// Empty if the matrix flattens space.
std::optional<Matrix> inverseOf(const Matrix& matrix);

}  // namespace osgserial
