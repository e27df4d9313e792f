// The part of GraphReader that keeps what no wrapper describes.

#include <osgserial/core/text.h>

#include <algorithm>
#include <utility>

#include "graph_reader.h"

namespace osgserial {

class GraphReader::RemnantBuilder final : public UnknownContentSink {
public:
    RemnantBuilder(GraphReader& reader, Ref<Remnant>& remnant, const ClassLayout* layout)
        : reader_(reader), remnant_(remnant), layout_(layout) {}

    void content(std::string_view content) override {
        if (!content.empty()) openPiece().content += content;
    }
    bool object() override { return readNested(false); }
    bool imageRecord() override { return readNested(true); }

    bool isFieldName(std::string_view word) const override {
        return layout_ != nullptr &&
               std::ranges::any_of(layout_->stored, [&](const LayoutField& field) { return field->name == word; });
    }

private:
    Remnant::Piece& openPiece() {
        if (!remnant_) remnant_ = std::make_shared<Remnant>(Remnant{reader_.iterator().dialect(), {}});
        if (remnant_->pieces.empty() || remnant_->pieces.back().object) remnant_->pieces.emplace_back();
        return remnant_->pieces.back();
    }

    bool readNested(bool isImageRecord) {
        const std::size_t number = reader_.findings_.objectsInUnknown++;
        if (!reader_.guesses_.findObjectsInUnknown || reader_.guesses_.falseObjects.contains(number)) {
            reader_.warn("an object inside unknown content cannot be read; it is kept unparsed, and cannot be shared");
            return false;
        }
        const std::optional<std::size_t> outer = std::exchange(reader_.findings_.openObjectInUnknown, number);
        Ref<Object> nested = isImageRecord ? reader_.readImageRecord() : reader_.readObject();
        reader_.findings_.openObjectInUnknown = outer;
        Remnant::Piece& piece = openPiece();
        piece.object = std::move(nested);
        piece.isImageRecord = isImageRecord;
        return true;
    }

    GraphReader& reader_;
    Ref<Remnant>& remnant_;
    const ClassLayout* layout_;
};

bool GraphReader::hasUnreadContent() {
    return iterator().canSkip() && (isBinary() ? !iterator().atBlockEnd() : !iterator().peekLabel().empty());
}

void GraphReader::readUnknownClass(UnknownObject& object) {
    if (iterator().canSkip()) {
        RemnantBuilder builder(*this, object.provenance.remnant, nullptr);
        while (hasUnreadContent()) iterator().readUnknown(builder);
    } else if (!unskippableClass_) {
        // OpenSceneGraph writes no fields for a class that has no wrapper, so the rest of the file may still fit.
        unskippableClass_ = Diagnostic{
            .message =
                "the class " + inQuotes(object.className) +
                " is unknown, and this file has no block sizes to skip it by; register a wrapper for it, or have "
                "the program that wrote the file save it as text or with block sizes",
            .position = iterator().position()};
    }
}

void GraphReader::readUnknownField(Object& object, const ClassLayout& layout) {
    trail_.setField(nullptr);
    ++findings_.unexplainedParts;
    std::string message = "more bytes follow its known fields";
    if (!isBinary() && !findings_.warnings.isFull()) {
        std::vector<std::string> known;
        for (const LayoutField& field : layout.stored) known.emplace_back(field->name);
        const std::string nearest = nearestMatch(iterator().peekLabel(), known);
        message = "no field " + inQuotes(iterator().peekLabel()) + " in version " + std::to_string(version()) +
                  (nearest.empty() ? "" : " (did you mean " + nearest + "?)");
    }
    warn(message + (options_.dropUnknown ? "; dropped" : "; kept"));

    RemnantBuilder builder(*this, object.provenance.remnant, &layout);
    iterator().readUnknown(builder);
    if (!options_.dropUnknown) return;
    object.provenance.remnant = nullptr;
    mayHaveStrays_ = true;
}

void GraphReader::readRest() {
    // Finding a line means counting all before it, so text is asked afterwards, and only if it matters.
    const Position byte = isBinary() ? iterator().position() : Position{};
    std::string rest = iterator().readRest();
    if (rest.empty()) return;
    if (unskippableClass_) fail("the root ends too early");
    ++findings_.unexplainedParts;
    const std::string fate = options_.dropUnknown ? "dropped" : "kept";
    const Position start = isBinary() ? byte : iterator().position();
    findings_.warnings.add({.message = "something follows the root object; it is " + fate, .position = start});
    if (options_.dropUnknown) return;
    if (document_.rest) omit("the annex's Rest");
    document_.rest = Document::Rest{iterator().dialect(), std::move(rest)};
}

}  // namespace osgserial
