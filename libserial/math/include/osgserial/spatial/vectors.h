#pragma once

// Arithmetic on points and directions.

#include <osgserial/core/math.h>

#include <cmath>
#include <type_traits>

namespace osgserial {

template <class T>
constexpr Vec3<T> operator+(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
constexpr Vec3<T> operator-(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
constexpr Vec3<T> operator-(const Vec3<T>& vector) {
    return {-vector.x, -vector.y, -vector.z};
}

template <class T>
constexpr Vec3<T> operator*(const Vec3<T>& vector, std::type_identity_t<T> factor) {
    return {vector.x * factor, vector.y * factor, vector.z * factor};
}

template <class T>
constexpr T dot(const Vec3<T>& a, const Vec3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T lengthOf(const Vec3<T>& vector) {
    return std::sqrt(dot(vector, vector));
}

/// A vector of length 0 stays as it is.
template <class T>
Vec3<T> normalized(const Vec3<T>& vector) {
    const T length = lengthOf(vector);
    return length > 0 ? vector * (1 / length) : vector;
}

template <class T>
bool isFinite(const Vec3<T>& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

template <class T>
constexpr Vec3d inDoubles(const Vec3<T>& vector) {
    return {static_cast<double>(vector.x), static_cast<double>(vector.y), static_cast<double>(vector.z)};
}

constexpr Vec3f inFloats(const Vec3d& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// Turns and scales a direction; the matrix's translation does not apply.
constexpr Vec3d transformDirection(const Vec3d& direction, const Matrix& matrix) {
    const auto row = [&](std::size_t i) { return Vec3d{matrix.rows[i].x, matrix.rows[i].y, matrix.rows[i].z}; };
    return row(0) * direction.x + row(1) * direction.y + row(2) * direction.z;
}

}  // namespace osgserial
