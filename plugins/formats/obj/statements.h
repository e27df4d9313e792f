#pragma once

// The lines that OBJ and MTL both consist of.

#include <osgserial/core/error.h>

#include <initializer_list>
#include <optional>
#include <string>

namespace osgserial::obj {

class StatementReader {
public:
    explicit StatementReader(std::string_view text) : unread_(text) {}

    /// Goes to the next line that is not empty, and joins those that a backslash continues. False at the end.
    bool next();

    /// Empty at the end of the line, and at a comment.
    std::string_view word();
    std::string_view peek() const { return StatementReader::firstWord(line_); }
    /// The rest of the line, for a name that may have spaces.
    std::string_view rest();

    double number();
    /// Takes the next word only if it is a number.
    std::optional<double> optionalNumber();
    /// How many numbers so far were NaN or too large for a float. They were given as 0, or as a large one.
    std::size_t nonFiniteCount() const { return nonFiniteCount_; }

    [[noreturn]] void fail(const std::string& message, ErrorCode code = ErrorCode::Malformed) const;

private:
    static std::string_view firstWord(std::string_view text);
    std::string_view takeLine();

    std::string_view unread_;
    std::string_view line_;
    std::string joined_;
    std::uint64_t lineNumber_ = 0;
    std::size_t nonFiniteCount_ = 0;
};

/// With the fewest digits that give the same numbers back.
void appendStatement(std::string& text, std::string_view keyword, std::initializer_list<float> numbers);
void appendNumber(std::string& text, double number, bool isFloat = false);

/// Without anything that would end the word or the line.
std::string asOneWord(std::string_view name);

}  // namespace osgserial::obj
