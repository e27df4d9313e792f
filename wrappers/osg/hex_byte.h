#pragma once

// A byte on a line of text. OpenSceneGraph writes `ff` but reads C literals, so both are read and `0xff` is written.

#include <osgserial/core/items.h>

#include <charconv>
#include <cstdint>
#include <string_view>
#include <system_error>

namespace osgserial {

inline void hexByteLine(InputStream& in, std::uint8_t& byte) {
    const std::string_view token = in.iterator().readWord();
    const bool hasPrefix = token.starts_with("0x") || token.starts_with("0X");
    const char* const end = token.data() + token.size();
    const auto [stop, error] = std::from_chars(token.data() + (hasPrefix ? 2 : 0), end, byte, 16);
    if (error != std::errc{} || stop != end) in.fail("expected a hexadecimal byte, from 0 to ff");
}

inline void hexByteLine(OutputStream& out, std::uint8_t byte) { out.line(hex(byte)); }

}  // namespace osgserial
