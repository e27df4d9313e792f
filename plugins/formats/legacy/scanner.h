#pragma once

#include <string>
#include <string_view>

namespace osgserial::legacy {

struct Token {
    enum class Kind { Word, Quoted, Open, Close, End, EndInQuotes };

    Kind kind = Kind::End;
    std::string_view text;  ///< Without its quotes, but with its backslashes.
    std::size_t offset = 0;
    bool startsLine = true;
    /// After `#` or `//` on its line. The format has no comments, so such a token still counts if it makes sense.
    bool isInRemark = false;

    bool is(std::string_view keyword) const { return kind == Kind::Word && text == keyword; }
    bool isString() const { return kind == Kind::Word || kind == Kind::Quoted; }
    /// What a word or a quoted string says.
    std::string string() const;
};

/// A place among the tokens of a file. To look ahead or to go back, copy it.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) { advance(); }

    const Token& token() const { return token_; }
    void advance();
    /// Goes to the first token at or after that offset.
    void moveTo(std::size_t offset) {
        next_ = offset;
        advance();
    }
    Token take() {
        const Token taken = token_;
        advance();
        return taken;
    }
    Token peek() const {
        Scanner ahead = *this;
        ahead.advance();
        return ahead.token_;
    }

private:
    void scanQuoted();

    std::string_view text_;
    std::size_t next_ = 0;
    Token token_;
};

/// Whether it would be read back as one word.
bool isWord(std::string_view text);

/// The text as a quoted string.
std::string withQuotes(std::string_view text);

}  // namespace osgserial::legacy
