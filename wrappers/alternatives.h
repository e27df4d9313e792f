#pragma once

// Items that say which alternative of a std::variant comes next. Reading one switches the variant to that alternative,
// so that a layout can go on to visit it in either direction.

#include <osgserial/core/items.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace osgserial {
namespace detail {

template <std::size_t candidate = 0, class Variant>
void selectAlternative(Variant& variant, std::size_t index) {
    if (index == candidate) {
        variant.template emplace<candidate>();
    } else if constexpr (candidate + 1 < std::variant_size_v<Variant>) {
        selectAlternative<candidate + 1>(variant, index);
    }
}

template <class Variant>
struct AlternativeIndexItem {
    Variant& variant;

    void readFrom(InputStream& in) const {
        constexpr std::size_t count = std::variant_size_v<Variant>;
        std::uint32_t index = 0;
        in.items(index);
        if (index >= count)
            in.fail("expected a type below " + std::to_string(count) + ", found " + std::to_string(index));
        selectAlternative(variant, index);
    }
    void writeTo(OutputStream& out) const { out.items(static_cast<std::uint32_t>(variant.index())); }
};

template <class Variant>
struct AlternativeWordItem {
    Variant& variant;
    std::string_view first;
    std::string_view second;

    void readFrom(InputStream& in) const {
        const std::string_view found = in.iterator().readWord();
        if (found != first && found != second) in.fail("expected " + std::string(first) + " or " + std::string(second));
        selectAlternative(variant, found == first ? 0 : 1);
    }
    void writeTo(OutputStream& out) const { out.iterator().writeWord(variant.index() == 0 ? first : second); }
};

}  // namespace detail

/// The alternative's position in the variant, in 32 bits.
template <class Variant>
detail::AlternativeIndexItem<Variant> alternativeIndex(Variant& variant) {
    return {variant};
}

/// One of two words, for a variant of two alternatives. Unlike a label or an enum's name, it is a string in binary too.
template <class Variant>
detail::AlternativeWordItem<Variant> alternativeWord(Variant& variant, std::string_view first,
                                                     std::string_view second) {
    static_assert(std::variant_size_v<Variant> == 2);
    return {variant, first, second};
}

}  // namespace osgserial
