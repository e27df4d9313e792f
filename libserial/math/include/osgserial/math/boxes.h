#pragma once

// Arithmetic on boxes that lie along the axes.

#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

inline Vec3d componentMin(const Vec3d& a, const Vec3d& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

inline Vec3d componentMax(const Vec3d& a, const Vec3d& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline BoundingBoxd boxAround(const BoundingBoxd& first, const BoundingBoxd& second) {
    return {componentMin(first.minimum, second.minimum), componentMax(first.maximum, second.maximum)};
}

inline void enclose(BoundingBoxd& box, const BoundingBoxd& part) { box = boxAround(box, part); }

inline BoundingBoxd boxAround(std::span<const Vec3d> points) {
    BoundingBoxd box;
    for (const Vec3d& point : points) enclose(box, {point, point});
    return box;
}

inline bool isEmpty(const BoundingBoxd& box) { return box.minimum.x > box.maximum.x; }

// The rest need a box that is not empty.

inline Vec3d middleOf(const BoundingBoxd& box) { return box.minimum * 0.5 + box.maximum * 0.5; }

/// Bits 0, 1 and 2 of a position choose the greater x, y and z.
inline std::array<Vec3d, 8> cornersOf(const BoundingBoxd& box) {
    std::array<Vec3d, 8> corners;
    for (unsigned i = 0; i < corners.size(); ++i) {
        const auto side = [&](unsigned bit) { return (i & bit) != 0 ? box.maximum : box.minimum; };
        corners[i] = {side(1).x, side(2).y, side(4).z};
    }
    return corners;
}

inline Vec3d nearestPointIn(const BoundingBoxd& box, const Vec3d& point) {
    return componentMax(box.minimum, componentMin(point, box.maximum));
}

/// The box around the transformed one. The matrix must be affine.
inline BoundingBoxd transformBox(const BoundingBoxd& box, const Matrix& matrix) {
    const auto sizes = [](const Vec4d& row) { return Vec3d{std::abs(row.x), std::abs(row.y), std::abs(row.z)}; };
    const Vec3d half = (box.maximum - box.minimum) * 0.5;
    const Vec3d reach =
        sizes(matrix.rows[0]) * half.x + sizes(matrix.rows[1]) * half.y + sizes(matrix.rows[2]) * half.z;
    const Vec3d middle = transformPoint(middleOf(box), matrix);
    return {middle - reach, middle + reach};
}

}  // namespace osgserial
#pragma GCC visibility pop
