#pragma once

// Named values on any object, where OpenSceneGraph's getUserValue() finds them.

#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <concepts>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {
namespace detail {

template <class T, class... Choices>
concept OneOf = (std::same_as<T, Choices> || ...);

}  // namespace detail

/// The types of value that files can hold.
template <class T>
concept UserValue =
    detail::OneOf<T, bool, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t, float,
                  double, std::string, Vec2f, Vec3f, Vec4f, Vec2d, Vec3d, Vec4d, Quat, Plane, Matrix>;

/// The first user object of that name; null if there is none.
Ref<Object> userObjectOf(const Object& holder, std::string_view name);

/// Replaces the first user object of the same name, or adds this one. Objects that share the holder's container get it
/// too. Throws Error if that container is of a class that does not hold user objects, such as an unknown one.
void setUserObject(Object& holder, Ref<Object> object);

template <UserValue T>
void setUserValue(Object& holder, std::string_view name, T value) {
    setUserObject(holder, make<ValueObject<T>>(name, std::move(value)));
}

inline void setUserValue(Object& holder, std::string_view name, std::string_view text) {
    setUserValue(holder, name, std::string(text));
}

/// Empty if there is no value of that name and exactly that type.
template <UserValue T>
std::optional<T> userValueOf(const Object& holder, std::string_view name) {
    const auto object = as<ValueObject<T>>(userObjectOf(holder, name));
    return object ? std::optional(object->value) : std::nullopt;
}

}  // namespace osgserial
#pragma GCC visibility pop
