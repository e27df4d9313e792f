#pragma once

// Fields of ordinary C++ types, each in one line:
//
//     OSGSERIAL_STRUCT(Waypoint, position, speed);
//     OSGSERIAL_VALUE(Routes, routes)  // std::map<std::string, std::vector<Waypoint>>
//
// docs/value-fields.md lists the types, and how files spell them.

#include <osgserial/core/fields.h>
#include <osgserial/core/value_traits.h>

/// A field whose layout follows from its C++ type, so a change of that type is a change of the format. Like the macros
/// of fields.h, it takes a data member, or a getter and a setter.
#define OSGSERIAL_VALUE(name, ...) OSGSERIAL_DETAIL_FIELD(User, LayoutOfType, name, __VA_ARGS__)

/// Lists the members of a struct in file order. It belongs in the struct's namespace, before any wrapper that needs it.
#define OSGSERIAL_STRUCT(Type, ...)                                                        \
    [[maybe_unused]] constexpr auto osgserialMembers(std::type_identity<Type>) {           \
        using Self [[maybe_unused]] = Type;                                                \
        return std::tuple{OSGSERIAL_DETAIL_SCAN64(OSGSERIAL_DETAIL_MEMBERS(__VA_ARGS__))}; \
    }                                                                                      \
    static_assert(std::is_default_constructible_v<Type>, "a stored struct needs a default constructor")

/// Has text show an enum within a value by name. `table` is a constant made by names(). It belongs in the enum's
/// namespace.
#define OSGSERIAL_NAMED_ENUM(Type, table)                                                         \
    [[maybe_unused]] constexpr auto osgserialNames(std::type_identity<Type>) { return &(table); } \
    static_assert(std::is_enum_v<Type>)

// The preprocessor has no loops. Each scan of the text expands one more member.
// clang-format off
#define OSGSERIAL_DETAIL_MEMBERS(...) __VA_OPT__(OSGSERIAL_DETAIL_NEXT_MEMBER(__VA_ARGS__,))
#define OSGSERIAL_DETAIL_NEXT_MEMBER(member, ...) \
    std::pair(+#member, &Self::member), __VA_OPT__(OSGSERIAL_DETAIL_AGAIN OSGSERIAL_DETAIL_PARENTHESES (__VA_ARGS__))
#define OSGSERIAL_DETAIL_AGAIN() OSGSERIAL_DETAIL_NEXT_MEMBER
#define OSGSERIAL_DETAIL_PARENTHESES ()
#define OSGSERIAL_DETAIL_SCAN64(...) OSGSERIAL_DETAIL_SCAN16(OSGSERIAL_DETAIL_SCAN16(OSGSERIAL_DETAIL_SCAN16(OSGSERIAL_DETAIL_SCAN16(__VA_ARGS__))))
#define OSGSERIAL_DETAIL_SCAN16(...) OSGSERIAL_DETAIL_SCAN4(OSGSERIAL_DETAIL_SCAN4(OSGSERIAL_DETAIL_SCAN4(OSGSERIAL_DETAIL_SCAN4(__VA_ARGS__))))
#define OSGSERIAL_DETAIL_SCAN4(...) OSGSERIAL_DETAIL_SCAN(OSGSERIAL_DETAIL_SCAN(OSGSERIAL_DETAIL_SCAN(OSGSERIAL_DETAIL_SCAN(__VA_ARGS__))))
#define OSGSERIAL_DETAIL_SCAN(...) __VA_ARGS__
// clang-format on

#pragma GCC visibility push(default)
namespace osgserial::detail {

struct LayoutOfType {};

/// Here an empty optional and a null Ref are values like any other, which every encoding spells.
template <class T>
struct MemberCodec<T, LayoutOfType> {
    static constexpr bool canBeUnset = false;
    static constexpr bool canCompare = true;
    static constexpr bool takesCopy = false;

    static void read(InputStream& in, void* value) { ValueTraits<T>::transfer(in, *static_cast<T*>(value)); }
    static void write(OutputStream& out, const void* value) {
        ValueTraits<T>::transfer(out, *static_cast<const T*>(value));
    }
    static FieldState state(const void* value, const void* fresh) {
        const bool isDefault = isSameValue(*static_cast<const T*>(value), *static_cast<const T*>(fresh));
        return isDefault ? FieldState::Default : FieldState::Changed;
    }
    static void unset(void* /*value*/) {}

    static constexpr ValueCodec codec{&read, &write, &state, &unset};
};

}  // namespace osgserial::detail
#pragma GCC visibility pop
