#include "statements.h"

#include <exchange/words.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace osgserial::obj {
namespace {

using exchange::isBlank;
using exchange::trimmed;

/// Microsoft's printf spelled NaN and infinity as `-1.#IND00`, `1.#QNAN0` and `1.#INF00`.
bool startsWithWindowsNan(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return text.starts_with("1.#I") || text.starts_with("1.#Q");
}

template <class Number>
void appendShortest(std::string& text, Number number) {
    char digits[32] = " ";
    text.append(digits, std::to_chars(digits + 1, std::end(digits), number + 0).ptr);
}

}  // namespace

bool StatementReader::next() {
    for (line_ = {}; line_.empty() && !unread_.empty();) line_ = takeLine();
    if (!line_.ends_with('\\') || line_.starts_with('#')) return !line_.empty();
    for (joined_ = line_; joined_.ends_with('\\'); joined_ += takeLine()) joined_.back() = ' ';
    line_ = trimmed(joined_);
    return true;
}

std::string_view StatementReader::takeLine() {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(unread_, [](char each) { return each == '\n' || each == '\r'; }) - unread_.begin());
    const std::string_view line = unread_.substr(0, end);
    unread_.remove_prefix(end);
    for (const char lineEnd : {'\r', '\n'}) {
        if (unread_.starts_with(lineEnd)) unread_.remove_prefix(1);
    }
    ++lineNumber_;
    return trimmed(line);
}

std::string_view StatementReader::firstWord(std::string_view text) {
    const char commentStart = startsWithWindowsNan(text) ? ' ' : '#';
    return {text.begin(), std::ranges::find_if(text, [&](char each) { return isBlank(each) || each == commentStart; })};
}

std::string_view StatementReader::word() {
    const std::string_view first = peek();
    line_ = trimmed(line_.substr(first.size()));
    return first;
}

std::string_view StatementReader::rest() { return std::exchange(line_, {}); }

std::optional<double> StatementReader::optionalNumber() {
    const std::optional<double> number = exchange::numberIn(peek());
    if (!number) return std::nullopt;
    word();
    // Some programs write "nan" for the normal of a triangle that has no area.
    nonFiniteCount_ += std::abs(*number) <= 1e37 ? 0U : 1U;
    return std::isnan(*number) ? 0 : std::clamp(*number, -1e37, 1e37);
}

double StatementReader::number() {
    if (const std::optional<double> found = optionalNumber()) return *found;
    fail("expected a number, found " + (peek().empty() ? "the end of the line" : inQuotes(peek())));
}

void StatementReader::fail(const std::string& message, ErrorCode code) const {
    throw Error(code, Diagnostic{.message = message, .position = {Position::Unit::Line, lineNumber_}});
}

void appendStatement(std::string& text, std::string_view keyword, std::initializer_list<float> numbers) {
    text += keyword;
    for (const float number : numbers) appendShortest(text, number);
    text += '\n';
}

void appendNumber(std::string& text, double number, bool isFloat) {
    // Near zero, the digits beyond those of a float are only the noise of a transform. Far away, a reader that parses
    // doubles needs all those of a float.
    std::abs(number) < (isFloat ? 16384 : 256) ? appendShortest(text, static_cast<float>(number))
                                               : appendShortest(text, number);
}

std::string asOneWord(std::string_view name) {
    std::string word(name);
    std::ranges::replace_if(
        word, [](char each) { return isBlank(each) || each == '#' || each == '\\' || each == '\x7f'; }, '_');
    return word;
}

}  // namespace osgserial::obj
