#pragma once

// A fast path for short numbers without an exponent, which is nearly all of them. Their digits move eight at a time, in
// one 64-bit word, so that a number's length causes no branch. Each function gives exactly what its general counterpart
// would.

#include <dragonbox/dragonbox.h>
#include <osgserial/core/number_text.h>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>

namespace osgserial::plain_decimals {

/// The functions below may touch this many bytes, whatever the number's length.
constexpr std::ptrdiff_t reach = 32;
static_assert(reach <= maxNumberLength);

constexpr std::uint64_t eachByte = 0x0101010101010101;
constexpr std::uint32_t nineDigits = 100'000'000;
constexpr auto powersOfTen = [] {
    std::array<std::uint64_t, 20> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
    return powers;
}();

/// Puts the first character in the lowest byte, or back.
inline std::uint64_t littleEndian(std::uint64_t word) {
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

/// Appends up to eight digits to `value`, and returns how many there were.
inline unsigned takeDigits(const char*& at, std::uint64_t& value) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    word = littleEndian(word) ^ '0' * eachByte;
    const std::uint64_t others = (word | (word + (0x80 - 10) * eachByte)) & 0x80 * eachByte;
    const auto count = static_cast<unsigned>(std::countr_zero(others)) / 8;
    word = word << (32 - 4 * count) << (32 - 4 * count);
    // Neighbours join into numbers of two digits, of four, and of eight.
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    word = (word * 10'000 + (word >> 32)) & 0xFFFFFFFF;
    value = value * powersOfTen[count] + word;
    at += count;
    return count;
}

/// These return the end of what they took, or `first`. The number is whole only if white space follows.
template <std::integral T>
const char* parse(const char* first, T& value) {
    const char* at = first;
    std::uint64_t digits = 0;
    const bool isOctal = takeDigits(at, digits) > 1 && *first == '0';
    value = static_cast<T>(digits);
    return isOctal || digits > std::uint64_t{std::numeric_limits<T>::max()} ? first : at;
}

template <std::floating_point T>
const char* parse(const char* first, T& value) {
    const bool isNegative = *first == '-';
    const char* at = first + isNegative;
    std::uint64_t digits = 0;
    const unsigned wholeDigits = takeDigits(at, digits);
    unsigned places = 0;
    if (*at == '.') {
        places = takeDigits(++at, digits);
        if (places == 8) places += takeDigits(at, digits);
    }
    if (wholeDigits == 0 || wholeDigits + places > std::numeric_limits<double>::digits10) return first;

    // Both operands are exact, so the quotient is the nearest double.
    const auto exactly = [](std::uint64_t number) { return static_cast<double>(static_cast<std::int64_t>(number)); };
    const auto bits = std::bit_cast<std::uint64_t>(exactly(digits) / exactly(powersOfTen[places]));
    // Rounding that double to a float is wrong only if it lies halfway between two floats.
    constexpr std::uint64_t halfFloatStep = 1 << 28;
    if (std::same_as<T, float> && bits % (2 * halfFloatStep) == halfFloatStep) return first;
    value = static_cast<T>(std::bit_cast<double>(bits | std::uint64_t{isNegative} << 63));
    return at;
}

/// A byte for each digit of a number below `nineDigits`, leading zeros included.
inline std::uint64_t spreadDigits(std::uint64_t number) {
    std::uint64_t word = number / 10'000 | number % 10'000 << 32;
    const std::uint64_t hundreds = word * 10'486 >> 20 & 0x0000007F0000007F;
    word = hundreds | (word - 100 * hundreds) << 16;
    const std::uint64_t tens = word * 103 >> 10 & 0x000F000F000F000F;
    return tens | (word - 10 * tens) << 8;
}

inline char* putLastDigits(char* out, std::uint64_t spread, unsigned count) {
    const std::uint64_t word = littleEndian((spread | '0' * eachByte) >> 8 * (8 - count));
    std::memcpy(out, &word, sizeof word);
    return out + count;
}

inline char* putWhole(char* out, std::uint32_t number) {
    *out = static_cast<char>('0' + number);
    if (number < 10) return out + 1;
    const std::uint64_t spread = spreadDigits(number);
    constexpr std::uint64_t lastDigit = std::uint64_t{1} << 56;
    return putLastDigits(out, spread, 8 - static_cast<unsigned>(std::countr_zero(spread | lastDigit)) / 8);
}

inline char* putPlaces(char* out, std::uint64_t number, unsigned places) {
    if (places <= 8) return putLastDigits(out, spreadDigits(number), places);
    return putLastDigits(putPlaces(out, number / nineDigits, places - 8), spreadDigits(number % nineDigits), 8);
}

/// These give the token of formatNumber(), and return its end.
template <std::integral T>
char* format(char* out, T value) {
    const bool isShort = static_cast<std::uint64_t>(value) < nineDigits;
    return isShort ? putWhole(out, static_cast<std::uint32_t>(value)) : formatNumber(out, value);
}

template <std::floating_point T>
char* format(char* out, T value) {
    const T magnitude = std::abs(value);
    const bool mayBeShorterWithExponent = !(magnitude < T{1e5}) || (magnitude < static_cast<T>(1e-3) && value != 0);
    if (mayBeShorterWithExponent) return formatNumber(out, value);
    *out = '-';
    const auto whole = static_cast<std::uint32_t>(magnitude);
    out = putWhole(out + std::signbit(value), whole);
    if (static_cast<T>(whole) == magnitude) return out;

    const auto shortest = jkj::dragonbox::to_decimal(magnitude, jkj::dragonbox::policy::sign::ignore);
    const auto places = static_cast<unsigned>(-shortest.exponent);
    *out = '.';
    return putPlaces(out + 1, shortest.significand - whole * powersOfTen[places], places);
}

}  // namespace osgserial::plain_decimals
