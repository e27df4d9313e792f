#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#pragma GCC visibility push(default)
namespace osgserial {

/// A named value, usually among an object's user data. Files can hold the kinds listed below.
template <class T>
struct ValueObject : Object {
    ValueObject() = default;
    ValueObject(std::string_view key, T initial) : value(std::move(initial)) { name = key; }

    T value{};
};

using BoolValueObject = ValueObject<bool>;
using CharValueObject = ValueObject<std::int8_t>;
using UCharValueObject = ValueObject<std::uint8_t>;
using ShortValueObject = ValueObject<std::int16_t>;
using UShortValueObject = ValueObject<std::uint16_t>;
using IntValueObject = ValueObject<std::int32_t>;
using UIntValueObject = ValueObject<std::uint32_t>;
using FloatValueObject = ValueObject<float>;
using DoubleValueObject = ValueObject<double>;
using StringValueObject = ValueObject<std::string>;

using Vec2fValueObject = ValueObject<Vec2f>;
using Vec3fValueObject = ValueObject<Vec3f>;
using Vec4fValueObject = ValueObject<Vec4f>;
using Vec2dValueObject = ValueObject<Vec2d>;
using Vec3dValueObject = ValueObject<Vec3d>;
using Vec4dValueObject = ValueObject<Vec4d>;
using QuatValueObject = ValueObject<Quat>;
using PlaneValueObject = ValueObject<Plane>;
using MatrixdValueObject = ValueObject<Matrix>;

/// A matrix that OpenSceneGraph rounds to floats when it reads it.
struct MatrixfValueObject : ValueObject<Matrix> {
    using ValueObject::ValueObject;
};

}  // namespace osgserial
#pragma GCC visibility pop
