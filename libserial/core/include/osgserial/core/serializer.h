#pragma once

#include <osgserial/core/object.h>
#include <osgserial/core/table_call.h>
#include <osgserial/core/versions.h>

#include <cstdint>
#include <string_view>
#include <type_traits>

#pragma GCC visibility push(default)
namespace osgserial {

class InputStream;
class OutputStream;

/// The kind of a field. The numbers are those that schemas use.
enum class FieldType : std::uint8_t {
    // clang-format off
    User = 1, Object, Image, List,
    Bool, Char, UChar, Short, UShort, Int, UInt, Float, Double,
    Vec2f, Vec2d, Vec3f, Vec3d, Vec4f, Vec4d, Quat, Plane,
    Matrixf, Matrixd, Matrix, GlEnum, String, Enum,
    Vec2b, Vec2ub, Vec2s, Vec2us, Vec2i, Vec2ui,
    Vec3b, Vec3ub, Vec3s, Vec3us, Vec3i, Vec3ui,
    Vec4b, Vec4ub, Vec4s, Vec4us, Vec4i, Vec4ui,
    BoundingBoxf, BoundingBoxd, BoundingSpheref, BoundingSphered,
    Vector, Map,
    Flags,  ///< An Int in schemas.
    // clang-format on
};

/// How a field's value compares with that of a new object of the same class.
enum class FieldState {
    Unset,    ///< A null pointer or an empty optional: there is nothing to write.
    Default,  ///< A reader restores it without being told.
    Changed,
};

/// Moves one kind of value. All fields of a type and layout share one.
struct ValueCodec {
    void (*read)(InputStream&, void* value);
    void (*write)(OutputStream&, const void* value);
    FieldState (*state)(const void* value, const void* fresh);
    void (*unset)(void* value);  ///< Leads to FieldState::Unset, where the type has that state.
};

namespace detail {

template <class Result, class Class>
std::remove_const_t<Class>* classOfHook(Result (*)(Class&));

}  // namespace detail

/// One field of a class: an entry of a wrapper's table, made by the macros in fields.h and refined by the calls below.
struct Serializer {
    using Test = bool (*)(const Object&);

    std::string_view name;
    FieldType type = FieldType::User;
    /// Finds what the codec works on. Unless the field is from a description, that lies within the object.
    TableCall<void*(Object&)> locate = nullptr;
    const ValueCodec* codec = nullptr;

    VersionRange versions = {};
    const LayoutVariant* variant = nullptr;
    bool belongsToVariant = false;
    std::string_view innerLabel = {};
    Test isWrittenAtDefault = nullptr;
    Test isLostOutOfRange = nullptr;
    void (*fillWhenAbsent)(Object&) = nullptr;
    void (*upgrade)(Object&) = nullptr;
    bool isComputed = false;  ///< It goes through functions of the class, not to one data member.
    bool takesCopy = false;   ///< Its layout cannot change the value, which Registry::add refuses.

    /// A copy, changed by `change(Serializer&)`.
    template <class Change>
    constexpr Serializer with(const Change& change) const {
        Serializer changed = *this;
        change(changed);
        return changed;
    }

    /// The first and the last version that have the field: of the file, or of the wrapper's domain if it has one.
    constexpr Serializer since(int version) const {
        return with([&](Serializer& field) { field.versions.first = version; });
    }
    constexpr Serializer until(int version) const {
        return with([&](Serializer& field) { field.versions.last = version; });
    }

    /// The field exists only in files with that layout, or only in files without it.
    constexpr Serializer onlyIn(const LayoutVariant& layout) const {
        return notIn(layout).with([](Serializer& field) { field.belongsToVariant = true; });
    }
    constexpr Serializer notIn(const LayoutVariant& layout) const {
        return with([&](Serializer& field) { field.variant = &layout; });
    }

    /// Tells the field from a later one of the same name in text, by the first label inside it.
    constexpr Serializer opensWith(std::string_view label) const {
        return with([&](Serializer& field) { field.innerLabel = label; });
    }

    /// Writes the field even at its default: always, or when `bool test(const Class&)` says so. An optional field of
    /// an object that was read stays present or absent, as its file had it.
    constexpr Serializer always() const {
        return with([](Serializer& field) { field.isWrittenAtDefault = [](const Object&) { return true; }; });
    }
    template <auto test>
    constexpr Serializer writtenIf() const {
        return with([](Serializer& field) { field.isWrittenAtDefault = &onObject<test, const Object>; });
    }

    /// A version without this field loses data only when `bool test(const Class&)` says so, because other fields hold
    /// the rest. Otherwise any changed value counts as lost, unless another field binds the same member.
    template <auto test>
    constexpr Serializer lostIf() const {
        return with([](Serializer& field) { field.isLostOutOfRange = &onObject<test, const Object>; });
    }

    /// Calls `void fill(Class&)` after reading text that leaves the field out, for a default that follows from others.
    template <auto fill>
    constexpr Serializer whenAbsent() const {
        return with([](Serializer& field) { field.fillWhenAbsent = &onObject<fill, Object>; });
    }

    /// Calls `void fill(Class&)` after reading a record from before since(), to work the field out from the old ones.
    template <auto fill>
    constexpr Serializer upgradeWith() const {
        return with([](Serializer& field) { field.upgrade = &onObject<fill, Object>; });
    }

    void read(InputStream& in, Object& object) const { codec->read(in, locate(object)); }
    void write(OutputStream& out, const Object& object) const { codec->write(out, valueIn(object)); }
    FieldState state(const Object& object, const Object& fresh) const {
        return codec->state(valueIn(object), valueIn(fresh));
    }
    const void* valueIn(const Object& object) const { return locate(const_cast<Object&>(object)); }

private:
    template <auto hook, class Base>
    static auto onObject(Base& object) {
        using Class = std::remove_pointer_t<decltype(detail::classOfHook(hook))>;
        return hook(static_cast<std::conditional_t<std::is_const_v<Base>, const Class, Class>&>(object));
    }
};

}  // namespace osgserial
#pragma GCC visibility pop
