#pragma once

#include <osgserial/spatial/vectors.h>

#include <array>

namespace osgserial::edit {

/// What the matrix makes of the directions x, y and z.
inline std::array<Vec3d, 3> axesOf(const Matrix& matrix) {
    return {transformDirection({1, 0, 0}, matrix), transformDirection({0, 1, 0}, matrix),
            transformDirection({0, 0, 1}, matrix)};
}

inline double determinantOf(const Matrix& matrix) {
    const auto [x, y, z] = axesOf(matrix);
    return dot(cross(x, y), z);
}

/// Whether it only turns and moves, as far as floats can tell.
inline bool isRigid(const Matrix& matrix) {
    constexpr double tolerance = 1e-6;
    const auto [x, y, z] = axesOf(matrix);
    return std::abs(lengthOf(x) - 1) + std::abs(lengthOf(y) - 1) + std::abs(dot(x, y)) + lengthOf(cross(x, y) - z) <
           tolerance;
}

inline bool isAffine(const Matrix& matrix) {
    const auto& [x, y, z, origin] = matrix.rows;
    return x.w == 0 && y.w == 0 && z.w == 0 && origin.w == 1;
}

}  // namespace osgserial::edit
