#pragma once

// Words between white space, as the text of OBJ, STL and PLY has them.

#include <osgserial/core/error.h>

#include <optional>
#include <string_view>

namespace osgserial::exchange {

/// Control characters count too, such as the zeros that pad a file.
inline bool isBlank(char each) { return static_cast<unsigned char>(each) <= ' '; }

std::string_view trimmed(std::string_view text);

/// It may be NaN or infinite. A comma may stand for the decimal point, as programs write it in many countries.
std::optional<double> numberIn(std::string_view word);

class WordReader {
public:
    explicit WordReader(std::string_view text, std::size_t offset = 0) : text_(text), offset_(offset) {}

    /// From this line or a later one. Empty at the end of the file.
    std::string_view word();
    /// What is left of this line, trimmed. The reader stays where it is.
    std::string_view restOfLine() const;
    bool isAtLineEnd() const;
    void skipTo(const char* place) { offset_ = static_cast<std::size_t>(place - text_.data()); }
    std::size_t offset() const { return offset_; }

    /// Names the current line.
    [[noreturn]] void fail(const std::string& message, ErrorCode code = ErrorCode::Malformed) const;

private:
    std::string_view text_;
    std::size_t offset_;
};

[[noreturn]] void failAtByte(std::size_t offset, const std::string& message, ErrorCode code);

}  // namespace osgserial::exchange
