#pragma once

#include <osgserial/core/bytes.h>

#include <charconv>
#include <span>
#include <string_view>

namespace osgserial {

/// Two lower-case digits for each byte. Returns their end.
inline char* encodeHex(ByteView bytes, char* out) {
    constexpr std::string_view digits = "0123456789abcdef";
    for (const std::uint8_t byte : bytes) {
        *out++ = digits[byte >> 4];
        *out++ = digits[byte & 15];
    }
    return out;
}

/// False unless `text` is two digits for each of the bytes.
inline bool decodeHex(std::string_view text, std::span<std::uint8_t> bytes) {
    if (text.size() != 2 * bytes.size()) return false;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* pair = text.data() + 2 * i;
        if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) return false;
    }
    return true;
}

}  // namespace osgserial
