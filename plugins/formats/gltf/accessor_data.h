#pragma once

// The numbers of an accessor, as they lie in a buffer.

#include <osgserial/core/bytes.h>
#include <osgserial/core/numbers.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace osgserial::gltf {

/// glTF's code for each type of number that it has.
constexpr std::array<std::pair<std::size_t, NumberType>, 6> componentTypes{{{5120, NumberType::Int8},
                                                                            {5121, NumberType::UInt8},
                                                                            {5122, NumberType::Int16},
                                                                            {5123, NumberType::UInt16},
                                                                            {5125, NumberType::UInt32},
                                                                            {5126, NumberType::Float}}};

struct ElementType {
    NumberType number = NumberType::Float;
    std::size_t width = 1;
    bool isNormalized = false;  ///< Integers stand for 0..1, or for -1..1 if they are signed.

    std::size_t size() const { return width * sizeOf(number); }
};

struct AccessorView {
    ElementType type;
    std::size_t count = 0;
    std::size_t stride = 0;
    const std::uint8_t* data = nullptr;

    ByteView bytesOf(std::size_t element) const { return {data + element * stride, type.size()}; }

    double at(std::size_t element, std::size_t component = 0) const {
        return withNumberType(type.number, [&](auto number) {
            using Number = decltype(number);
            std::memcpy(&number, data + element * stride + component * sizeof number, sizeof number);
            const auto value = static_cast<double>(number);
            if (!std::is_integral_v<Number> || !type.isNormalized) return value;
            return std::max(value / static_cast<double>(std::numeric_limits<Number>::max()), -1.0);
        });
    }
};

/// Elements that touch.
struct AccessorData {
    ElementType type;
    Bytes bytes = {};

    /// `width` counts the numbers in an element, which may be several values.
    template <Numeric T>
    static AccessorData of(const std::vector<T>& values, std::size_t width = NumbersOf<T>::count,
                           bool isNormalized = false) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
        return {{NumbersOf<T>::type, width, isNormalized}, Bytes(first, first + values.size() * sizeof(T))};
    }

    std::size_t count() const { return bytes.size() / type.size(); }
    AccessorView view() const { return {type, count(), type.size(), bytes.data()}; }

    /// For data that consists of these.
    std::span<float> floats() { return {reinterpret_cast<float*>(bytes.data()), bytes.size() / sizeof(float)}; }
    std::span<const float> floats() const {
        return {reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float)};
    }
};

}  // namespace osgserial::gltf
