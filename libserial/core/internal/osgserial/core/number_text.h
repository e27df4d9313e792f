#pragma once

// Numbers as tokens, exactly and without a locale.

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#pragma GCC visibility push(default)
namespace osgserial {

/// No number that we write is longer.
constexpr std::size_t maxNumberLength = 40;

/// Infinity is `1e999` and NaN starts with `0e999`, the only spellings that OpenSceneGraph reads as such. What follows,
/// `(nan)` or `(nan:0x1234)` with the mantissa's bits, it ignores.
template <class T>
[[gnu::visibility("default")]] char* formatNonFinite(char* out, T value);

/// The shortest token that reads back as the same bits. Returns its end.
template <class T>
char* formatNumber(char* out, T value) {
    if constexpr (std::is_floating_point_v<T>) {
        if (!std::isfinite(value)) return formatNonFinite(out, value);
    }
    return std::to_chars(out, out + maxNumberLength, value).ptr;
}

/// An integer of `bytes` bytes, as two's complement. `0x` means hexadecimal and a leading 0 octal, as in C. A value
/// may be spelled with either sign convention: -1 is 4294967295.
std::optional<std::uint64_t> parseInteger(std::string_view token, std::size_t bytes);

/// Also takes hexadecimal integers, and every C library's spellings of infinity and NaN.
template <class T>
[[gnu::visibility("default")]] std::optional<T> parseFloatingPoint(std::string_view token);

}  // namespace osgserial
#pragma GCC visibility pop
