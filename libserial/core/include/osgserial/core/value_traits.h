#pragma once

// How each kind of C++ type is stored by OSGSERIAL_VALUE.

#include <osgserial/core/field_binding.h>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Specialise it, with these three members, to store a further type.
template <class T>
struct ValueTraits {
    static_assert(sizeof(T) == 0,
                  "this type cannot be stored; list a struct's members with OSGSERIAL_STRUCT, hold an object in a Ref, "
                  "or specialise osgserial::ValueTraits");

    /// Whether text has the value without braces, so that another can follow on its line.
    static constexpr bool isInline = true;
    /// A layout: it gets either stream, and a const value when writing.
    static void transfer(auto& /*io*/, auto& /*value*/) {}
    /// Whether a file would hold the same for both.
    static bool same(const T& /*left*/, const T& /*right*/) { return true; }
};

/// Stores any such type from within a layout.
template <class T>
void transferValue(auto& io, T& value) {
    ValueTraits<std::remove_const_t<T>>::transfer(io, value);
}

namespace detail {

/// Throws Error where a struct that contains itself would overflow the stack.
void requireStackForValue();

/// Makes `standIn` stand for an unknown object, and returns a pointer to it that lasts as long as that object.
Ref<Object> weakStandInFor(const InputStream& in, const Ref<Object>& object, Ref<Object> standIn);

template <class T>
bool isSameValue(const T& left, const T& right) {
    return ValueTraits<T>::same(left, right);
}

template <class T>
constexpr bool isInline = ValueTraits<std::remove_const_t<T>>::isInline;

// XML keeps unlabelled lines apart from labelled ones, so every line of a block gets a label.
void labelledLine(auto& io, const char* label, auto& value) {
    io.items(label);
    transferValue(io, value);
    io.line();
}

template <class T>
concept PlainItem = Numeric<T> || std::same_as<T, bool> || std::same_as<T, std::string> || std::same_as<T, GlEnum> ||
    std::same_as<T, Matrix>;

template <class T>
concept ListedStruct = requires {
    osgserialMembers(std::type_identity<T>{});
};

template <class T>
concept Unordered = requires {
    typename T::hasher;
};

/// Keys need an order that every run of a program shares, which addresses do not have.
template <class T>
concept Keyed = requires(const typename T::key_type& a, const typename T::key_type& b) {
    a < b;
}
&&!isA<typename T::key_type, std::shared_ptr>;

template <class T>
concept Sequence = requires(T& sequence, typename T::value_type element) {
    sequence.resize(0);
    sequence.push_back(std::move(element));
};

template <class T>
concept Container = (Sequence<T> || Keyed<T>)&&!PlainItem<T> && !ListedStruct<T>;

template <std::size_t bytes>
using SignedOfSize =
    std::tuple_element_t<std::bit_width(bytes) - 1, std::tuple<std::int8_t, std::int16_t, std::int32_t, std::int64_t>>;

template <class T>
struct StoredAs {
    static constexpr bool isInline = true;

    template <class Value>
    static void transfer(InputStream& in, Value& value) {
        T stored{};
        transferValue(in, stored);
        value = static_cast<Value>(stored);
    }
    static void transfer(OutputStream& out, const auto& value) {
        const auto stored = static_cast<T>(value);
        transferValue(out, stored);
    }
    static bool same(auto left, auto right) { return left == right; }
};

}  // namespace detail

template <detail::PlainItem T>
struct ValueTraits<T> {
    static constexpr bool isInline = !std::same_as<T, Matrix>;
    static void transfer(auto& io, auto& value) { io.items(value); }
    static bool same(const T& left, const T& right) { return detail::sameValue(left, right); }
};

/// `long long`, `char` and the like. A `char` is signed in files, whatever it is on this machine.
template <std::integral T>
requires(!detail::PlainItem<T> && sizeof(T) <= sizeof(std::int64_t)) struct ValueTraits<T>
    : detail::StoredAs<std::conditional_t<std::is_signed_v<T> || std::same_as<T, char>, detail::SignedOfSize<sizeof(T)>,
                                          std::make_unsigned_t<detail::SignedOfSize<sizeof(T)>>>> {
};

template <class T>
requires(std::is_enum_v<T> && !detail::PlainItem<T>) struct ValueTraits<T>
    : detail::StoredAs<std::underlying_type_t<T>> {
    static void transfer(auto& io, auto& value) {
        if constexpr (requires { osgserialNames(std::type_identity<T>{}); }) {
            io.items(named(value, *osgserialNames(std::type_identity<T>{})));
        } else {
            detail::StoredAs<std::underlying_type_t<T>>::transfer(io, value);
        }
    }
};

template <std::derived_from<Object> T>
struct ValueTraits<Ref<T>> {
    static constexpr bool isInline = false;

    static void transfer(auto& io, auto& object) {
        if constexpr (std::same_as<T, Image>) {
            if (io.flag(object != nullptr)) return io.block([&] { io.line(imageRecord(object)); }, BlockKind::TextOnly);
            if constexpr (std::remove_cvref_t<decltype(io)>::isReading) object = nullptr;
        } else {
            io.items(object);
        }
    }
    static bool same(const Ref<T>& left, const Ref<T>& right) { return left == right; }
};

template <std::derived_from<Object> T>
struct ValueTraits<std::weak_ptr<T>> {
    static constexpr bool isInline = false;

    static void transfer(InputStream& in, std::weak_ptr<T>& weak) {
        const Ref<Object> object = in.readObject();
        weak = as<T>(object);
        if (!object || !weak.expired()) return;
        Ref<T> standIn;
        if constexpr (std::is_default_constructible_v<T>) standIn = make<T>();
        weak = as<T>(detail::weakStandInFor(in, object, std::move(standIn)));
    }
    static void transfer(OutputStream& out, const std::weak_ptr<T>& weak) { out.writeWeakObject(weak.lock()); }
    static bool same(const std::weak_ptr<T>& left, const std::weak_ptr<T>& right) {
        return left.lock() == right.lock();
    }
};

template <class T>
struct ValueTraits<std::optional<T>> {
    static constexpr bool isInline = detail::isInline<T>;

    static void transfer(InputStream& in, std::optional<T>& value) {
        value.reset();
        if (in.flag(false)) transferValue(in, value.emplace());
    }
    static void transfer(OutputStream& out, const std::optional<T>& value) {
        out.items(value.has_value());
        if (value) transferValue(out, *value);
    }
    static bool same(const std::optional<T>& left, const std::optional<T>& right) {
        return left && right ? detail::isSameValue(*left, *right) : !left && !right;
    }
};

template <>
struct ValueTraits<std::monostate> {
    static constexpr bool isInline = true;
    static void transfer(auto& /*io*/, auto& /*value*/) {}
    static bool same(std::monostate /*left*/, std::monostate /*right*/) { return true; }
};

template <class... Alternatives>
struct ValueTraits<std::variant<Alternatives...>> {
    using Variant = std::variant<Alternatives...>;
    static constexpr bool isInline = (detail::isInline<Alternatives> && ...);

    static void transfer(InputStream& in, Variant& value) {
        std::int32_t index = 0;
        in.items(index);
        if (index < 0 || std::cmp_greater_equal(index, sizeof...(Alternatives))) {
            in.fail("expected an alternative from 0 to " + std::to_string(sizeof...(Alternatives) - 1) + ", found " +
                    std::to_string(index));
        }
        withIndex(static_cast<std::size_t>(index), [&](auto i) { transferValue(in, value.template emplace<i>()); });
    }
    static void transfer(OutputStream& out, const Variant& value) {
        if (value.valueless_by_exception()) throw Error(ErrorCode::Misuse, "the variant has no value");
        out.items(static_cast<std::int32_t>(value.index()));
        withIndex(value.index(), [&](auto i) { transferValue(out, std::get<i>(value)); });
    }
    static bool same(const Variant& left, const Variant& right) {
        bool isSame = left.index() == right.index();
        withIndex(left.index(),
                  [&](auto i) { isSame = isSame && detail::isSameValue(std::get<i>(left), std::get<i>(right)); });
        return isSame;
    }

private:
    /// Calls `action` with the index as a constant.
    template <std::size_t i = 0>
    static void withIndex(std::size_t index, const auto& action) {
        if constexpr (i < sizeof...(Alternatives))
            index == i ? action(std::integral_constant<std::size_t, i>{}) : withIndex<i + 1>(index, action);
    }
};

/// A pair, such as the entry of a map, stays on one line unless its first half has braces.
template <class First, class Second>
struct ValueTraits<std::pair<First, Second>> {
    static constexpr bool isInline = detail::isInline<First> && detail::isInline<Second>;

    static void transfer(auto& io, auto& pair) {
        if constexpr (detail::isInline<First>) {
            transferValue(io, pair.first);
            transferValue(io, pair.second);
        } else {
            const auto halves = [&] {
                detail::labelledLine(io, "First", pair.first);
                detail::labelledLine(io, "Second", pair.second);
            };
            io.block(halves, BlockKind::TextOnly);
        }
    }
    static bool same(const std::pair<First, Second>& left, const std::pair<First, Second>& right) {
        return detail::isSameValue(left.first, right.first) && detail::isSameValue(left.second, right.second);
    }
};

template <class... Elements>
struct ValueTraits<std::tuple<Elements...>> {
    static constexpr bool isInline = false;

    static void transfer(auto& io, auto& tuple) {
        const auto lines = [&](auto&... elements) { (detail::labelledLine(io, "Item", elements), ...); };
        io.block([&] { std::apply(lines, tuple); }, BlockKind::TextOnly);
    }
    static bool same(const std::tuple<Elements...>& left, const std::tuple<Elements...>& right) {
        return [&]<std::size_t... i>(std::index_sequence<i...>) {
            return (detail::isSameValue(std::get<i>(left), std::get<i>(right)) && ...);
        }
        (std::index_sequence_for<Elements...>{});
    }
};

template <class T, std::size_t size>
struct ValueTraits<std::array<T, size>> {
    static constexpr bool isInline = false;

    static void transfer(auto& io, auto& array) {
        const auto lines = [&] {
            for (auto& element : array) detail::labelledLine(io, "Item", element);
        };
        io.block(lines, BlockKind::TextOnly);
    }
    static bool same(const std::array<T, size>& left, const std::array<T, size>& right) {
        return std::ranges::equal(left, right, detail::isSameValue<T>);
    }
};

/// Vectors, deques, lists, sets and maps. Unordered ones are written in the order of their keys.
template <detail::Container T>
struct ValueTraits<T> {
    static constexpr bool isInline = false;

    static void transfer(InputStream& in, T& container) {
        if constexpr (isSpan) {
            in.compactNumbers(container, 0);
        } else {
            std::vector<decltype(mutableElement())> elements;
            in.compactList(
                elements, [&](auto& element) { detail::labelledLine(in, "Item", element); }, BlockKind::TextOnly);
            container = T(std::make_move_iterator(elements.begin()), std::make_move_iterator(elements.end()));
            if (container.size() != elements.size()) in.fail("two items have the same key");
        }
    }

    static void transfer(OutputStream& out, const T& container) {
        if constexpr (isSpan) {
            out.compactNumbers(container, NumbersOf<Element>::count == 1 ? 8 : 1);
        } else {
            const auto lines = [&] {
                for (const Element& element : inFileOrder(container)) detail::labelledLine(out, "Item", element);
            };
            out.writeCount(container.size());
            if (!container.empty()) out.block(lines, BlockKind::TextOnly);
        }
    }

    static bool same(const T& left, const T& right) {
        return left.size() == right.size() &&
               std::ranges::equal(inFileOrder(left), inFileOrder(right), detail::isSameValue<Element>);
    }

private:
    using Element = typename T::value_type;
    static constexpr bool isMap = requires { typename T::mapped_type; };
    static constexpr bool isSpan = Numeric<Element> && std::same_as<T, std::vector<Element>>;

    static auto mutableElement() {
        if constexpr (isMap) {
            return std::pair<typename T::key_type, typename T::mapped_type>{};
        } else {
            return Element{};
        }
    }

    static decltype(auto) inFileOrder(const T& container) {
        if constexpr (detail::Unordered<T>) {
            std::vector<std::reference_wrapper<const Element>> sorted(container.begin(), container.end());
            std::ranges::stable_sort(sorted, [](const Element& left, const Element& right) {
                if constexpr (isMap) {
                    return left.first < right.first;
                } else {
                    return left < right;
                }
            });
            return sorted;
        } else {
            return container;
        }
    }
};

template <detail::ListedStruct T>
struct ValueTraits<T> {
    static constexpr bool isInline = false;

    static void transfer(auto& io, auto& value) {
        detail::requireStackForValue();
        const auto lines = [&](const auto&... each) { (transferMember(io, each.first, value.*each.second), ...); };
        io.block([&] { std::apply(lines, members); }, BlockKind::TextOnly);
    }
    static bool same(const T& left, const T& right) {
        const auto areSame = [&](const auto&... each) {
            return (detail::isSameValue(left.*each.second, right.*each.second) && ...);
        };
        return std::apply(areSame, members);
    }

private:
    static constexpr auto members = osgserialMembers(std::type_identity<T>{});

    /// A member that text leaves out keeps its default.
    template <class Stream>
    static void transferMember(Stream& io, const char* name, auto& member) {
        if constexpr (Stream::isReading) {
            if (!io.isBinary() && io.iterator().peekLabel() != name) return;
        }
        detail::labelledLine(io, name, member);
    }
};

}  // namespace osgserial
#pragma GCC visibility pop
