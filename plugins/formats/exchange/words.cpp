#include <exchange/words.h>
#include <fast_float/fast_float.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/number_text.h>

namespace osgserial::exchange {
namespace {

bool endsLine(char each) { return each == '\n' || each == '\r'; }

}  // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<double> numberIn(std::string_view word) {
    double usual = 0;
    const auto parsed = fast_float::from_chars(word.data(), word.data() + word.size(), usual);
    if (parsed.ec == std::errc() && parsed.ptr == word.data() + word.size()) return usual;
    if (const std::optional<double> number = parseFloatingPoint<double>(word)) return number;
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    std::string withPoint(word);
    withPoint[comma] = '.';
    return parseFloatingPoint<double>(withPoint);
}

std::string_view WordReader::word() {
    std::size_t start = offset_;
    while (start < text_.size() && isBlank(text_[start])) ++start;
    std::size_t end = start;
    while (end < text_.size() && !isBlank(text_[end])) ++end;
    offset_ = end;
    return text_.substr(start, end - start);
}

std::string_view WordReader::restOfLine() const {
    std::size_t end = offset_;
    while (end < text_.size() && !endsLine(text_[end])) ++end;
    return trimmed(text_.substr(offset_, end - offset_));
}

bool WordReader::isAtLineEnd() const {
    std::size_t at = offset_;
    while (at < text_.size() && isBlank(text_[at]) && !endsLine(text_[at])) ++at;
    return at == text_.size() || endsLine(text_[at]);
}

void WordReader::fail(const std::string& message, ErrorCode code) const {
    throw Error(code, Diagnostic{.message = message, .position = LineCounter(text_).positionOf(offset_)});
}

void failAtByte(std::size_t offset, const std::string& message, ErrorCode code) {
    throw Error(code, Diagnostic{.message = message, .position = {Position::Unit::Byte, offset}});
}

}  // namespace osgserial::exchange
