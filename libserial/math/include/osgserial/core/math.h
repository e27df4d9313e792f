#pragma once

#include <array>
#include <cstdint>
#include <limits>

#pragma GCC visibility push(default)
namespace osgserial {

template <class T>
struct Vec2 {
    T x{}, y{};
    bool operator==(const Vec2&) const = default;
};

template <class T>
struct Vec3 {
    T x{}, y{}, z{};
    bool operator==(const Vec3&) const = default;
};

/// Also a colour: red, green, blue, alpha.
template <class T>
struct Vec4 {
    T x{}, y{}, z{}, w{};
    bool operator==(const Vec4&) const = default;
};

using Vec2b = Vec2<std::int8_t>;
using Vec2ub = Vec2<std::uint8_t>;
using Vec2s = Vec2<std::int16_t>;
using Vec2us = Vec2<std::uint16_t>;
using Vec2i = Vec2<std::int32_t>;
using Vec2ui = Vec2<std::uint32_t>;
using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;

using Vec3b = Vec3<std::int8_t>;
using Vec3ub = Vec3<std::uint8_t>;
using Vec3s = Vec3<std::int16_t>;
using Vec3us = Vec3<std::uint16_t>;
using Vec3i = Vec3<std::int32_t>;
using Vec3ui = Vec3<std::uint32_t>;
using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

using Vec4b = Vec4<std::int8_t>;
using Vec4ub = Vec4<std::uint8_t>;
using Vec4s = Vec4<std::int16_t>;
using Vec4us = Vec4<std::uint16_t>;
using Vec4i = Vec4<std::int32_t>;
using Vec4ui = Vec4<std::uint32_t>;
using Vec4f = Vec4<float>;
using Vec4d = Vec4<double>;

struct Quat {
    double x = 0, y = 0, z = 0, w = 1;
    bool operator==(const Quat&) const = default;
};

/// The points where ax + by + cz + d = 0.
struct Plane {
    double a = 0, b = 0, c = 0, d = 0;
    bool operator==(const Plane&) const = default;
};

/// Multiplies row vectors from the right, so the last row is the translation. Files hold every matrix as doubles.
struct Matrix {
    std::array<Vec4d, 4> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

    static constexpr Matrix translation(const Vec3d& offset) {
        Matrix matrix;
        matrix.rows[3] = {offset.x, offset.y, offset.z, 1};
        return matrix;
    }
    bool operator==(const Matrix&) const = default;
};

/// Starts empty: its minimum lies above its maximum.
template <class T>
struct BoundingBox {
    static constexpr T largest = std::numeric_limits<T>::max();
    Vec3<T> minimum{largest, largest, largest};
    Vec3<T> maximum{-largest, -largest, -largest};
    bool operator==(const BoundingBox&) const = default;
};

/// Starts empty: its radius is negative.
template <class T>
struct BoundingSphere {
    Vec3<T> center;
    T radius = -1;
    bool operator==(const BoundingSphere&) const = default;
};

using BoundingBoxf = BoundingBox<float>;
using BoundingBoxd = BoundingBox<double>;
using BoundingSpheref = BoundingSphere<float>;
using BoundingSphered = BoundingSphere<double>;

}  // namespace osgserial
#pragma GCC visibility pop
