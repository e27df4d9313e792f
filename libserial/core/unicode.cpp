#include "unicode.h"

#include <iconv.h>
#include <osgserial/core/error.h>

#include <memory>
#include <type_traits>

namespace osgserial {
namespace {

using namespace std::string_view_literals;

ByteView fromUtf16(ByteView file, const char* encoding, Bytes& storage) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw Error(ErrorCode::Unsupported, "this system cannot read UTF-16");
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);

    storage.resize(file.size() / 2 * 3);
    char* in = const_cast<char*>(asText(file).data());
    char* out = reinterpret_cast<char*>(storage.data());
    std::size_t inLeft = file.size();
    std::size_t outLeft = storage.size();
    iconv(converter.get(), &in, &inLeft, &out, &outLeft);
    if (inLeft > 0) {
        throw Error(ErrorCode::Malformed,
                    Diagnostic{.message = "the file starts as UTF-16 text, but this is not UTF-16",
                               .position = {Position::Unit::Byte, file.size() - inLeft}});
    }
    return ByteView(storage).first(storage.size() - outLeft);
}

}  // namespace

ByteView withoutUnicodeWrapping(ByteView file, Bytes& storage) {
    const std::string_view start = asText(file).substr(0, 2);
    if (start == "\xFF\xFE"sv || start == "#\0"sv || start == "<\0"sv) file = fromUtf16(file, "UTF-16LE", storage);
    if (start == "\xFE\xFF"sv || start == "\0#"sv || start == "\0<"sv) file = fromUtf16(file, "UTF-16BE", storage);
    return asText(file).starts_with("\xEF\xBB\xBF") ? file.subspan(3) : file;
}

}  // namespace osgserial
