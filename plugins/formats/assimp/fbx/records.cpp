#include "fbx/records.h"

#include <osgserial/core/error.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial::assimp::fbx {
namespace {

constexpr std::string_view binaryMagic{"Kaydara FBX Binary  \0\x1a\0", 23};

/// That of the three numbers at the start of a record.
std::size_t offsetSizeOf(std::uint32_t version) { return version >= 7500 ? 8 : 4; }

/// Text has these three escapes, and none for `&`.
Value stringOf(std::string_view quoted) {
    if (quoted.find('&') == std::string_view::npos) return {'S', quoted};
    constexpr std::pair<std::string_view, char> escapes[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    std::string text;
    while (!quoted.empty()) {
        const auto* escape =
            std::ranges::find_if(escapes, [&](const auto& each) { return quoted.starts_with(each.first); });
        const bool isEscape = escape != std::end(escapes);
        text += isEscape ? escape->second : quoted.front();
        quoted.remove_prefix(isEscape ? escape->first.size() : 1);
    }
    return text;
}

class Parser {
public:
    Parser(std::string_view bytes, const Limits& limits) : bytes_(bytes), limits_(limits) {}

    File parse() {
        isBinary_ = bytes_.starts_with(binaryMagic.substr(0, 18));
        if (isBinary_) {
            take(binaryMagic.size());
            file_.version = static_cast<std::uint32_t>(takeNumber(4));
            while (addBinaryRecord(file_.root, 1)) {
            }
            file_.footer = bytes_.substr(at_);
        } else {
            if (bytes_.starts_with("\xEF\xBB\xBF")) take(3);
            while (peek() != '\0') addTextRecord(file_.root, 1);
        }
        return std::move(file_);
    }

private:
    [[noreturn]] void fail(ErrorCode code, std::string message) const {
        const Position position = isBinary_ ? Position{Position::Unit::Byte, at_} : LineCounter(bytes_).positionOf(at_);
        throw Error(code, Diagnostic{.message = std::move(message), .position = position});
    }

    [[noreturn]] void failAtEnd() {
        at_ = bytes_.size();
        fail(ErrorCode::Truncated, "the file ends within a record");
    }

    Record& startRecord(Record& parent, std::string_view name, unsigned depth) const {
        if (depth > limits_.maxDepth)
            fail(ErrorCode::LimitExceeded, "records lie too deep, which is the limit \"depth\"");
        return parent.children.emplace_back(Record{std::string(name)});
    }

    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size() - at_) failAtEnd();
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    std::uint64_t takeNumber(std::size_t size) {
        const std::string_view digits = take(size);
        std::uint64_t number = 0;
        for (std::size_t i = size; i-- > 0;) number = number << 8 | static_cast<std::uint8_t>(digits[i]);
        return number;
    }

    Value takeBinaryValue() {
        const char type = take(1).front();
        const auto isAmong = [&](std::string_view types) { return types.find(type) != std::string_view::npos; };
        if (isAmong("SR")) return {type, take(takeNumber(4))};
        if (isAmong("CBYIFLD")) return {type, take(isAmong("CB") ? 1 : type == 'Y' ? 2 : isAmong("IF") ? 4 : 8)};
        if (!isAmong("bcifld")) fail(ErrorCode::Malformed, "a value has a type that FBX does not have");
        const std::size_t start = at_;
        const std::uint64_t count = takeNumber(4);
        if (takeNumber(4) != 0) inflatedBytes_ += count * (isAmong("ld") ? 8 : isAmong("if") ? 4 : 1);
        if (inflatedBytes_ > limits_.maxInflatedBytes)
            fail(ErrorCode::LimitExceeded, "the arrays grow too large, which is the limit \"inflated\"");
        take(takeNumber(4));
        return {type, bytes_.substr(start, at_ - start)};
    }

    /// False at the empty record that ends a list.
    bool addBinaryRecord(Record& parent, unsigned depth) {
        const std::size_t size = offsetSizeOf(file_.version);
        const std::uint64_t end = takeNumber(size);
        const std::uint64_t count = takeNumber(size);
        take(size);
        const std::string_view name = take(takeNumber(1));
        if (end == 0) return false;
        Record& record = startRecord(parent, name, depth);
        for (std::uint64_t i = 0; i < count; ++i) record.values.push_back(takeBinaryValue());
        record.hasBlock = at_ < end;
        while (at_ < end && addBinaryRecord(record, depth + 1)) {
        }
        if (at_ != end) fail(ErrorCode::Malformed, "the record " + inQuotes(name) + " does not have its stated size");
        return true;
    }

    /// Passes over spaces, commas and comments. 0 at the end.
    char peek() {
        for (;; at_ = bytes_.find('\n', at_)) {
            at_ = std::min(bytes_.find_first_not_of(" \t\r\n,", at_), bytes_.size());
            if (at_ == bytes_.size()) return '\0';
            if (bytes_[at_] != ';') return bytes_[at_];
        }
    }

    std::string_view takeUpTo(char end) { return take(bytes_.find(end, at_) - at_); }

    std::string_view nextWord() const { return bytes_.substr(at_, bytes_.find_first_of(" \t\r\n,:;{}\"", at_) - at_); }

    bool isAtName() const { return withoutLeadingSpace(bytes_.substr(at_ + nextWord().size())).starts_with(':'); }

    void addTextRecord(Record& parent, unsigned depth) {
        if (peek() == '\0') failAtEnd();
        if (!isAtName()) fail(ErrorCode::Malformed, "expected the name of an FBX record and a colon");
        Record& record = startRecord(parent, nextWord(), depth);
        takeUpTo(':');
        take(1);
        if (record.name == "a") record.values.emplace_back(Value::word, takeUpTo('}'));
        for (char next = peek(); next != '\0' && next != '{' && next != '}' && !isAtName(); next = peek()) {
            if (next == '"') take(1);
            record.values.push_back(next == '"' ? stringOf(takeUpTo('"'))
                                                : Value(Value::word, take(nextWord().size())));
            if (next == '"') take(1);
        }
        record.hasBlock = peek() == '{';
        if (!record.hasBlock) return;
        take(1);
        while (peek() != '}') addTextRecord(record, depth + 1);
        take(1);
    }

    std::string_view bytes_;
    const Limits& limits_;
    std::size_t at_ = 0;
    bool isBinary_ = false;
    std::uint64_t inflatedBytes_ = 0;
    File file_;
};

void putNumber(std::string& out, std::size_t place, std::uint64_t number, std::size_t size) {
    out.resize(std::max(out.size(), place + size));
    for (std::size_t i = 0; i < size; ++i) out[place + i] = static_cast<char>(number >> 8 * i);
}

void appendBinary(const Record& record, std::size_t offsetSize, std::string& out) {
    const std::size_t start = out.size();
    putNumber(out, start + 3 * offsetSize, record.name.size(), 1);
    out += record.name;
    const std::size_t valuesStart = out.size();
    for (const Value& value : record.values) {
        out += value.type();
        if (value.type() == 'S' || value.type() == 'R') putNumber(out, out.size(), value.stored().size(), 4);
        out += value.stored();
    }
    putNumber(out, start + offsetSize, record.values.size(), offsetSize);
    putNumber(out, start + 2 * offsetSize, out.size() - valuesStart, offsetSize);
    for (const Record& child : record.children) appendBinary(child, offsetSize, out);
    if (record.hasBlock || !record.children.empty()) out.append(3 * offsetSize + 1, '\0');
    putNumber(out, start, out.size(), offsetSize);
}

}  // namespace

File parseFile(ByteView bytes, const Limits& limits) { return Parser(asText(bytes), limits).parse(); }

std::string serialize(const File& file) {
    std::string out(binaryMagic);
    putNumber(out, out.size(), file.version, 4);
    for (const Record& record : file.root.children) appendBinary(record, offsetSizeOf(file.version), out);
    out.append(3 * offsetSizeOf(file.version) + 1, '\0');
    // The footer is a code that goes with the file's identifier, 1 to 16 bytes that align the rest, and that rest.
    constexpr std::size_t codeSize = 16;
    constexpr std::size_t restSize = 144;
    if (file.footer.size() < codeSize + restSize) return out;
    out += file.footer.substr(0, codeSize);
    out.append(16 - out.size() % 16, '\0');
    return out += file.footer.substr(file.footer.size() - restSize);
}

}  // namespace osgserial::assimp::fbx
