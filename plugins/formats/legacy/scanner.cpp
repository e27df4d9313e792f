#include "scanner.h"

#include <algorithm>

namespace osgserial::legacy {
namespace {

bool isBlank(char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }
bool endsWord(char letter) { return letter <= '"' ? isBlank(letter) || letter == '"' : letter == '{' || letter == '}'; }
bool isEscaped(char letter) { return letter == '"' || letter == '\\'; }

}  // namespace

std::string Token::string() const {
    if (kind != Kind::Quoted) return std::string(text);
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size() && (isEscaped(text[i + 1]) || text[i + 1] == '\'')) ++i;
        plain += text[i];
    }
    return plain;
}

void Scanner::advance() {
    token_.startsLine = next_ == 0;
    for (; next_ < text_.size() && isBlank(text_[next_]); ++next_) {
        if (text_[next_] == '\n' || text_[next_] == '\r') token_.startsLine = true;
    }
    if (token_.startsLine) token_.isInRemark = false;
    const std::size_t start = token_.offset = next_;
    if (start == text_.size()) {
        token_.kind = Token::Kind::End;
        token_.text = {};
        return;
    }

    const char first = text_[next_++];
    if (first == '"' || (first == '\'' && !token_.isInRemark)) return scanQuoted();
    token_.kind = first == '{' ? Token::Kind::Open : first == '}' ? Token::Kind::Close : Token::Kind::Word;
    if (token_.kind == Token::Kind::Word) {
        while (next_ < text_.size() && !endsWord(text_[next_])) ++next_;
    }
    token_.text = {text_.data() + start, next_ - start};
    if (first == '#' || (first == '/' && token_.text.starts_with("//"))) token_.isInRemark = true;
}

void Scanner::scanQuoted() {
    const char quote = text_[token_.offset];
    const std::size_t start = next_;
    while (next_ < text_.size() && text_[next_] != quote) next_ += text_[next_] == '\\' ? 2U : 1U;
    token_.kind = next_ < text_.size() ? Token::Kind::Quoted : Token::Kind::EndInQuotes;
    token_.text = text_.substr(start, next_ - start);
    next_ = std::min(next_ + 1, text_.size());
}

bool isWord(std::string_view text) {
    return !text.empty() && std::ranges::none_of(text, [](char letter) { return endsWord(letter) || letter == '\''; });
}

std::string withQuotes(std::string_view text) {
    std::string spelled = "\"";
    for (const char letter : text) {
        if (isEscaped(letter)) spelled += '\\';
        spelled += letter;
    }
    return spelled + '"';
}

}  // namespace osgserial::legacy
