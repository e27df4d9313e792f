#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial::comparison {

/// One for each of the two documents.
template <class T>
using Both = std::array<T, 2>;

constexpr std::size_t leftSide = 0;
constexpr std::size_t rightSide = 1;
constexpr Both<std::size_t> bothSides{leftSide, rightSide};

constexpr std::size_t opposite(std::size_t side) { return 1 - side; }

constexpr std::size_t noIndex = std::numeric_limits<std::size_t>::max();

/// Hashes only choose what is compared with what, so a collision can lengthen a report but never hide a difference.
using Hash = std::uint64_t;

inline Hash hashOf(std::string_view bytes) { return std::hash<std::string_view>{}(bytes); }

constexpr Hash combine(Hash first, Hash second) {
    const Hash mixed = (first * 0x9E3779B97F4A7C15 + second + 1) * 0xD6E8FEB86659FD93;
    return mixed ^ (mixed >> 32);
}

}  // namespace osgserial::comparison
#pragma GCC visibility pop
