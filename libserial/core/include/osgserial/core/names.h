#pragma once

#include <osgserial/core/versions.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

struct NamedValue {
    std::string_view name;
    std::int32_t value = 0;
};

/// How text spells the values of an enum or the bits of a mask. Of two names for one value, the first is written.
using NameTable = std::span<const NamedValue>;

/// A NameTable that fits values of type T only.
template <class T, std::size_t Count>
struct Names : std::array<NamedValue, Count> {
    using Value = T;
};

template <class T>
struct NameOf {
    std::string_view name;
    T value;
};

/// `constexpr auto faces = names<Face>({{"FRONT", Face::Front}, {"BACK", Face::Back}});`
template <class T, std::size_t Count>
constexpr Names<T, Count> names(const NameOf<T> (&entries)[Count]) {
    static_assert(sizeof(T) == sizeof(std::int32_t), "enums and bit flags take 32 bits in a file");
    Names<T, Count> table{};
    for (std::size_t i = 0; i < Count; ++i) table[i] = {entries[i].name, static_cast<std::int32_t>(entries[i].value)};
    return table;
}

/// The names of GlEnum that the release with this file version knows.
NameTable glNames(int fileVersion = newestFileVersion);

}  // namespace osgserial
#pragma GCC visibility pop
