#pragma once

// Matrices multiply row vectors, so `a * b` applies `a` first.

#include <osgserial/core/math.h>

#include <array>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

Matrix operator*(const Matrix& first, const Matrix& second);
Vec3d transformPoint(const Vec3d& point, const Matrix& matrix);

Matrix scalingMatrix(const Vec3d& scale);
/// The quaternion need not have length 1. One of length 0 does not rotate.
Matrix rotationMatrix(const Quat& rotation);

/// Empty if the matrix flattens space.
std::optional<Matrix> inverseOf(const Matrix& matrix);

/// What the matrix makes of the directions x, y and z.
std::array<Vec3d, 3> axesOf(const Matrix& matrix);
/// How much it lengthens the axis that it lengthens most.
double largestScaleOf(const Matrix& matrix);
bool mirrors(const Matrix& matrix);
/// Whether it only turns and moves, as far as floats can tell.
bool isRigid(const Matrix& matrix);

/// False if it projects.
constexpr bool isAffine(const Matrix& matrix) {
    const auto& [x, y, z, origin] = matrix.rows;
    return x.w == 0 && y.w == 0 && z.w == 0 && origin.w == 1;
}

}  // namespace osgserial
#pragma GCC visibility pop
