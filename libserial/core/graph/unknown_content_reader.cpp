#include "unknown_content_reader.h"

#include <osgserial/core/object_walk.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <utility>

#include "annex/annex.h"
#include "annex/dialect.h"
#include "graph_reader.h"
#include "stand_ins.h"

namespace osgserial {
namespace {

/// Gathers unknown content, and has the reader read the objects in it.
class RemnantBuilder final : public UnknownContentSink {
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
        if (!remnant_) remnant_ = reader_.unknownContent().newRemnant(reader_.iterator().dialect());
        if (remnant_->pieces.empty() || remnant_->pieces.back().object) remnant_->pieces.emplace_back();
        return remnant_->pieces.back();
    }

    bool readNested(bool isImageRecord) {
        const std::size_t number = reader_.log().objectsInUnknown++;
        if (!reader_.guesses().findObjectsInUnknown || reader_.guesses().falseObjects.contains(number)) {
            reader_.warn("an object inside unknown content cannot be read; it is kept unparsed, and cannot be shared");
            return false;
        }
        const std::optional<std::size_t> outer = std::exchange(reader_.log().openObjectInUnknown, number);
        Ref<Object> nested = isImageRecord ? reader_.readImageRecord() : reader_.readObject();
        reader_.log().openObjectInUnknown = outer;
        Remnant::Piece& piece = openPiece();
        piece.object = std::move(nested);
        piece.isImageRecord = isImageRecord;
        return true;
    }

    GraphReader& reader_;
    Ref<Remnant>& remnant_;
    const ClassLayout* layout_;
};

/// Whether the registry has a wrapper by now for the class, or for a named field that the remnant starts with.
bool isKnownByNow(GraphReader& in, const Object& object, const Remnant& remnant) {
    if (const auto* unknown = dynamic_cast<const UnknownObject*>(&object))
        return in.layouts().find(unknown->className) != nullptr;
    if (remnant.pieces.empty() || annex::Dialect(remnant.dialect).isBinary) return false;
    const ClassLayout& layout = in.layouts().of(object);
    return !isOpenSceneGraphClass(layout.wrapper->name) &&
           std::ranges::any_of(layout.stored, [&](const LayoutField& field) {
               return remnant.pieces.front().content.starts_with(std::string(field->name) + ' ');
           });
}

}  // namespace

bool UnknownContentReader::hasContent() {
    return in_.iterator().canSkip() &&
           (in_.isBinary() ? !in_.iterator().atBlockEnd() : !in_.iterator().peekLabel().empty());
}

Ref<Object> UnknownContentReader::readDefinition(std::string className, std::uint32_t id) {
    if (!in_.isBinary()) in_.handEdits().sequence().addDefinition(id);
    if (className == annex::nullClass) return nullptr;
    const auto unknown = make<UnknownObject>();
    unknown->className = std::move(className);
    in_.objects().add(unknown, id);
    if (unknown->className == annex::placeholderClass) {
        placeholders_.push_back(unknown);
    } else {
        readContent(*unknown);
    }
    return unknown;
}

void UnknownContentReader::readContent(UnknownObject& object) {
    // No fields is content too: in text it means the defaults, which a binary would have to spell out. But every class
    // of OpenSceneGraph's own that has fields is known.
    if (!isOpenSceneGraphClass(object.className)) object.provenance.remnant = newRemnant(in_.iterator().dialect());
    if (in_.iterator().canSkip()) {
        RemnantBuilder builder(in_, object.provenance.remnant, nullptr);
        while (hasContent()) in_.iterator().readUnknown(builder);
        takeNameFromRemnant(object);
    } else if (!unskippableClass_) {
        // OpenSceneGraph writes no fields for a class that has no wrapper, so the rest of the file may still fit.
        unskippableClass_ = Diagnostic{
            .message =
                "the class " + inQuotes(object.className) +
                " is unknown, and this file has no block sizes to skip it by; register a wrapper for it, or have "
                "the program that wrote the file save it as text or with block sizes",
            .position = in_.iterator().position()};
    }
}

void UnknownContentReader::readField(Object& object, const ClassLayout& layout) {
    in_.trail().setField(nullptr);
    ++in_.log().unexplainedParts;
    std::string message = "more bytes follow its known fields";
    if (!in_.isBinary() && !in_.log().warnings.isFull()) {
        std::vector<std::string> known;
        for (const LayoutField& field : layout.stored) known.emplace_back(field->name);
        const std::string nearest = nearestMatch(in_.iterator().peekLabel(), known);
        message = "no field " + inQuotes(in_.iterator().peekLabel()) + " in version " + std::to_string(in_.version()) +
                  (nearest.empty() ? "" : " (did you mean " + nearest + "?)");
    }
    in_.warn(message + (in_.options().dropUnknown ? "; dropped" : "; kept"));

    RemnantBuilder builder(in_, object.provenance.remnant, &layout);
    in_.iterator().readUnknown(builder);
    if (!in_.options().dropUnknown) return;
    object.provenance.remnant = nullptr;
    hasDroppedFields_ = true;
}

void UnknownContentReader::readRest() {
    // A line number takes a pass over the whole text, so text is asked for its position only if there is a rest.
    const Position byte = in_.isBinary() ? in_.iterator().position() : Position{};
    std::string rest = in_.iterator().readRest();
    if (rest.empty()) return;
    if (unskippableClass_) in_.fail("the root ends too early");
    ++in_.log().unexplainedParts;
    const std::string fate = in_.options().dropUnknown ? "dropped" : "kept";
    const Position start = in_.isBinary() ? byte : in_.iterator().position();
    in_.log().warnings.add({.message = "something follows the root object; it is " + fate, .position = start});
    if (in_.options().dropUnknown) return;
    if (in_.document().rest) in_.omit("the annex's Rest");
    in_.document().rest = Document::Rest{in_.iterator().dialect(), std::move(rest)};
}

Ref<Remnant> UnknownContentReader::newRemnant(const std::string& stated) {
    std::shared_ptr<RemnantOrigin>& origin = origins_[stated];
    if (!origin) origin = std::make_shared<RemnantOrigin>();
    return std::make_shared<Remnant>(Remnant{annex::Dialect(stated).name, {}, origin});
}

void UnknownContentReader::takeCarried(Object& object, const std::string& className, const std::string& stated,
                                       std::vector<Remnant::Piece> pieces) {
    const annex::Dialect dialect(stated);
    // The statements that a legacy file leaves have no versions.
    const bool isOfEncoding = in_.registry().findEncoding(dialect.encoding) != nullptr;
    const Ref<Remnant> remnant = isOfEncoding ? newRemnant(stated) : std::make_shared<Remnant>(Remnant{stated, {}});
    remnant->pieces = std::move(pieces);
    if (!in_.options().dropUnknown) object.provenance.remnant = remnant;
    if (!className.empty()) {
        auto& unknown = static_cast<UnknownObject&>(object);
        unknown.className = className;
        takeNameFromRemnant(unknown);
    }
    constexpr std::size_t mostDialects = 16;  // Each costs a pass over the whole scene.
    std::set<std::string>& dialects = in_.log().dialectsOfCarriedClasses;
    if (isOfEncoding && dialects.size() < mostDialects && isKnownByNow(in_, object, *remnant)) dialects.insert(stated);
}

bool UnknownContentReader::drop(Ref<UnknownObject> object) {
    if (droppedObjects_.empty()) {
        for (const UnknownRemoval* offered : in_.registry().services<UnknownRemoval>()) removal_ = offered;
    }
    droppedObjects_.push_back(std::move(object));
    const LayoutField* field = in_.trail().field();
    return removal_ == nullptr || field == nullptr || !removal_->handles(field->link->name, (*field)->name);
}

void UnknownContentReader::finish() {
    if (in_.options().dropUnknown) return finishDropping();
    for (const auto& [stated, origin] : origins_) {
        *origin = annex::Dialect(stated).originIn(in_.document());
        in_.document().origins.insert(origin);
    }
    for (const Ref<Object>& standIn : standIns_) {
        if (const auto unknown = as<UnknownObject>(standIn->provenance.standsFor)) standIn->name = unknown->name;
    }
}

void UnknownContentReader::finishDropping() {
    if (removal_ != nullptr) {
        forEachObject(in_.registry(), in_.document().root,
                      [&](const Ref<Object>& holder) { removal_->removeFrom(*holder); });
    }
    std::set<std::string> classes;
    for (const Ref<UnknownObject>& object : droppedObjects_) classes.insert(object->className);
    if (classes.empty()) return;
    in_.log().warnings.add({"dropped the objects of unknown classes: " + join({classes.begin(), classes.end()}, ", ")});
}

bool UnknownContentReader::awaitsAnnex() const {
    return std::ranges::any_of(
        placeholders_, [](const Ref<UnknownObject>& object) { return object->className == annex::placeholderClass; });
}

}  // namespace osgserial
