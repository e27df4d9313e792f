#include "field_text.h"

#include <osgserial/core/input_stream.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/single_line_output.h>
#include <osgserial/core/text.h>
#include <osgserial/core/textual_input.h>
#include <osgserial/scene/array.h>

#include <algorithm>
#include <utility>

namespace osgserial::edit {
namespace {

[[noreturn]] void failOnValue(std::string message) { throw Error(ErrorCode::Malformed, std::move(message)); }

/// With the labels and braces, so that it can be read again.
class LineOutput final : public SingleLineOutput {
public:
    explicit LineOutput(ByteSink& sink) : SingleLineOutput(sink) {}

    void writeLabel(std::string_view label) override { putName(label); }
    void openBlock(BlockKind /*kind*/) override { put("{"); }
    void closeBlock(BlockKind /*kind*/) override { put("}"); }

private:
    std::string_view rowSeparator() override { return " "; }
    void putName(std::string_view name) override {
        name == "{" || name == "}" || name.starts_with('"') ? writeString(name) : put(name);
    }
};

/// Reads what LineOutput wrote, or what someone typed: a word may be quoted.
class LineInput final : public TextualInputIterator {
public:
    LineInput(const Registry& registry, std::string_view text)
        : TextualInputIterator(
              {.registry = registry, .onWarning = [](const Warning& warning) { failOnValue(warning.message); }}),
          size_(text.size()) {
        // The header of a file of ours, so that 10 is no hex number and \xHH is a byte.
        noteGenerator("osgserial");
        setRun("0");
        readVersion(defaultFileVersion);
        setRun(text);
    }

    /// Empty at the end.
    std::string_view take() {
        const std::string_view token = peekInRun();
        cursor_ += token.size();
        return token;
    }

    std::string dialect() const override { return {}; }
    Position position() const override { return {}; }
    // With room to spare, so that a short list is told what its count is.
    std::size_t roomFor(NumberType /*type*/) const override { return size_ + 4096; }
    std::string_view readWord() override { return atString() ? readString() : TextualInputIterator::readWord(); }

    void openBlock(BlockKind /*kind*/) override { readLabel("{"); }
    void closeBlock(BlockKind /*kind*/) override { readLabel("}"); }
    void checkCount(std::size_t count, bool expectsMore) override {
        if (atBlockEnd() == expectsMore) throw Error(ErrorCode::Malformed, wrongCountAt({}, count, expectsMore));
    }

    bool atBlockStart() override { return peekInRun() == "{"; }
    bool atBlockEnd() override { return peekLabel().empty(); }
    bool atObject() override { return looksLikeClassName(peekInRun()); }
    std::string_view peekLabel() override { return peekInRun() == "}" ? std::string_view() : peekInRun(); }
    std::string_view peekInnerLabel() override { return {}; }
    bool canSkip() const override { return false; }
    void readUnknown(UnknownContentSink& /*sink*/) override { failOnValue("a value cannot have unknown content"); }
    bool atWord(std::string_view word) override { return peekInRun() == word; }
    std::string readRest() override { return {std::exchange(cursor_, runEnd_), runEnd_}; }

private:
    bool nextRun() override { failOnValue("the value ends too soon"); }

    std::size_t size_;
};

/// The versions of the header, moved to the nearest that have the field.
struct FieldVersions {
    const FileHeader& header;
    const LayoutField& field;

    int nearest(int version) const { return std::clamp(version, field->versions.first, field->versions.last); }
    int ofFile() const { return field.link->domain.empty() ? nearest(header.version) : header.version; }
    int ofDomain(std::string_view domain) const {
        return domain == field.link->domain ? nearest(header.domainVersion(domain)) : header.domainVersion(domain);
    }
};

class FieldOutput final : public OutputStream {
public:
    FieldOutput(OutputIterator& iterator, const FieldVersions& versions, const Registry& registry,
                FieldSpelling::Arrays arrays, FieldText& text)
        : OutputStream(iterator, versions.ofFile()),
          versions_(versions),
          registry_(registry),
          arrays_(arrays),
          text_(text) {}

    int domainVersion(std::string_view domain) const override { return versions_.ofDomain(domain); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void reportLoss(std::string_view what) override {
        throw Error(ErrorCode::WouldLoseData, "this version has no place for " + std::string(what));
    }

    void writeObject(const Ref<Object>& object) override {
        iterator().writeWord(object ? classNameOf(registry_, *object) + "#" + std::to_string(add(object)) : "NULL");
    }
    void writeWeakObject(const Ref<Object>& object) override { writeObject(object); }
    void writeImageRecord(const Ref<Image>& image) override { writeObject(image); }
    bool writeArrayId(const Ref<Object>& array) override {
        items("ArrayID", add(array));
        return arrays_ == FieldSpelling::Arrays::InFull;
    }

private:
    /// Returns the ID that its file gave it, if that is free.
    std::uint32_t add(const Ref<Object>& object) {
        std::uint32_t id = storedFor(*object).provenance.id.value_or(static_cast<std::uint32_t>(text_.objects.size()));
        while (text_.objects.emplace(id, object).first->second != object) ++id;
        return id;
    }

    FieldVersions versions_;
    const Registry& registry_;
    FieldSpelling::Arrays arrays_;
    FieldText& text_;
};

class FieldInput final : public InputStream {
public:
    FieldInput(InputIterator& iterator, const FieldVersions& versions, FieldText& text,
               const FieldSpelling::ObjectTest& isDropped)
        : InputStream(iterator, versions.ofFile()), versions_(versions), text_(text), isDropped_(isDropped) {}

    int domainVersion(std::string_view domain) const override { return versions_.ofDomain(domain); }
    bool uses(const LayoutVariant& /*variant*/) override { return false; }
    void found(const LayoutVariant& /*variant*/) override {}

    Ref<Object> readObject() override {
        const std::string_view token = iterator().readWord();
        if (token == "NULL") return nullptr;
        const std::size_t mark = token.rfind('#');
        const auto number = mark != std::string_view::npos ? parseInteger(token.substr(mark + 1), 4) : std::nullopt;
        const auto held = number ? text_.objects.find(static_cast<std::uint32_t>(*number)) : text_.objects.end();
        if (held == text_.objects.end())
            fail("a value cannot make an object; give NULL, or set that object's own fields by its name or class");
        if (!isDropped_ || !isDropped_(*held->second)) return held->second;
        // Arrays and images are listed by texture unit, attribute location or layer, so they leave a gap.
        if (!as<Array>(held->second) && !as<Image>(held->second)) markDropped();
        return nullptr;
    }
    Ref<Image> readImageRecord() override { return as<Image>(readObject()); }
    Ref<Object>& arrayWithId(std::uint32_t id) override { return text_.objects[id]; }

private:
    FieldVersions versions_;
    FieldText& text_;
    const FieldSpelling::ObjectTest& isDropped_;
};

std::string lineOf(const std::function<void(OutputIterator&)>& write) {
    MemorySink sink;
    LineOutput line(sink);
    write(line);
    line.finish();
    return std::string(asText(sink.bytes));
}

}  // namespace

FieldText FieldSpelling::spell(const LayoutField& field, const Object& object, Arrays arrays) const {
    FieldText text;
    if (field.state(object, object) == FieldState::Unset) return text;
    text.tokens = tokensOf(lineOf([&](OutputIterator& line) {
        FieldOutput out(line, {header_, field}, registry_, arrays, text);
        field.write(out, object);
    }));
    return text;
}

void FieldSpelling::parse(const LayoutField& field, FieldText text, Object& object, const ObjectTest& isDropped) const {
    const std::string spelled = join(text.tokens, " ");
    LineInput line(registry_, spelled);
    FieldInput in(line, {header_, field}, text, isDropped);
    field.read(in, object);
    if (const std::string_view rest = line.take(); !rest.empty())
        failOnValue("the value is complete before " + inQuotes(rest));
}

Tokens FieldSpelling::tokensOf(std::string_view text) const {
    LineInput line(registry_, text);
    Tokens tokens;
    for (std::string_view token = line.take(); !token.empty(); token = line.take()) tokens.emplace_back(token);
    return tokens;
}

std::string FieldSpelling::textOf(const std::string& token) const {
    return std::string(LineInput(registry_, token).readWord());
}

std::string FieldSpelling::tokenFor(std::string_view text) {
    return lineOf([&](OutputIterator& line) { line.writeString(text); });
}

std::span<const std::string> contentOf(std::span<const std::string> tokens) {
    const auto open = std::ranges::find(tokens, "{");
    if (open == tokens.end()) return {};
    auto close = open + 1;
    for (int depth = 0; close != tokens.end() && (depth > 0 || *close != "}"); ++close)
        depth += (*close == "{" ? 1 : 0) - (*close == "}" ? 1 : 0);
    return {open + 1, close};
}

std::span<const std::string> entryOf(std::span<const std::string> tokens, std::size_t position) {
    constexpr std::size_t matrixRows = 4;
    const auto open = std::ranges::find(tokens, "{");
    const std::span<const std::string> content = contentOf(tokens);
    if (content.empty()) failOnValue("there is no list with entries here");

    // Entries end with a block of their own, or else are equally long.
    std::vector bounds{content.begin()};
    while (std::find(bounds.back(), content.end(), "{") != content.end())
        bounds.push_back(contentOf({bounds.back(), content.end()}).end() + 1);
    const auto stated = open != tokens.begin() ? parseInteger(open[-1], 4) : std::nullopt;
    const std::size_t count = stated.value_or(content.size() == matrixRows * matrixRows ? matrixRows : 0);
    if (position >= count && (stated || count > 0))
        failOnValue("there are " + std::to_string(count) + " entries, which count from 0");

    if (count > 0 && bounds.size() == count + 1 && bounds.back() == content.end())
        return {bounds[position], bounds[position + 1]};
    if (count == 0 || bounds.size() > 1 || content.size() % count != 0)
        failOnValue("its entries cannot be told apart, so leave out the position");
    return content.subspan(position * (content.size() / count), content.size() / count);
}

std::string classNameOf(const Registry& registry, const Object& object) {
    const Object& stored = storedFor(object);
    if (const auto* unknown = dynamic_cast<const UnknownObject*>(&stored)) return unknown->className;
    const RegisteredClass* registered = registry.findClass(stored);
    return std::string(registered != nullptr ? registered->wrapper->name : "osg::Object");
}

}  // namespace osgserial::edit
