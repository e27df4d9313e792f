#include "unicode.h"

#include <osgserial/core/error.h>
#include <osgserial/platform/charset.h>

namespace osgserial {
namespace {

using namespace std::string_view_literals;

ByteView fromUtf16(ByteView file, const char* encoding, Bytes& storage) {
    const auto [text, bytesLeft] = convertCharset(asText(file), encoding, "UTF-8");
    if (bytesLeft > 0) {
        throw Error(ErrorCode::Malformed,
                    Diagnostic{.message = "the file starts as UTF-16 text, but this is not UTF-16",
                               .position = {Position::Unit::Byte, file.size() - bytesLeft}});
    }
    storage.assign(text.begin(), text.end());
    return storage;
}

}  // namespace

ByteView withoutUnicodeWrapping(ByteView file, Bytes& storage) {
    const std::string_view start = asText(file).substr(0, 2);
    if (start == "\xFF\xFE"sv || start == "#\0"sv || start == "<\0"sv) file = fromUtf16(file, "UTF-16LE", storage);
    if (start == "\xFE\xFF"sv || start == "\0#"sv || start == "\0<"sv) file = fromUtf16(file, "UTF-16BE", storage);
    return asText(file).starts_with("\xEF\xBB\xBF") ? file.subspan(3) : file;
}

}  // namespace osgserial
