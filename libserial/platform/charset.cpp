#include <osgserial/platform/charset.h>

#include <iconv.h>
#include <osgserial/core/error.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace osgserial {

std::size_t utf8SequenceLength(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    if (lead < 0x80) return 1;
    const std::size_t length = lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF8 ? 4 : 0;
    if (length == 0 || length > text.size()) return 0;

    std::uint32_t code = lead & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1)) {
        if ((c & 0xC0) != 0x80) return 0;
        code = code << 6 | static_cast<std::uint32_t>(c & 0x3F);
    }
    constexpr std::uint32_t shortest[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool isCharacter = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF;
    return isCharacter && code >= shortest[length] ? length : 0;
}

ConvertedText convertCharset(std::string_view text, const std::string& from, const std::string& to) {
    iconv_t opened = ::iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw Error(ErrorCode::Unsupported,
                    "this system cannot convert text from " + inQuotes(from) + " to " + inQuotes(to));
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, ::iconv_close);

    ConvertedText result{{}, text.size()};
    const auto convertUntilFull = [&](char** in) {
        std::array<char, 4096> buffer;
        char* out = buffer.data();
        std::size_t room = buffer.size();
        const bool isFull = ::iconv(opened, in, &result.bytesLeft, &out, &room) == SIZE_MAX && errno == E2BIG;
        result.text.append(buffer.data(), out);
        return isFull;
    };
    for (char* in = const_cast<char*>(text.data()); convertUntilFull(&in);) {
    }
    convertUntilFull(nullptr);  // Some character sets hold back a letter, or end with a shift.
    return result;
}

}  // namespace osgserial
