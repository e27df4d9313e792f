// Keywords and the values that follow them.

#include <osgserial/core/number_runs.h>

#include <cstring>

#include "number_tokens.h"
#include "reader.h"

namespace osgserial::legacy {
namespace {

bool looksLikeNumber(const Token& token) { return token.text.find_first_of("+-.0123456789") == 0; }

/// A line that ends too soon, or goes on with a name in capitals, may be a spelling that we do not know.
bool isDamagedNumber(const Token& token) {
    return token.kind == Token::Kind::Word && !token.startsLine && !token.isInRemark &&
           !('A' <= token.text.front() && token.text.front() <= 'Z');
}

}  // namespace

bool Reader::line(std::string_view key, Values values) {
    if (!takeHead(key, values)) return false;
    if (statedCount_ && !open_.empty()) open_.back().awaitedChildren = *statedCount_;
    return true;
}

bool Reader::block(std::string_view key, Values head, Body statements) {
    if (!takeHead(key, head, Token::Kind::Open)) return false;
    takeStatements(statements, false);
    scanner_.advance();
    return true;
}

bool Reader::numbers(std::string_view key, Values head, const NumberList& list) {
    if (!takeHead(key, head, Token::Kind::Open)) return false;
    takeNumberBlock(list);
    return true;
}

bool Reader::array(std::string_view key, Values head, Ref<Array>& elements) {
    const Scanner start = scanner_;
    if (!takeHead(key, head)) return false;

    Ref<Array> found;
    if (token().is("Use")) {
        found = as<Array>(takeReference(&detail::isInstance<Array>));
    } else {
        std::optional<std::string_view> id;
        if (token().is("UniqueID")) {
            scanner_.advance();
            id = scanner_.take().text;
        }
        const ArrayType* type = findArrayType(token().text);
        if (type != nullptr) scanner_.advance();
        if (type == nullptr && (key == "VertexArray" || key == "NormalArray")) type = findArrayType("Vec3Array");
        if (type != nullptr && takeHead({}, {countOf(0)}, Token::Kind::Open)) {
            found = as<Array>(type->create());
            takeNumberBlock(type->elementsOf(*found));
            if (id) identified_[*id] = {found, true};
        }
    }
    if (!found) {
        scanner_ = start;
        return false;
    }
    elements = std::move(found);
    return true;
}

bool Reader::setAside(std::string_view key, Values values) {
    Scanner words = scanner_;
    if (!takeHead(key, values)) return false;
    std::string statement(words.take().text);
    while (words.token().offset < token().offset) statement.append(" ").append(words.take().text);
    keepAside(*open_.back().object, std::move(statement));
    return true;
}

void Reader::skip(std::string_view key) {
    std::string ignored;
    const std::size_t offset = token().offset;
    if (takeHead(key, {wordOrQuoted(ignored)})) omitAt("the statement " + inQuotes(key), offset);
}

// The values are tried before any is stored, so that a statement of another form changes nothing.
bool Reader::takeHead(std::string_view key, Values values, std::optional<Token::Kind> next) {
    if (!key.empty() && !token().is(key)) return false;
    if (!key.empty() || token().isString() || next) {
        const Scanner start = scanner_;
        const auto takeAll = [&](bool isStored) {
            scanner_ = start;
            statedCount_.reset();
            if (!key.empty()) scanner_.advance();
            return std::ranges::all_of(values, [&](const Value& value) { return takeValue(value, key, isStored); }) &&
                   (!next || token().kind == next);
        };
        if (takeAll(false)) return takeAll(true);
        scanner_ = start;
    }
    return false;
}

bool Reader::takeValue(const Value& value, std::string_view key, bool isStored) {
    std::uint64_t spare = 0;
    switch (value.kind) {
        case Value::Kind::Name: return takeName(value, isStored);
        case Value::Kind::NameOrNumber:
            return takeName(value, isStored) || takeNumber(value.type, value.style, isStored ? value.address : &spare);
        case Value::Kind::Literal: return value.spelling.empty() || scanner_.take().text == value.spelling;
        case Value::Kind::Count:
            if (std::uint32_t count = 0; takeNumber(NumberType::UInt32, value.style, &count)) statedCount_ = count;
            return true;
        case Value::Kind::String:
            if (value.style == Value::Style::Quoted ? token().kind != Token::Kind::Quoted : !token().isString())
                return false;
            if (isStored) *static_cast<std::string*>(value.address) = token().string();
            scanner_.advance();
            return true;
        case Value::Kind::Numbers: break;
    }
    for (std::size_t i = 0; i < value.width; ++i) {
        void* number = static_cast<std::byte*>(value.address) + i * sizeOf(value.type);
        if (takeNumber(value.type, value.style, isStored ? number : &spare)) continue;
        if (value.style == Value::Style::Optional) return true;
        if (value.style == Value::Style::Color && i == 3 && !looksLikeNumber(token())) {
            if (isStored) *static_cast<float*>(number) = 1;
            return true;
        }
        if (!key.empty() && isDamagedNumber(token()))
            fail(std::string(key) + ": expected a number, found " + inQuotes(token().text));
        return false;
    }
    return true;
}

bool Reader::takeName(const Value& value, bool isStored) {
    const auto found = std::ranges::find(value.names, token().text, &NamedValue::name);
    if (found == value.names.end() || !token().isString()) return false;
    if (isStored && value.type == NumberType::UInt8) {
        *static_cast<bool*>(value.address) = found->value != 0;
    } else if (isStored) {
        std::memcpy(value.address, &found->value, sizeof found->value);
    }
    scanner_.advance();
    return true;
}

bool Reader::takeNumber(NumberType type, Value::Style style, void* number) {
    if (token().kind != Token::Kind::Word || !parseNumber(token().text, type, style, number)) return false;
    scanner_.advance();
    return true;
}

std::size_t Reader::takeSomeNumbers(const NumberList& list, std::span<std::byte> room) {
    if (list.style == Value::Style::Plain && !token().isInRemark) {
        std::string_view rest = text_.substr(token().offset);
        if (const std::size_t taken =
                takePlainNumbers(rest, list.type, room.data(), room.size() / sizeOf(list.type), 1)) {
            scanner_.moveTo(text_.size() - rest.size());
            return taken;
        }
    }
    return takeNumber(list.type, list.style, room.data()) ? 1 : 0;
}

void Reader::takeNumberBlock(const NumberList& list) {
    const std::optional<std::uint32_t> statedCount = statedCount_;
    const std::size_t blockOffset = scanner_.take().offset;
    const std::size_t numberSize = sizeOf(list.type);
    std::size_t used = 0;
    while (token().kind != Token::Kind::Close) {
        if (numberBytes_.size() < used + numberSize) numberBytes_.resize(2 * used + numberSize);
        if (const std::size_t taken = takeSomeNumbers(list, std::span(numberBytes_).subspan(used)); taken > 0) {
            used += taken * numberSize;
            continue;
        }
        requireMore(blockOffset);
        // A matrix was once an object.
        if (token().is("DataVariance") || token().is("UniqueID")) {
            scanner_.advance();
        } else if (!token().isInRemark || !token().isString()) {
            fail("expected a number, found " + inQuotes(token().text));
        } else {
            omit("a comment");
        }
        scanner_.advance();
    }

    const std::size_t count = used / numberSize / list.width;
    if (count * list.width * numberSize != used) {
        fail("the list ends within an element: each has " + std::to_string(list.width) + " numbers");
    }
    if (statedCount && *statedCount != count) note("a list is not as long as its count says", blockOffset);
    void* elements = list.resize(list.vector, count);
    if (used > 0) std::memcpy(elements, numberBytes_.data(), used);
    scanner_.advance();
}

}  // namespace osgserial::legacy
