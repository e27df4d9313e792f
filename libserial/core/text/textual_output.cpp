#include <osgserial/core/number_runs.h>
#include <osgserial/core/textual_output.h>

#include <algorithm>
#include <charconv>

#include <osgserial/core/base64.h>
#include "white_space.h"

namespace osgserial {
namespace {

bool isControl(char c) { return static_cast<unsigned char>(c) < ' '; }
bool breaksToken(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool isPlainWord(std::string_view word) {
    return !word.empty() && !word.starts_with("%%") &&
           std::ranges::none_of(word, [](char c) { return breaksToken(c); });
}

std::string hexDigits(char c) {
    constexpr std::string_view digits = "0123456789abcdef";
    const auto byte = static_cast<unsigned char>(c);
    return {digits[byte >> 4], digits[byte & 15]};
}

/// The length of the token that `text` starts with. A quoted string is one token.
std::size_t tokenLength(std::string_view text) {
    if (!text.starts_with('"'))
        return static_cast<std::size_t>(std::ranges::find_if(text, white_space::contains) - text.begin());
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, text.size());
}

}  // namespace

std::string_view TextualOutputIterator::nameOf(ContentType content) {
    return content == ContentType::Scene ? "Scene" : content == ContentType::Image ? "Image" : "Object";
}

void TextualOutputIterator::putValue(std::string_view token) {
    beginValue();
    out_.append(token);
}

void TextualOutputIterator::allowThreads(unsigned threads) {
    threads_ = threads;
    out_.allowThreads(threads);
}

void TextualOutputIterator::writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t perLine) {
    if (count == 0) return;
    beginValue();
    const std::size_t rowLength = perLine == 0 ? count : perLine;
    appendNumberRows(out_, {type, numbers, count, rowLength, rowLength < count ? rowSeparator() : ""}, threads_);
    if (perLine > 0) endLine();
}

void TextualOutputIterator::writeHex(NumberType /*type*/, std::uint32_t value) {
    char token[16] = "0x";
    putValue({token, std::to_chars(token + 2, std::end(token), value, 16).ptr});
}

void TextualOutputIterator::writeEnum(std::int32_t value, NameTable names) {
    const auto found = std::ranges::find(names, value, &NamedValue::value);
    if (found != names.end()) return putName(found->name);
    putName(std::to_string(value));
}

void TextualOutputIterator::writeFlags(std::uint32_t value, NameTable names) {
    const auto exact = std::ranges::find(names, static_cast<std::int32_t>(value), &NamedValue::value);
    if (exact != names.end()) return putName(exact->name);
    if (value == 0) return putName("NONE");

    std::string token;
    std::uint32_t unnamed = value;
    for (const NamedValue& flag : names) {
        const auto bits = static_cast<std::uint32_t>(flag.value);
        if (bits == 0 || (unnamed & bits) != bits) continue;
        token.append(flag.name).push_back('|');
        unnamed &= ~bits;
    }
    if (unnamed == 0) {
        token.pop_back();
    } else {
        token += std::to_string(static_cast<std::int32_t>(unnamed));
    }
    putName(token);
}

std::string TextualOutputIterator::spellWord(std::string_view word) {
    if (isPlainWord(word)) return std::string(word);

    std::string spelling = "%%";
    for (const char c : word) spelling += breaksToken(c) || c == '%' ? '%' + hexDigits(c) : std::string(1, c);
    warn("the name " + inQuotes(word) + " cannot be a word in text; it is kept, but OpenSceneGraph will read it as " +
         inQuotes(spelling));
    return spelling;
}

void TextualOutputIterator::writeWord(std::string_view word) {
    isPlainWord(word) ? putName(word) : putName(spellWord(word));
}

bool TextualOutputIterator::needsEscape(char c) const {
    if (c == '"' || c == '\\') return true;
    return isControl(c) && c != '\t' && c != '\n' && c != '\r' && !holdsControlCharacters();
}

void TextualOutputIterator::writeString(std::string_view text) {
    beginValue();
    appendEscaped("\"");
    for (std::string_view rest = text; !rest.empty();) {
        const auto plain =
            static_cast<std::size_t>(std::ranges::find_if(rest, [&](char c) { return needsEscape(c); }) - rest.begin());
        appendEscaped(rest.substr(0, plain));
        if (plain == rest.size()) break;
        const char c = rest[plain];
        appendEscaped(isControl(c) ? "\\x" + hexDigits(c) : std::string{'\\', c});
        if (isControl(c))
            warn("XML cannot hold control characters; they are kept as \\xHH, which OpenSceneGraph misreads");
        rest.remove_prefix(plain + 1);
    }
    appendEscaped("\"");
}

void TextualOutputIterator::writeBlob(ByteView bytes) {
    constexpr std::size_t bytesPerLine = 54;
    beginValue();
    appendEscaped("\"");
    while (!bytes.empty()) {
        const ByteView row = bytes.first(std::min(bytes.size(), bytesPerLine));
        bytes = bytes.subspan(row.size());
        out_.commit(encodeBase64(row, out_.reserve(base64Length(bytesPerLine))));
        if (!bytes.empty()) out_.append('\n');
    }
    appendEscaped("\"");
}

// Unknown content is lines of tokens. A line starts with a name, unless it starts with a space.
void TextualOutputIterator::writeUnknown(std::string_view content) {
    bool atLineStart = true;
    while (!content.empty()) {
        const bool isSeparator = white_space::contains(content.front());
        const std::string_view token = content.substr(0, isSeparator ? 1 : tokenLength(content));
        content.remove_prefix(token.size());
        if (token == "\n") {
            endLine();
        } else if (token == "{") {
            openBlock(BlockKind::TextOnly);
        } else if (token == "}") {
            closeBlock(BlockKind::TextOnly);
        } else if (!isSeparator && atLineStart) {
            writeLabel(token);
        } else if (!isSeparator) {
            beginValue();
            appendEscaped(token);
        }
        atLineStart = token == "\n";
    }
}

std::vector<std::string> TextualOutputIterator::finish() {
    out_.flush();
    return {warnings_.begin(), warnings_.end()};
}

}  // namespace osgserial
