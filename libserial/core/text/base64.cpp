#include <osgserial/core/base64.h>

#include <array>

namespace osgserial {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t space = 64;
constexpr std::uint8_t padding = 65;
constexpr std::uint8_t stray = 66;

constexpr auto digitValues = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(stray);
    for (std::uint8_t i = 0; i < 64; ++i) values[static_cast<std::uint8_t>(alphabet[i])] = i;
    for (const char c : std::string_view(" \t\r\n")) values[static_cast<std::uint8_t>(c)] = space;
    values['='] = padding;
    return values;
}();

}  // namespace

char* encodeBase64(ByteView bytes, char* out) {
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::size_t left = bytes.size() - i;
        const std::uint32_t group = std::uint32_t{bytes[i]} << 16 | (left > 1 ? std::uint32_t{bytes[i + 1]} << 8 : 0U) |
                                    (left > 2 ? bytes[i + 2] : 0U);
        *out++ = alphabet[group >> 18];
        *out++ = alphabet[group >> 12 & 63];
        *out++ = left > 1 ? alphabet[group >> 6 & 63] : '=';
        *out++ = left > 2 ? alphabet[group & 63] : '=';
    }
    return out;
}

bool decodeBase64(std::string_view text, Bytes& bytes) {
    std::size_t size = bytes.size();
    bytes.resize(size + text.size() / 4 * 3 + 3);
    std::uint8_t* const out = bytes.data();
    std::uint32_t pending = 0;
    unsigned pendingBits = 0;
    for (const std::uint8_t c : asBytes(text)) {
        const std::uint8_t value = digitValues[c];
        if (value < space) {
            pending = pending << 6 | value;
            pendingBits += 6;
            if (pendingBits < 8) continue;
            pendingBits -= 8;
            out[size++] = static_cast<std::uint8_t>(pending >> pendingBits);
        } else if (value == padding) {
            pendingBits = 0;
        } else if (value == stray) {
            return false;
        }
    }
    bytes.resize(size);
    return true;
}

}  // namespace osgserial
