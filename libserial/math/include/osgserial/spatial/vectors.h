#pragma once

// Arithmetic on Vec2, Vec3 and Vec4 of any type of number. A result has the type of its operands, so a sum of Vec4ub
// wraps around as its bytes do.

#include <osgserial/core/math.h>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>

#pragma GCC visibility push(default)
namespace osgserial {

template <class V>
using ComponentOf = decltype(V::x);

template <class V>
concept AnyVec = std::same_as<V, Vec2<ComponentOf<V>>> || std::same_as<V, Vec3<ComponentOf<V>>> ||
    std::same_as<V, Vec4<ComponentOf<V>>>;

template <class V>
concept FloatingVec = AnyVec<V> && std::floating_point<ComponentOf<V>>;

/// Applies a function to the vectors' x, then to their y, and so on: `componentwise<Vec4f>(std::multiplies(), a, b)`.
template <AnyVec Result, class Function, AnyVec... Vectors>
[[gnu::always_inline]] constexpr Result componentwise(const Function& function, const Vectors&... vectors) {
    using T = ComponentOf<Result>;
    Result result{static_cast<T>(function(vectors.x...)), static_cast<T>(function(vectors.y...))};
    if constexpr (requires { result.z; }) result.z = static_cast<T>(function(vectors.z...));
    if constexpr (requires { result.w; }) result.w = static_cast<T>(function(vectors.w...));
    return result;
}

/// Converts each component, and drops those that `To` lacks: `vectorCast<Vec3d>(color)`.
template <AnyVec To, AnyVec From>
constexpr To vectorCast(const From& vector) {
    return componentwise<To>([](auto component) { return component; }, vector);
}

template <class T>
constexpr Vec3d inDoubles(const Vec3<T>& vector) {
    return vectorCast<Vec3d>(vector);
}

constexpr Vec3f inFloats(const Vec3d& vector) { return vectorCast<Vec3f>(vector); }

template <AnyVec V>
constexpr V operator+(const V& a, const V& b) {
    return componentwise<V>(std::plus(), a, b);
}

template <AnyVec V>
constexpr V operator-(const V& a, const V& b) {
    return componentwise<V>(std::minus(), a, b);
}

template <AnyVec V>
constexpr V operator-(const V& vector) {
    return componentwise<V>(std::negate(), vector);
}

/// A vector of integers takes no fraction, which would be cut to a whole number.
template <class Number, class V>
concept ScalarFor = std::integral<Number> ||(std::floating_point<Number>&& std::floating_point<ComponentOf<V>>);

template <AnyVec V>
constexpr V operator*(const V& vector, ScalarFor<V> auto factor) {
    return componentwise<V>([by = static_cast<ComponentOf<V>>(factor)](auto component) { return component * by; },
                            vector);
}

template <AnyVec V>
constexpr V operator*(ScalarFor<V> auto factor, const V& vector) {
    return vector * factor;
}

template <AnyVec V>
constexpr V operator/(const V& vector, ScalarFor<V> auto divisor) {
    return componentwise<V>([by = static_cast<ComponentOf<V>>(divisor)](auto component) { return component / by; },
                            vector);
}

template <AnyVec V>
constexpr V& operator+=(V& a, const V& b) {
    return a = a + b;
}

template <AnyVec V>
constexpr V& operator-=(V& a, const V& b) {
    return a = a - b;
}

template <AnyVec V>
constexpr V& operator*=(V& vector, ScalarFor<V> auto factor) {
    return vector = vector * factor;
}

template <AnyVec V>
constexpr V& operator/=(V& vector, ScalarFor<V> auto divisor) {
    return vector = vector / divisor;
}

/// For vectors of integers the result is a double, so that it cannot overflow.
template <AnyVec V>
constexpr auto dot(const V& a, const V& b) {
    using T = std::conditional_t<FloatingVec<V>, ComponentOf<V>, double>;
    T sum = static_cast<T>(a.x) * static_cast<T>(b.x) + static_cast<T>(a.y) * static_cast<T>(b.y);
    if constexpr (requires { a.z; }) sum += static_cast<T>(a.z) * static_cast<T>(b.z);
    if constexpr (requires { a.w; }) sum += static_cast<T>(a.w) * static_cast<T>(b.w);
    return sum;
}

template <class T>
constexpr Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
    return vectorCast<Vec3<T>>(
        Vec3<decltype(a.x * b.x)>{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

template <AnyVec V>
auto lengthOf(const V& vector) {
    return std::sqrt(dot(vector, vector));
}

/// A vector of length 0 stays as it is.
template <FloatingVec V>
V normalized(const V& vector) {
    const auto length = lengthOf(vector);
    return length > 0 ? vector * (1 / length) : vector;
}

/// Exactly `from` at 0 and `to` at 1.
template <FloatingVec V>
constexpr V lerp(const V& from, const V& to, ComponentOf<V> share) {
    return componentwise<V>([share](auto a, auto b) { return std::lerp(a, b, share); }, from, to);
}

template <AnyVec V>
bool isFinite(const V& vector) {
    bool all = true;
    componentwise<V>([&](auto component) { return all = all && std::isfinite(component); }, vector);
    return all;
}

/// Rotates and scales a direction; the matrix's translation does not apply.
constexpr Vec3d transformDirection(const Vec3d& direction, const Matrix& matrix) {
    const auto row = [&](std::size_t i) { return vectorCast<Vec3d>(matrix.rows[i]); };
    return row(0) * direction.x + row(1) * direction.y + row(2) * direction.z;
}

}  // namespace osgserial
#pragma GCC visibility pop
