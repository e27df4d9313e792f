#include <osgserial/core/document.h>
#include <osgserial/core/name_encoding.h>
#include <osgserial/core/sources.h>
#include <osgserial/platform/charset.h>

#include <algorithm>
#include <mutex>

namespace osgserial {
namespace {

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char each) { return static_cast<unsigned char>(each) < 0x80; });
}

std::optional<std::string> transcoded(std::string_view text, const std::string& from, const std::string& to) {
    if (isAscii(text)) return std::string(text);
    ConvertedText converted = convertCharset(text, from, to);
    return converted.bytesLeft == 0 ? std::optional(std::move(converted.text)) : std::nullopt;
}

}  // namespace

struct NameEncoding::Listener {
    std::function<void(const Warning&)> onWarning;
    std::once_flag once;
};

NameEncoding::NameEncoding(std::string charset, std::function<void(const Warning&)> onWarning)
    : charset_(std::move(charset)), listener_(std::make_shared<Listener>()) {
    if (!charset_.empty()) convertCharset({}, charset_, "UTF-8");
    listener_->onWarning = std::move(onWarning);
}

NameEncoding NameEncoding::orReportingTo(std::function<void(const Warning&)> onWarning) const {
    return listener_ && listener_->onWarning ? *this : NameEncoding(charset_, std::move(onWarning));
}

std::optional<std::string> NameEncoding::toUtf8(std::string_view name) const {
    return transcoded(name, charset_.empty() ? "UTF-8" : charset_, "UTF-8");
}

std::string NameEncoding::shown(std::string_view name) const {
    if (std::optional<std::string> text = toUtf8(name)) return std::move(*text);

    // Byte by byte, since a few of them may be UTF-8 by chance.
    std::string escaped;
    for (const char& byte : name) escaped += printable({&byte, 1});
    if (listener_ && listener_->onWarning) {
        std::call_once(listener_->once, listener_->onWarning,
                       Warning{"the name " + inQuotes(escaped) + " is not " + (charset_.empty() ? "UTF-8" : charset_) +
                               "; say how names are spelled with --names, such as gbk, cp932 or cp1252"});
    }
    return escaped;
}

std::string NameEncoding::shownAsFileName(std::string_view name) const {
    if (std::optional<std::string> text = toUtf8(name)) return std::move(*text);
    std::string escaped = shown(name.substr(name.find_last_of("/\\") + 1));
    std::erase(escaped, '\\');
    return escaped;
}

std::string NameEncoding::spelled(std::string_view text) const {
    return charset_.empty() ? std::string(text) : transcoded(text, "UTF-8", charset_).value_or(std::string(text));
}

NameEncoding namesOf(const Document& document) { return document.sources ? document.sources->names() : NameEncoding(); }

}  // namespace osgserial
