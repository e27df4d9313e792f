#pragma once

#include <osgserial/core/math.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#pragma GCC visibility push(default)
namespace osgserial {

enum class NumberType : std::uint8_t { Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float, Double };

/// Calls `action` with a zero of the C++ type that `type` names.
template <class Action>
constexpr decltype(auto) withNumberType(NumberType type, const Action& action) {
    switch (type) {
        case NumberType::Int8: return action(std::int8_t{});
        case NumberType::UInt8: return action(std::uint8_t{});
        case NumberType::Int16: return action(std::int16_t{});
        case NumberType::UInt16: return action(std::uint16_t{});
        case NumberType::Int32: return action(std::int32_t{});
        case NumberType::UInt32: return action(std::uint32_t{});
        case NumberType::Int64: return action(std::int64_t{});
        case NumberType::UInt64: return action(std::uint64_t{});
        case NumberType::Float: return action(float{});
        case NumberType::Double: break;
    }
    return action(double{});
}

constexpr std::size_t sizeOf(NumberType type) {
    return withNumberType(type, [](auto zero) { return sizeof zero; });
}

namespace detail {

template <NumberType Type, std::size_t Count = 1>
struct PackedNumbers {
    static constexpr NumberType type = Type;
    static constexpr std::size_t count = Count;
};

}  // namespace detail

/// The `type` and `count` of the numbers that a T consists of.
template <class T>
struct NumbersOf {};

// clang-format off
template <> struct NumbersOf<std::int8_t> : detail::PackedNumbers<NumberType::Int8> {};
template <> struct NumbersOf<std::uint8_t> : detail::PackedNumbers<NumberType::UInt8> {};
template <> struct NumbersOf<std::int16_t> : detail::PackedNumbers<NumberType::Int16> {};
template <> struct NumbersOf<std::uint16_t> : detail::PackedNumbers<NumberType::UInt16> {};
template <> struct NumbersOf<std::int32_t> : detail::PackedNumbers<NumberType::Int32> {};
template <> struct NumbersOf<std::uint32_t> : detail::PackedNumbers<NumberType::UInt32> {};
template <> struct NumbersOf<std::int64_t> : detail::PackedNumbers<NumberType::Int64> {};
template <> struct NumbersOf<std::uint64_t> : detail::PackedNumbers<NumberType::UInt64> {};
template <> struct NumbersOf<float> : detail::PackedNumbers<NumberType::Float> {};
template <> struct NumbersOf<double> : detail::PackedNumbers<NumberType::Double> {};
template <> struct NumbersOf<Quat> : detail::PackedNumbers<NumberType::Double, 4> {};
template <> struct NumbersOf<Plane> : detail::PackedNumbers<NumberType::Double, 4> {};
template <class T> struct NumbersOf<Vec2<T>> : detail::PackedNumbers<NumbersOf<T>::type, 2> {};
template <class T> struct NumbersOf<Vec3<T>> : detail::PackedNumbers<NumbersOf<T>::type, 3> {};
template <class T> struct NumbersOf<Vec4<T>> : detail::PackedNumbers<NumbersOf<T>::type, 4> {};
template <class T> struct NumbersOf<BoundingBox<T>> : detail::PackedNumbers<NumbersOf<T>::type, 6> {};
template <class T> struct NumbersOf<BoundingSphere<T>> : detail::PackedNumbers<NumbersOf<T>::type, 4> {};
// clang-format on

/// A number, or a struct of like numbers with no padding: it moves to and from a file as one span.
template <class T>
concept Numeric = sizeof(T) == NumbersOf<T>::count* sizeOf(NumbersOf<T>::type);

}  // namespace osgserial
#pragma GCC visibility pop
