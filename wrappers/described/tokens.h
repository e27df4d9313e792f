#pragma once

#include <osgserial/core/error.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace osgserial::described {

/// A word, a brace, or a quoted string with its quotes.
struct Token {
    std::string_view text;
    std::size_t line = 0;
};

Diagnostic atLine(std::size_t line, std::string message, std::string file = {});
/// The caller that knows the file adds its name.
[[noreturn]] void failAt(std::size_t line, std::string message);

/// The tokens of one statement, taken from the front.
class Statement {
public:
    explicit Statement(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

    bool atEnd() const { return next_ == tokens_.size(); }
    /// Of the next token, or at the end, of the last.
    std::size_t line() const;
    std::string_view peek() const { return atEnd() ? std::string_view() : tokens_[next_].text; }

    /// `expected` is for the message if there is none.
    std::string_view take(std::string_view expected);
    std::string_view takeWord(std::string_view expected);
    /// Decimal, or hexadecimal with `0x`.
    std::int64_t takeInteger(std::string_view expected, std::int64_t lowest, std::int64_t highest);
    int takeVersion();
    /// All that is left, with one space between tokens.
    std::string takeRest(std::string_view expected);
    bool takeIf(std::string_view token);
    void expect(std::string_view token);
    void expectEnd() const;

    /// The text, comments included, from a token that peek() gave up to the last one taken.
    std::string_view textFrom(std::string_view first) const;
    [[noreturn]] void failOnNext(std::string_view expected) const;

private:
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
};

/// A statement ends at the first line end outside braces and quotes. `text` must outlive the result.
std::vector<Statement> statementsOf(std::string_view text, std::size_t firstLine = 1);

}  // namespace osgserial::described
