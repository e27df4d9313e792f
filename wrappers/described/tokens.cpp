#include "tokens.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

namespace osgserial::described {
namespace {

/// The length of the token that `text` starts with.
std::size_t tokenLength(std::string_view text, std::size_t line) {
    if (text.starts_with('{') || text.starts_with('}')) return 1;
    if (!text.starts_with('"')) return std::min(text.find_first_of(" \t\r\n{}"), text.size());
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
    if (at >= text.size()) failAt(line, "this quote is never closed");
    return at + 1;
}

}  // namespace

Diagnostic atLine(std::size_t line, std::string message, std::string file) {
    return {std::move(message), std::move(file), {line > 0 ? Position::Unit::Line : Position::Unit::None, line}};
}

void failAt(std::size_t line, std::string message) {
    throw Error(ErrorCode::Malformed, atLine(line, std::move(message)));
}

std::size_t Statement::line() const { return tokens_[std::min(next_, tokens_.size() - 1)].line; }

std::string_view Statement::take(std::string_view expected) {
    if (atEnd()) failOnNext(expected);
    return tokens_[next_++].text;
}

std::string_view Statement::takeWord(std::string_view expected) {
    if (peek().find_first_of("{}\"=") == 0) failOnNext(expected);
    return take(expected);
}

std::int64_t Statement::takeInteger(std::string_view expected, std::int64_t lowest, std::int64_t highest) {
    const bool isHex = peek().starts_with("0x");
    const std::string_view digits = peek().substr(isHex ? 2 : 0);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, isHex ? 16 : 10);
    if (error != std::errc{} || end != digits.data() + digits.size() || value < lowest || value > highest)
        failOnNext(expected);
    ++next_;
    return value;
}

int Statement::takeVersion() { return static_cast<int>(takeInteger("a version", 0, std::numeric_limits<int>::max())); }

std::string Statement::takeRest(std::string_view expected) {
    std::string rest(take(expected));
    while (!atEnd()) rest.append(" ").append(take(expected));
    return rest;
}

bool Statement::takeIf(std::string_view token) {
    if (peek() != token) return false;
    ++next_;
    return true;
}

void Statement::expect(std::string_view token) {
    if (!takeIf(token)) failOnNext(token);
}

void Statement::expectEnd() const {
    if (!atEnd()) failOnNext("the end of the line");
}

std::string_view Statement::textFrom(std::string_view first) const {
    const std::string_view last = tokens_[next_ - 1].text;
    return {first.data(), last.data() + last.size()};
}

void Statement::failOnNext(std::string_view expected) const {
    failAt(line(),
           "expected " + std::string(expected) + ", found " + (atEnd() ? "the end of the line" : inQuotes(peek())));
}

std::vector<Statement> statementsOf(std::string_view text, std::size_t firstLine) {
    std::vector<Statement> statements;
    std::vector<Token> tokens;
    std::vector<std::size_t> openBraces;
    const auto endStatement = [&] {
        if (!tokens.empty() && openBraces.empty()) statements.emplace_back(std::exchange(tokens, {}));
    };
    for (std::size_t line = firstLine; !text.empty();) {
        std::size_t length = 1;
        if (text.starts_with('\n')) {
            endStatement();
        } else if (text.starts_with('#')) {
            length = std::min(text.find('\n'), text.size());
        } else if (text.substr(0, 1).find_first_of(" \t\r") != 0) {
            length = tokenLength(text, line);
            tokens.push_back({text.substr(0, length), line});
            if (text.starts_with('{')) openBraces.push_back(line);
            if (text.starts_with('}')) {
                if (openBraces.empty()) failAt(line, "this } closes nothing");
                openBraces.pop_back();
            }
        }
        line += static_cast<std::size_t>(std::ranges::count(text.substr(0, length), '\n'));
        text.remove_prefix(length);
    }
    if (!openBraces.empty()) failAt(openBraces.back(), "this { is never closed");
    endStatement();
    return statements;
}

}  // namespace osgserial::described
