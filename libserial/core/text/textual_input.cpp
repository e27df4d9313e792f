#include <osgserial/core/number_runs.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/text.h>
#include <osgserial/core/textual_input.h>

#include <algorithm>
#include <cstring>

#include <osgserial/core/base64.h>
#include "white_space.h"

namespace osgserial {
namespace {

// Up to and partway through this version, hex fields had no 0x.
constexpr int lastVersionWithBareHex = 92;

std::optional<std::int32_t> valueOf(std::string_view token, NameTable names) {
    const auto found = std::ranges::find(names, token, &NamedValue::name);
    if (found != names.end()) return found->value;
    const auto number = parseInteger(token, sizeof(std::int32_t));
    return number ? std::optional(static_cast<std::int32_t>(*number)) : std::nullopt;
}

std::string unknownName(std::string_view token, NameTable names) {
    std::vector<std::string> known;
    for (const NamedValue& each : names) known.emplace_back(each.name);
    const std::string nearest = nearestMatch(token, known);
    return inQuotes(token) + " is not a value that this field has a name for; " +
           (nearest.empty() ? "give its number instead" : "did you mean " + nearest + "?");
}

/// The byte that two hexadecimal digits at the start of `text` stand for.
std::optional<char> hexByte(std::string_view text) {
    std::uint8_t byte = 0;
    if (text.size() < 2 || std::from_chars(text.data(), text.data() + 2, byte, 16).ptr != text.data() + 2) return {};
    return static_cast<char>(byte);
}

}  // namespace

bool TextualInputIterator::looksLikeClassName(std::string_view word) {
    return word.find("::") != std::string_view::npos && !word.starts_with('"');
}

void TextualInputIterator::setRun(std::string_view run) {
    cursor_ = tokenStart_ = run.data();
    runEnd_ = run.data() + run.size();
}

bool TextualInputIterator::skipSpaceInRun() {
    cursor_ = white_space::skip(cursor_, runEnd_);
    if (cursor_ == runEnd_) return false;
    tokenStart_ = cursor_;
    return true;
}

void TextualInputIterator::skipToToken(std::string_view expected) {
    while (!skipSpaceInRun()) {
        if (!nextRun()) fail(ErrorCode::Truncated, "the file ends where " + std::string(expected) + " should follow");
    }
}

const char* TextualInputIterator::endOfString(const char* openingQuote) const {
    for (const char* at = openingQuote + 1;;) {
        const auto* quote = static_cast<const char*>(std::memchr(at, '"', static_cast<std::size_t>(runEnd_ - at)));
        if (quote == nullptr) fail(ErrorCode::Truncated, "the string that starts here has no closing quote");
        const char* backslashes = quote;
        while (backslashes[-1] == '\\') --backslashes;
        at = quote + 1;
        if ((quote - backslashes) % 2 == 0) return at;
    }
}

std::string_view TextualInputIterator::peekInRun() {
    if (!skipSpaceInRun()) return {};
    return {cursor_, *cursor_ == '"' ? endOfString(cursor_) : white_space::find(cursor_, runEnd_)};
}

std::string_view TextualInputIterator::takeToken(std::string_view expected) {
    if (!skipSpaceInRun()) skipToToken(expected);
    cursor_ = white_space::find(cursor_, runEnd_);
    return {tokenStart_, cursor_};
}

std::string TextualInputIterator::normalised(std::string_view token) const {
    std::string text;
    for (const char c : token) {
        if (hasCrLf_ && c == '\n' && text.ends_with('\r')) text.pop_back();
        text += c;
    }
    return text;
}

void TextualInputIterator::failOn(std::string_view expected, std::string_view found) const {
    fail(ErrorCode::Malformed, "expected " + std::string(expected) + ", found " + inQuotes(found));
}

Diagnostic TextualInputIterator::wrongCountAt(Position position, std::size_t count, bool isTooHigh) {
    return {
        .message = "the count is " + std::to_string(count) + ", but the list holds " + (isTooHigh ? "fewer" : "more"),
        .position = position};
}

void TextualInputIterator::omit(std::string_view what, Position position) {
    if (!omission_) omission_ = omissionOf(what, position);
}

void TextualInputIterator::warn(std::string message) const {
    if (onWarning_) onWarning_({.message = std::move(message), .position = position()});
}

bool TextualInputIterator::readBool() {
    const std::string_view token = takeToken("TRUE or FALSE");
    if (token != "TRUE" && token != "FALSE") failOn("TRUE or FALSE", token);
    return token == "TRUE";
}

template <class T>
T TextualInputIterator::readAnyNumber() {
    const std::string_view token = takeToken("a number");
    if constexpr (std::is_floating_point_v<T>) {
        if (const auto parsed = parseFloatingPoint<T>(token)) return *parsed;
        cursor_ = tokenStart_;  // For checkCount().
        failOn("a number", token);
    } else {
        if (const auto parsed = parseInteger(token, sizeof(T))) return static_cast<T>(*parsed);
        cursor_ = tokenStart_;
        failOn("a whole number of " + std::to_string(8 * sizeof(T)) + " bits", token);
    }
}

void TextualInputIterator::readNumbers(NumberType type, void* numbers, std::size_t count) {
    withNumberType(type, [&]<class T>(T) {
        T* next = static_cast<T*>(numbers);
        const T* const end = next + count;
        // An array with one odd spelling may have many, and starting threads after each would not pay.
        for (unsigned threads = threads_; next != end; threads = 1) {
            if (!skipSpaceInRun()) skipToToken("a number");
            std::string_view rest(cursor_, runEnd_);
            next += takePlainNumbers(rest, type, next, static_cast<std::size_t>(end - next), threads);
            if (rest.data() != cursor_) tokenStart_ = rest.data() - 1;  // Only its line matters.
            cursor_ = rest.data();
            if (next != end) *next++ = readAnyNumber<T>();
        }
    });
}

std::uint32_t TextualInputIterator::readHex(NumberType type) {
    const std::string_view token = takeToken("a number");
    std::optional<std::uint64_t> value;
    if (version_ <= lastVersionWithBareHex) value = parseInteger("0x" + std::string(token), sizeOf(type));
    if (!value) value = parseInteger(token, sizeOf(type));
    if (!value) failOn("a number such as 0xff", token);
    return static_cast<std::uint32_t>(*value);
}

std::int32_t TextualInputIterator::readEnum(NameTable names) {
    const std::string_view token = takeToken("a name");
    const std::optional<std::int32_t> value = valueOf(token, names);
    if (!value) fail(ErrorCode::Malformed, unknownName(token, names));
    return *value;
}

std::uint32_t TextualInputIterator::readFlags(NameTable names) {
    std::uint32_t bits = 0;
    for (const std::string_view name : split(takeToken("a name"), "|")) {
        const std::optional<std::int32_t> value = valueOf(name, names);
        if (!value && name != "NONE") fail(ErrorCode::Malformed, unknownName(name, names));
        bits |= static_cast<std::uint32_t>(value.value_or(0));
    }
    return bits;
}

std::string_view TextualInputIterator::readWord() {
    std::string_view word = takeToken("a word");
    if (!isOurOwn_ || !word.starts_with("%%")) return word;
    scratch_.clear();
    for (word.remove_prefix(2); !word.empty();) {
        const std::optional<char> byte = word.front() == '%' ? hexByte(word.substr(1)) : std::nullopt;
        scratch_ += byte.value_or(word.front());
        word.remove_prefix(byte ? 3 : 1);
    }
    return scratch_;
}

std::string_view TextualInputIterator::readString() {
    skipToToken("a string");
    if (*cursor_ != '"') return takeToken("a string");
    cursor_ = endOfString(cursor_);
    const std::string_view body(tokenStart_ + 1, cursor_ - 1);
    const auto has = [&](char c) { return body.find(c) != std::string_view::npos; };
    return has('\\') || (hasCrLf_ && has('\r')) ? unescapeString(body) : body;
}

std::string_view TextualInputIterator::unescapeString(std::string_view body) {
    bool hasStrayBackslash = false;
    scratch_.clear();
    for (std::size_t i = 0; i < body.size(); ++i) {
        if (hasCrLf_ && body.substr(i, 2) == "\r\n") continue;
        if (body[i] != '\\') {
            scratch_ += body[i];
            continue;
        }
        ++i;
        const std::optional<char> byte = isOurOwn_ && body[i] == 'x' ? hexByte(body.substr(i + 1)) : std::nullopt;
        scratch_ += byte.value_or(body[i]);
        if (byte) i += 2;
        hasStrayBackslash = hasStrayBackslash || (!byte && body[i] != '\\' && body[i] != '"');
    }
    if (hasStrayBackslash) {
        warn("as in OpenSceneGraph, this string reads as " + inQuotes(scratch_) + "; a backslash is written \\\\");
        omit("the single backslash in this string", position());
    }
    return scratch_;
}

void TextualInputIterator::readBlob(Bytes& bytes) {
    if (!decodeBase64(readString(), bytes)) fail(ErrorCode::Malformed, "the string that starts here is not base64");
}

void TextualInputIterator::readLabel(std::string_view label) {
    // Looking for what is expected is quicker than finding the token's end first.
    const bool fits = skipSpaceInRun() && static_cast<std::size_t>(runEnd_ - cursor_) > label.size();
    if (fits && white_space::contains(cursor_[label.size()]) &&
        (label.size() == 1 ? *cursor_ == label[0] : std::string_view(cursor_, label.size()) == label)) {
        cursor_ += label.size();
    } else if (const std::string_view token = takeToken(label); token != label) {
        failOn(label, token);
    }
}

ContentType TextualInputIterator::contentTypeNamed(std::string_view name) const {
    if (name == "Scene") return ContentType::Scene;
    if (name == "Image") return ContentType::Image;
    if (name == "Object") return ContentType::Object;
    fail(ErrorCode::UnknownFormat,
         "not an OpenSceneGraph file: it holds " + inQuotes(name) + " instead of a Scene, an Image or an Object");
}

int TextualInputIterator::readVersion(std::optional<int> layoutVersion) {
    const auto stated = readAnyNumber<std::int32_t>();
    version_ = layoutVersion.value_or(stated);
    return version_;
}

Domain TextualInputIterator::readDomain() {
    Domain domain{std::string(readWord())};
    domain.version = readAnyNumber<std::int32_t>();
    return domain;
}

void TextualInputIterator::noteLineEnds(std::string_view file) {
    hasCrLf_ = file.substr(0, file.find('\n')).ends_with('\r');
}

}  // namespace osgserial
