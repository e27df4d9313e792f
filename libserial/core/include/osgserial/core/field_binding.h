#pragma once

// What the macros of fields.h expand to. A field is a layout (how a value is spelled) and a binding (where it lives).

#include <osgserial/core/items.h>
#include <osgserial/core/layout_checks.h>
#include <osgserial/core/serializer.h>

#include <array>
#include <bit>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::detail {

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
bool sameValue(const T& left, const T& right) {
    if constexpr (Numeric<T> || std::is_same_v<T, Matrix>) {
        using Bits = std::array<std::uint8_t, sizeof(T)>;  // -0 is not 0
        return std::bit_cast<Bits>(left) == std::bit_cast<Bits>(right);
    } else {
        return left == right;
    }
}

/// A container declares `==` even if its elements have none.
template <class T>
constexpr bool hasEquality() {
    if constexpr (isA<T, std::pair>) {
        return hasEquality<typename T::first_type>() && hasEquality<typename T::second_type>();
    } else if constexpr (requires {
                             typename T::allocator_type;
                             typename T::value_type;
                         }) {
        if constexpr (!std::is_same_v<T, typename T::value_type>) return hasEquality<typename T::value_type>();
    }
    return requires(const T& a, const T& b) { a == b; };
}

template <class T>
struct WithoutOptional : std::type_identity<T> {};
template <class T>
struct WithoutOptional<std::optional<T>> : std::type_identity<T> {};

/// The layout of a std::optional member is given the value inside.
template <class T, class Layout>
struct MemberCodec {
    static constexpr bool canBeUnset = isA<T, std::optional> || isA<T, std::shared_ptr>;
    static constexpr bool canCompare = canBeUnset || Numeric<T> || hasEquality<T>();
    static constexpr bool takesCopy = Takes<Layout, InputStream&, typename WithoutOptional<T>::type>;

    static void read(InputStream& in, void* address) {
        T& value = *static_cast<T*>(address);
        if constexpr (isA<T, std::optional>) {
            Layout{}(in, value.emplace(typename T::value_type{}));
        } else {
            Layout{}(in, value);
        }
    }

    static void write(OutputStream& out, const void* address) {
        const T& value = *static_cast<const T*>(address);
        if constexpr (isA<T, std::optional>) {
            Layout{}(out, *value);
        } else {
            Layout{}(out, value);
        }
    }

    static FieldState state(const void* address, const void* fresh) {
        const T& value = *static_cast<const T*>(address);
        if constexpr (canBeUnset) {
            return value ? FieldState::Changed : FieldState::Unset;
        } else {
            return sameValue(value, *static_cast<const T*>(fresh)) ? FieldState::Default : FieldState::Changed;
        }
    }

    static void unset([[maybe_unused]] void* address) {
        if constexpr (canBeUnset) static_cast<T*>(address)->reset();
    }

    static constexpr ValueCodec codec{&read, &write, &state, &unset};
};

template <class Class, auto getter, auto setter, class T, class Layout>
struct AccessorCodec {
    static void read(InputStream& in, void* object) {
        T value{};
        MemberCodec<T, Layout>::read(in, &value);
        (static_cast<Class*>(object)->*setter)(std::move(value));
    }

    static void write(OutputStream& out, const void* object) {
        const T& value = (static_cast<const Class*>(object)->*getter)();
        MemberCodec<T, Layout>::write(out, &value);
    }

    static FieldState state(const void* object, const void* freshObject) {
        const T& value = (static_cast<const Class*>(object)->*getter)();
        const T& fresh = (static_cast<const Class*>(freshObject)->*getter)();
        return MemberCodec<T, Layout>::state(&value, &fresh);
    }

    static void unset([[maybe_unused]] void* object) {
        if constexpr (MemberCodec<T, Layout>::canBeUnset) (static_cast<Class*>(object)->*setter)(T{});
    }

    static constexpr ValueCodec codec{&read, &write, &state, &unset};
};

template <class Class, class Layout, auto stateOf>
struct WholeObjectCodec {
    static FieldState state(const void* object, const void* /*fresh*/) {
        return stateOf(*static_cast<const Class*>(object));
    }

    using Whole = MemberCodec<Class, Layout>;
    static constexpr ValueCodec codec{&Whole::read, &Whole::write, &state, &Whole::unset};
};

template <class Class, auto member>
void* locateMember(Object& object) {
    return &(static_cast<Class&>(object).*member);
}

template <class Class>
void* locateObject(Object& object) {
    return &static_cast<Class&>(object);
}

template <class Class, auto access>
using BoundType = std::remove_cvref_t<std::invoke_result_t<decltype(access), const Class&>>;

/// A layout may limit the types it takes with a constant `accepts<T>`.
template <class Layout, class T>
constexpr bool layoutAccepts() {
    if constexpr (requires { Layout::template accepts<T>; }) {
        return Layout::template accepts<T>;
    } else {
        return true;
    }
}

template <class Layout, class Class, auto access, auto... setter>
constexpr Serializer field(std::string_view name, FieldType type) {
    using T = BoundType<Class, access>;
    using Codec = MemberCodec<T, Layout>;
    Serializer serializer{name, type};
    // A mistake takes no codec, whose errors would follow the one that explains it.
    if constexpr (!layoutAccepts<Layout, T>()) {
        static_assert(sizeof(T) == 0,
                      "the member's type is not the one that this field macro stores; changing it would change the "
                      "format. For a type with no macro, use OSGSERIAL_VALUE from <osgserial/core/values.h>");
    } else if constexpr (!Codec::canCompare) {
        static_assert(sizeof(T) == 0,
                      "the member's type, or that of its elements, has no ==; give it one, or use OSGSERIAL_VALUE from "
                      "<osgserial/core/values.h>");
    } else if constexpr (sizeof...(setter) > 0) {
        serializer = {name, type, &locateObject<Class>, &AccessorCodec<Class, access, setter..., T, Layout>::codec};
        serializer.isComputed = true;
    } else if constexpr (std::is_member_object_pointer_v<decltype(access)>) {
        serializer = {name, type, &locateMember<Class, access>, &Codec::codec};
    } else {
        static_assert(sizeof(T) == 0, "name a data member, or a getter and a setter");
    }
    serializer.takesCopy = Codec::takesCopy;
    return serializer;
}

template <class Layout, class Class, auto stateOf>
constexpr Serializer wholeObjectField(std::string_view name) {
    Serializer serializer{name, FieldType::User, &locateObject<Class>,
                          &WholeObjectCodec<Class, Layout, stateOf>::codec};
    serializer.isComputed = true;
    serializer.takesCopy = Takes<Layout, InputStream&, Class>;
    return serializer;
}

template <class Stored>
struct ValueLayout {
    template <class T>
    static constexpr bool accepts = std::is_same_v<T, Stored>;
    void operator()(auto& io, auto& value) const { io.items(value); }
};

template <class Stored>
struct HexLayout : ValueLayout<Stored> {
    void operator()(auto& io, auto& value) const { io.items(hex(value)); }
};

template <const auto& table>
struct EnumLayout : ValueLayout<typename std::remove_cvref_t<decltype(table)>::Value> {
    void operator()(auto& io, auto& value) const { io.items(named(value, table)); }
};

template <const auto& table>
struct FlagsLayout : EnumLayout<table> {
    void operator()(auto& io, auto& value) const { io.items(flags(value, table)); }
};

struct ObjectLayout {
    template <class T>
    static constexpr bool accepts = isA<T, std::shared_ptr>;
    void operator()(auto& io, auto& object) const { io.items(object); }
};

struct ImageLayout : ValueLayout<Ref<Image>> {
    void operator()(auto& io, auto& image) const { io.items(imageRecord(image)); }
};

/// Strings in lists, vectors and maps are words.
template <class T>
void element(auto& io, T& value) {
    if constexpr (MaybeConst<T, std::string>) {
        io.items(word(value));
    } else {
        io.items(value);
    }
}

template <std::size_t perLine>
struct SequenceLayout {
    template <class T>
    static constexpr bool accepts = isA<T, std::vector>;

    template <class Vector>
    void operator()(auto& io, Vector& elements) const {
        if constexpr (Numeric<typename Vector::value_type>) {
            io.compactNumbers(elements, perLine);
        } else {
            const auto each = [&](auto& value) {
                element(io, value);
                if (perLine > 0) io.line();
            };
            io.compactList(elements, each, BlockKind::TextOnly);
        }
    }
};

/// Takes a std::map, or a vector of pairs where the file's order matters.
struct MapLayout {
    template <class T>
    static constexpr bool accepts = requires {
        requires isA<typename T::value_type, std::pair>;
    };

    template <class Map>
    void operator()(auto& io, Map& map) const {
        using Entry = typename Map::value_type;
        std::vector<std::pair<std::remove_const_t<typename Entry::first_type>, typename Entry::second_type>> entries(
            map.begin(), map.end());
        const auto each = [&](auto& entry) {
            element(io, entry.first);
            element(io, entry.second);
            io.line();
        };
        io.compactList(entries, each, BlockKind::TextOnly);
        if constexpr (!std::is_const_v<Map>) map = Map(entries.begin(), entries.end());
    }
};

}  // namespace osgserial::detail
#pragma GCC visibility pop
