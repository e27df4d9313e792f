#pragma once

// The macros that make the entries of a wrapper's table. Each takes the field's name in files, then a data member or
// a getter and a setter:
//
//     OSGSERIAL_FLOAT(Range, range)
//     OSGSERIAL_FLOAT(Range, getRange, setRange)
//
// A macro pins the type in the file, so a member of another type does not compile. Text leaves out a field whose value
// is that of a new object of the concrete class. For structs, optionals, variants and the like, see values.h.

#include <osgserial/core/field_binding.h>
#include <osgserial/core/wrapper.h>

// clang-format off
#define OSGSERIAL_BOOL(name, ...) OSGSERIAL_DETAIL_VALUE(Bool, bool, name, __VA_ARGS__)
#define OSGSERIAL_CHAR(name, ...) OSGSERIAL_DETAIL_VALUE(Char, std::int8_t, name, __VA_ARGS__)
#define OSGSERIAL_UCHAR(name, ...) OSGSERIAL_DETAIL_VALUE(UChar, std::uint8_t, name, __VA_ARGS__)
#define OSGSERIAL_SHORT(name, ...) OSGSERIAL_DETAIL_VALUE(Short, std::int16_t, name, __VA_ARGS__)
#define OSGSERIAL_USHORT(name, ...) OSGSERIAL_DETAIL_VALUE(UShort, std::uint16_t, name, __VA_ARGS__)
#define OSGSERIAL_INT(name, ...) OSGSERIAL_DETAIL_VALUE(Int, std::int32_t, name, __VA_ARGS__)
#define OSGSERIAL_UINT(name, ...) OSGSERIAL_DETAIL_VALUE(UInt, std::uint32_t, name, __VA_ARGS__)
#define OSGSERIAL_FLOAT(name, ...) OSGSERIAL_DETAIL_VALUE(Float, float, name, __VA_ARGS__)
#define OSGSERIAL_DOUBLE(name, ...) OSGSERIAL_DETAIL_VALUE(Double, double, name, __VA_ARGS__)
#define OSGSERIAL_STRING(name, ...) OSGSERIAL_DETAIL_VALUE(String, std::string, name, __VA_ARGS__)

// OpenSceneGraph has no kind of field for these, so they are user fields.
#define OSGSERIAL_INT64(name, ...) OSGSERIAL_DETAIL_VALUE(User, std::int64_t, name, __VA_ARGS__)
#define OSGSERIAL_UINT64(name, ...) OSGSERIAL_DETAIL_VALUE(User, std::uint64_t, name, __VA_ARGS__)

#define OSGSERIAL_HEX_UCHAR(name, ...) OSGSERIAL_DETAIL_FIELD(UChar, HexLayout<std::uint8_t>, name, __VA_ARGS__)
#define OSGSERIAL_HEX_USHORT(name, ...) OSGSERIAL_DETAIL_FIELD(UShort, HexLayout<std::uint16_t>, name, __VA_ARGS__)
#define OSGSERIAL_HEX_INT(name, ...) OSGSERIAL_DETAIL_FIELD(Int, HexLayout<std::int32_t>, name, __VA_ARGS__)
#define OSGSERIAL_HEX_UINT(name, ...) OSGSERIAL_DETAIL_FIELD(UInt, HexLayout<std::uint32_t>, name, __VA_ARGS__)

#define OSGSERIAL_VEC2B(name, ...) OSGSERIAL_DETAIL_OWN(Vec2b, name, __VA_ARGS__)
#define OSGSERIAL_VEC2UB(name, ...) OSGSERIAL_DETAIL_OWN(Vec2ub, name, __VA_ARGS__)
#define OSGSERIAL_VEC2S(name, ...) OSGSERIAL_DETAIL_OWN(Vec2s, name, __VA_ARGS__)
#define OSGSERIAL_VEC2US(name, ...) OSGSERIAL_DETAIL_OWN(Vec2us, name, __VA_ARGS__)
#define OSGSERIAL_VEC2I(name, ...) OSGSERIAL_DETAIL_OWN(Vec2i, name, __VA_ARGS__)
#define OSGSERIAL_VEC2UI(name, ...) OSGSERIAL_DETAIL_OWN(Vec2ui, name, __VA_ARGS__)
#define OSGSERIAL_VEC2F(name, ...) OSGSERIAL_DETAIL_OWN(Vec2f, name, __VA_ARGS__)
#define OSGSERIAL_VEC2D(name, ...) OSGSERIAL_DETAIL_OWN(Vec2d, name, __VA_ARGS__)
#define OSGSERIAL_VEC3B(name, ...) OSGSERIAL_DETAIL_OWN(Vec3b, name, __VA_ARGS__)
#define OSGSERIAL_VEC3UB(name, ...) OSGSERIAL_DETAIL_OWN(Vec3ub, name, __VA_ARGS__)
#define OSGSERIAL_VEC3S(name, ...) OSGSERIAL_DETAIL_OWN(Vec3s, name, __VA_ARGS__)
#define OSGSERIAL_VEC3US(name, ...) OSGSERIAL_DETAIL_OWN(Vec3us, name, __VA_ARGS__)
#define OSGSERIAL_VEC3I(name, ...) OSGSERIAL_DETAIL_OWN(Vec3i, name, __VA_ARGS__)
#define OSGSERIAL_VEC3UI(name, ...) OSGSERIAL_DETAIL_OWN(Vec3ui, name, __VA_ARGS__)
#define OSGSERIAL_VEC3F(name, ...) OSGSERIAL_DETAIL_OWN(Vec3f, name, __VA_ARGS__)
#define OSGSERIAL_VEC3D(name, ...) OSGSERIAL_DETAIL_OWN(Vec3d, name, __VA_ARGS__)
#define OSGSERIAL_VEC4B(name, ...) OSGSERIAL_DETAIL_OWN(Vec4b, name, __VA_ARGS__)
#define OSGSERIAL_VEC4UB(name, ...) OSGSERIAL_DETAIL_OWN(Vec4ub, name, __VA_ARGS__)
#define OSGSERIAL_VEC4S(name, ...) OSGSERIAL_DETAIL_OWN(Vec4s, name, __VA_ARGS__)
#define OSGSERIAL_VEC4US(name, ...) OSGSERIAL_DETAIL_OWN(Vec4us, name, __VA_ARGS__)
#define OSGSERIAL_VEC4I(name, ...) OSGSERIAL_DETAIL_OWN(Vec4i, name, __VA_ARGS__)
#define OSGSERIAL_VEC4UI(name, ...) OSGSERIAL_DETAIL_OWN(Vec4ui, name, __VA_ARGS__)
#define OSGSERIAL_VEC4F(name, ...) OSGSERIAL_DETAIL_OWN(Vec4f, name, __VA_ARGS__)
#define OSGSERIAL_VEC4D(name, ...) OSGSERIAL_DETAIL_OWN(Vec4d, name, __VA_ARGS__)
#define OSGSERIAL_QUAT(name, ...) OSGSERIAL_DETAIL_OWN(Quat, name, __VA_ARGS__)
#define OSGSERIAL_PLANE(name, ...) OSGSERIAL_DETAIL_OWN(Plane, name, __VA_ARGS__)
#define OSGSERIAL_MATRIX(name, ...) OSGSERIAL_DETAIL_OWN(Matrix, name, __VA_ARGS__)
#define OSGSERIAL_BOXF(name, ...) OSGSERIAL_DETAIL_OWN(BoundingBoxf, name, __VA_ARGS__)
#define OSGSERIAL_BOXD(name, ...) OSGSERIAL_DETAIL_OWN(BoundingBoxd, name, __VA_ARGS__)
#define OSGSERIAL_SPHEREF(name, ...) OSGSERIAL_DETAIL_OWN(BoundingSpheref, name, __VA_ARGS__)
#define OSGSERIAL_SPHERED(name, ...) OSGSERIAL_DETAIL_OWN(BoundingSphered, name, __VA_ARGS__)
#define OSGSERIAL_GLENUM(name, ...) OSGSERIAL_DETAIL_OWN(GlEnum, name, __VA_ARGS__)

/// A Ref to any object, and a Ref<Image> stored with its picture.
#define OSGSERIAL_OBJECT(name, ...) OSGSERIAL_DETAIL_FIELD(Object, ObjectLayout, name, __VA_ARGS__)
#define OSGSERIAL_IMAGE(name, ...) OSGSERIAL_DETAIL_FIELD(Image, ImageLayout, name, __VA_ARGS__)

/// A std::vector, on one line of text; and a std::map or a vector of pairs.
#define OSGSERIAL_LIST(name, ...) OSGSERIAL_DETAIL_FIELD(List, SequenceLayout<0>, name, __VA_ARGS__)
#define OSGSERIAL_MAP(name, ...) OSGSERIAL_DETAIL_FIELD(Map, MapLayout, name, __VA_ARGS__)

/// A std::vector. The last argument is the number of elements to a line of text.
#define OSGSERIAL_VECTOR(name, ...) \
    OSGSERIAL_DETAIL_WITH_LAST(Vector, ::osgserial::detail::SequenceLayout<OSGSERIAL_DETAIL_LAST(__VA_ARGS__)>, name, __VA_ARGS__)

/// An enum, and a 32-bit mask. The last argument is a constant made by names().
#define OSGSERIAL_ENUM(name, ...) \
    OSGSERIAL_DETAIL_WITH_LAST(Enum, ::osgserial::detail::EnumLayout<OSGSERIAL_DETAIL_LAST(__VA_ARGS__)>, name, __VA_ARGS__)
#define OSGSERIAL_FLAGS(name, ...) \
    OSGSERIAL_DETAIL_WITH_LAST(Flags, ::osgserial::detail::FlagsLayout<OSGSERIAL_DETAIL_LAST(__VA_ARGS__)>, name, __VA_ARGS__)

/// An optional field with a layout of its own. The last argument is a constant that is called as `layout(io, value)`
/// with either stream (see InputStream). The member needs `==`, unless it is a Ref or a std::optional.
#define OSGSERIAL_USER(name, ...) OSGSERIAL_CUSTOM(User, name, __VA_ARGS__)

/// A field of another FieldType with a layout of its own.
#define OSGSERIAL_CUSTOM(type, name, ...) \
    OSGSERIAL_DETAIL_WITH_LAST(type, std::remove_const_t<decltype(OSGSERIAL_DETAIL_LAST(__VA_ARGS__))>, name, __VA_ARGS__)

/// A user field that spans several members: `layout` is given the whole object, and `FieldState state(const Class&)`
/// says whether there is anything to write.
#define OSGSERIAL_USER_OF_OBJECT(name, layout, state) \
    ::osgserial::detail::wholeObjectField<std::remove_const_t<decltype(layout)>, Self, state>(#name)

#define OSGSERIAL_DETAIL_OWN(type, name, ...) OSGSERIAL_DETAIL_VALUE(type, ::osgserial::type, name, __VA_ARGS__)
#define OSGSERIAL_DETAIL_VALUE(type, Stored, name, ...) OSGSERIAL_DETAIL_FIELD(type, ValueLayout<Stored>, name, __VA_ARGS__)
#define OSGSERIAL_DETAIL_FIELD(type, Layout, name, ...) \
    OSGSERIAL_DETAIL_WITH_LAST(type, ::osgserial::detail::Layout, name, __VA_ARGS__, unused)
#define OSGSERIAL_DETAIL_WITH_LAST(type, Layout, name, ...) \
    ::osgserial::detail::field<Layout, Self, OSGSERIAL_DETAIL_BINDING(__VA_ARGS__)>(#name, ::osgserial::FieldType::type)

// The arguments are (member, last) or (getter, setter, last).
#define OSGSERIAL_DETAIL_LAST(...) OSGSERIAL_DETAIL_PICK(__VA_ARGS__, THIRD, SECOND, unused)(__VA_ARGS__)
#define OSGSERIAL_DETAIL_BINDING(...) OSGSERIAL_DETAIL_PICK(__VA_ARGS__, ACCESSORS, MEMBER, unused)(__VA_ARGS__)
#define OSGSERIAL_DETAIL_PICK(first, second, third, chosen, ...) OSGSERIAL_DETAIL_##chosen
#define OSGSERIAL_DETAIL_SECOND(member, last) last
#define OSGSERIAL_DETAIL_THIRD(getter, setter, last) last
#define OSGSERIAL_DETAIL_MEMBER(member, last) &Self::member
#define OSGSERIAL_DETAIL_ACCESSORS(getter, setter, last) &Self::getter, &Self::setter
// clang-format on
