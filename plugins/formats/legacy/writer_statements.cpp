// Keywords and the values that follow them.

#include <cstring>

#include "number_tokens.h"
#include "scanner.h"
#include "writer.h"

namespace osgserial::legacy {
namespace {

/// Empty if the value has none.
std::string_view nameOf(const Value& value) {
    std::int32_t number = 0;
    if (value.type == NumberType::UInt8) {
        number = *static_cast<const bool*>(value.address) ? 1 : 0;
    } else {
        std::memcpy(&number, value.address, sizeof number);
    }
    const auto found = std::ranges::find(value.names, number, &NamedValue::value);
    return found == value.names.end() ? std::string_view() : found->name;
}

}  // namespace

bool Writer::line(std::string_view key, Values values) {
    if (!writeHead(key, values)) return false;
    endLine();
    return true;
}

bool Writer::block(std::string_view key, Values head, Body statements) {
    if (!writeHead(key, head)) return false;
    writeBlock(statements);
    return true;
}

bool Writer::numbers(std::string_view key, Values head, const NumberList& list) {
    markHeld(list.vector);
    if (!writeHead(key, head)) return false;
    writeNumberBlock(list);
    return true;
}

bool Writer::array(std::string_view key, Values head, Ref<Array>& elements) {
    holds(elements);
    if (!elements) return false;
    const ArrayType* type = findArrayType(*elements);
    if (type == nullptr || elements->provenance.standsFor) {
        losses_.addClassOf(*elements, registry_);
        return false;
    }
    if (!elements->name.empty() || elements->userDataContainer) losses_.add(*elements, "names and user data of arrays");

    if (!writeHead(key, head)) return false;
    if (const auto id = ids_.find(elements.get()); id != ids_.end()) {
        writeWord("Use " + id->second);
        endLine();
        return true;
    }
    if (const std::string id = assignId(elements, type->name); !id.empty()) writeWord("UniqueID " + id);
    const NumberList list = type->elementsOf(*elements);
    writeWord(type->name);
    writeValue(countOf(list.size));
    writeNumberBlock(list);
    return true;
}

bool Writer::imageFile(std::string_view key, Values head, Ref<Image>& image) {
    holds(image);
    if (!image) return false;
    const std::string& name = fileNameOf(image);
    if (name.empty() && image->data.empty()) losses_.add(*image, "images with neither pixels nor a file");
    if (!image->name.empty() || image->userDataContainer) losses_.add(*image, "names and user data of images");
    if (name.empty() || !writeHead(key, head)) return false;
    writeWord(withQuotes(name));
    endLine();
    return true;
}

bool Writer::writeHead(std::string_view key, Values values) {
    writeWord(key);
    for (const Value& value : values) markHeld(value.address);
    if (std::ranges::all_of(values, [&](const Value& value) { return writeValue(value); })) return true;
    line_.clear();
    lose("values without a name for " + std::string(key.empty() ? "a mode" : key));
    return false;
}

bool Writer::writeValue(const Value& value) {
    switch (value.kind) {
        case Value::Kind::Literal: writeWord(value.spelling); return true;
        case Value::Kind::Count: writeWord(std::to_string(value.width)); return true;
        case Value::Kind::String: {
            const auto& text = *static_cast<const std::string*>(value.address);
            const bool wantsWord = value.style == Value::Style::Plain;
            if (wantsWord && !isWord(text)) losses_.add("names that OpenSceneGraph reads only as one word", 1, text);
            writeWord(wantsWord && isWord(text) ? text : withQuotes(text));
            return true;
        }
        case Value::Kind::Name:
        case Value::Kind::NameOrNumber:
            if (const std::string_view name = nameOf(value); !name.empty()) {
                writeWord(value.style == Value::Style::Quoted ? withQuotes(name) : std::string(name));
                return true;
            }
            if (value.kind == Value::Kind::Name) return false;
            break;
        case Value::Kind::Numbers:
            if (value.style == Value::Style::Optional && *static_cast<const std::int32_t*>(value.address) == 0)
                return true;
            break;
    }
    writeNumbers(value.type, value.style, value.address, value.width);
    return true;
}

void Writer::writeNumbers(NumberType type, Value::Style style, const void* first, std::size_t count) {
    if (style == Value::Style::Single && exceedsSinglePrecision(first, count))
        lose("values that are read back in single precision");
    for (std::size_t i = 0; i < count; ++i) {
        if (!line_.empty()) line_ += ' ';
        appendNumber(line_, type, style, static_cast<const std::byte*>(first) + i * sizeOf(type));
    }
}

void Writer::writeWord(std::string_view word) {
    if (!line_.empty() && !word.empty()) line_ += ' ';
    line_ += word;
}

void Writer::writeBlock(Body statements) {
    writeWord("{");
    endLine();
    ++level_;
    statements();
    --level_;
    writeWord("}");
    endLine();
}

void Writer::writeNumberBlock(const NumberList& list) {
    constexpr std::size_t scalarsPerLine = 12;
    const std::size_t perLine = list.width == 1 ? scalarsPerLine : list.width;
    const std::size_t total = list.size * list.width;
    writeBlock([&] {
        for (std::size_t i = 0; i < total; i += perLine) {
            const void* first = static_cast<const std::byte*>(list.data) + i * sizeOf(list.type);
            writeNumbers(list.type, list.style, first, std::min(perLine, total - i));
            endLine();
        }
    });
}

void Writer::endLine() {
    out_.appendSpaces(2 * level_);
    line_ += '\n';
    out_.append(line_);
    line_.clear();
}

}  // namespace osgserial::legacy
