#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/numbers.h>

#include <cstddef>
#include <limits>
#include <optional>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

struct Array;

/// The elements of an array, whatever their type. It is valid while the array is unchanged.
struct ArrayView {
    ArrayView() = default;
    template <Numeric T>
    explicit ArrayView(std::span<const T> elements)
        : type(NumbersOf<T>::type), width(NumbersOf<T>::count), size(elements.size()), data(elements.data()) {}

    NumberType type = NumberType::Float;
    std::size_t width = 1;  ///< The numbers in each element.
    std::size_t size = 0;   ///< The elements.
    const void* data = nullptr;

    /// Both positions must be in range.
    double number(std::size_t element, std::size_t component = 0) const {
        return withNumberType(type, [&](auto zero) {
            return static_cast<double>(static_cast<const decltype(zero)*>(data)[element * width + component]);
        });
    }

    /// That its type can hold.
    double largestNumber() const {
        return withNumberType(
            type, [](auto zero) { return static_cast<double>(std::numeric_limits<decltype(zero)>::max()); });
    }

    /// The element as a position. What it lacks is 0, and a fourth number divides the others.
    Vec3d point(std::size_t element) const;
};

/// Empty for null, and for an array of an unknown class.
std::optional<ArrayView> viewOf(const Array* array);

}  // namespace osgserial
#pragma GCC visibility pop
