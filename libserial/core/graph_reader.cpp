#include "core/graph_reader.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/core/items.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <utility>

#include "core/annex.h"
#include "core/image_record.h"

namespace osgserial {
namespace {

bool couldBeClassName(std::string_view name) {
    return name.find("::") != std::string_view::npos && name.size() < 1000 && std::ranges::none_of(name, [](char c) {
               return static_cast<unsigned char>(c) < ' ' || c == '{' || c == '}';
           });
}

Document emptyDocument(FileHeader header, const ReadOptions& options) {
    for (const Domain& domain : options.domains) {
        if (std::ranges::count(header.domains, domain.name, &Domain::name) == 0) header.domains.push_back(domain);
    }
    return {.root = nullptr, .header = std::move(header)};
}

std::optional<Schema> schemaOf(const OpenedInput& input, const ReadOptions& options) {
    if (!input.iterator->isBinary()) return std::nullopt;
    return input.header.binary.schema ? Schema::parse(*input.header.binary.schema) : options.schema;
}

}  // namespace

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
        if (!reader_.guesses_.findObjectsInUnknown) return false;
        const bool wasInside = std::exchange(reader_.findings_.failedInsideUnknown, true);
        Ref<Object> nested = isImageRecord ? reader_.readImageRecord() : reader_.readObject();
        reader_.findings_.failedInsideUnknown = wasInside;
        Remnant::Piece& piece = openPiece();
        piece.object = std::move(nested);
        piece.isImageRecord = isImageRecord;
        return true;
    }

    GraphReader& reader_;
    Ref<Remnant>& remnant_;
    const ClassLayout* layout_;
};

GraphReader::GraphReader(const Registry& registry, OpenedInput& input, const ReadOptions& options,
                         const Guesses& guesses, Findings& findings)
    : InputStream(*input.iterator, input.header.version),
      registry_(registry),
      options_(options),
      guesses_(guesses),
      findings_(findings),
      promisesAnnex_(input.promisesAnnex),
      document_(emptyDocument(input.header, options)),
      schema_(schemaOf(input, options)),
      layouts_(registry, document_.header, schema_ ? &*schema_ : nullptr,
               [this](const LayoutVariant& variant) {
                   if (!isBinary()) return ClassLayouts::Variant::Either;
                   return uses(variant) ? ClassLayouts::Variant::With : ClassLayouts::Variant::Without;
               }),
      trail_(options.limits.maxDepth) {}

Document GraphReader::read() {
    try {
        readAll();
    } catch (const Error& error) {
        objects_.forEach([&](const Ref<Object>& object) {
            if (object) dismantleObject(registry_, *object);  // What has been read may hold a cycle.
        });
        throw explain(error);
    }
    // The class of a carried object is known only once the annex has been read.
    std::set<std::string> classes;
    for (const Ref<UnknownObject>& object : dropped_) classes.insert(object->className);
    if (!classes.empty()) {
        findings_.warnings.add(
            {"dropped the objects of unknown classes: " + join({classes.begin(), classes.end()}, ", ")});
    }
    return std::move(document_);
}

void GraphReader::readAll() {
    document_.root = document_.header.content == ContentType::Image ? readImageRecord() : readObject();
    if (!document_.root) fail(dropped_.empty() ? "the root is NULL" : "the root itself is of an unknown class");

    const bool hasAnnex = iterator().atWord(annex::marker);
    if (hasAnnex) annex::read(*this, document_);
    const bool lacksContent = std::ranges::any_of(
        placeholders_, [](const Ref<UnknownObject>& object) { return object->className == annex::placeholderClass; });
    if (lacksContent || (promisesAnnex_ && !hasAnnex)) {
        iterator().fail(ErrorCode::Truncated,
                        "the osgserial::Annex that should follow the root is missing or incomplete");
    }
    readRest();
}

void GraphReader::readRest() {
    const Position start = iterator().position();
    std::string rest = iterator().readRest();
    if (rest.empty()) return;
    if (unskippableClass_) fail("the root ends too early");
    ++findings_.unexplainedParts;
    const std::string fate = options_.dropUnknown ? "dropped" : "kept";
    findings_.warnings.add({.message = "something follows the root object; it is " + fate, .position = start});
    if (!options_.dropUnknown) document_.rest = Document::Rest{iterator().dialect(), std::move(rest)};
}

Error GraphReader::explain(const Error& error) {
    if (unskippableClass_ && error.code() != ErrorCode::LimitExceeded)
        return {ErrorCode::Unsupported, *unskippableClass_};
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.fieldPath = trail_.path();
    if (diagnostic.position.unit == Position::Unit::None) diagnostic.position = iterator().position();
    return {error.code(), std::move(diagnostic)};
}

void GraphReader::warn(std::string message) {
    if (findings_.warnings.isFull()) return findings_.warnings.add({});
    findings_.warnings.add(
        {.message = std::move(message), .position = iterator().position(), .fieldPath = trail_.path()});
}

bool GraphReader::uses(const LayoutVariant& variant) {
    if (!isBinary() || !variant.possible.contains(version())) return false;
    if (std::ranges::count(findings_.consultedVariants, variant.name) == 0) {
        findings_.consultedVariants.push_back(variant.name);
    }
    const bool isUsed = variant.usual.contains(version()) != guesses_.unusualVariants.contains(variant.name);
    if (isUsed) found(variant);
    return isUsed;
}

void GraphReader::found(const LayoutVariant& variant) { document_.layoutVariants.emplace(variant.name); }

Ref<Object>& GraphReader::arrayWithId(std::uint32_t id) {
    document_.highestId = std::max(document_.highestId, id);
    return arrays_[id];
}

std::uint32_t GraphReader::readId() {
    std::uint32_t id = 0;
    items("UniqueID", id);
    return id;
}

void GraphReader::define(const Ref<Object>& object, std::uint32_t id) {
    object->provenance.id = id;
    objects_[id] = object;
    document_.highestId = std::max(document_.highestId, id);
}

Ref<Object> GraphReader::readObject() {
    const std::string_view name = iterator().readWord();
    if (name == "NULL") return nullptr;
    const ClassLayout* layout = layouts_.find(name);
    std::string unknownName(layout == nullptr ? name : "");
    if (layout == nullptr && !couldBeClassName(name)) fail("expected a class name, found " + inQuotes(name));

    Ref<Object> object;
    const auto readRecord = [&] {
        const std::uint32_t id = readId();
        object = objects_[id];
        if (object) {
            skipRepeatedContent(id);
        } else {
            object = readDefinition(layout, std::move(unknownName), id);
        }
    };
    trail_.within(layout, [&] { block(readRecord, BlockKind::Object); });

    if (options_.dropUnknown && as<UnknownObject>(object)) {
        dropped_.push_back(as<UnknownObject>(object));
        markDropped();
        return nullptr;
    }
    return object;
}

Ref<Object> GraphReader::readDefinition(const ClassLayout* layout, std::string unknownName, std::uint32_t id) {
    if (unknownName == annex::nullClass) return nullptr;
    if (layout == nullptr) {
        const auto unknown = make<UnknownObject>();
        unknown->className = std::move(unknownName);
        define(unknown, id);
        if (unknown->className == annex::placeholderClass) {
            placeholders_.push_back(unknown);
        } else {
            readUnknownClass(*unknown);
        }
        return unknown;
    }

    Ref<Object> object = layout->wrapper->create();
    define(object, id);
    if (isBinary()) {
        readBinaryFields(*object, *layout);
        if (hasUnreadContent()) readUnknownField(*object, *layout);
    } else {
        readTextFields(*object, *layout, !guesses_.ignoreNesting);
    }
    return object;
}

bool GraphReader::hasUnreadContent() {
    return iterator().canSkip() && (isBinary() ? !iterator().atBlockEnd() : !iterator().peekLabel().empty());
}

// Some exporters spell out a shared object at every use.
void GraphReader::skipRepeatedContent(std::uint32_t id) {
    if (!hasUnreadContent()) return;
    ++findings_.unexplainedParts;
    warn("UniqueID " + std::to_string(id) + " is defined again; as in OpenSceneGraph, the first definition is used");
    Ref<Remnant> discarded;
    RemnantBuilder builder(*this, discarded, nullptr);
    while (hasUnreadContent()) iterator().readUnknown(builder);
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
    if (options_.dropUnknown) object.provenance.remnant = nullptr;
}

void GraphReader::readBinaryFields(Object& object, const ClassLayout& layout) {
    for (const LayoutField& field : layout.stored) {
        trail_.setField(&field);
        if (!field.isOptional || iterator().readBool()) {
            object.provenance.presentFields |= field.presenceBit;
            field->read(*this, object);
        } else if (field.unsetsDefault) {
            field->codec->unset(field->locate(object));
        }
    }
    trail_.setField(nullptr);
}

void GraphReader::readNamedField(Object& object, const LayoutField& field) {
    object.provenance.presentFields |= field.presenceBit;
    if (!field.holdsObject()) {
        field->read(*this, object);
    } else if (iterator().readBool()) {
        block([&] { field->read(*this, object); }, BlockKind::TextOnly);
    } else {
        field->codec->unset(field->locate(object));
    }
}

const LayoutField* GraphReader::findField(const ClassLayout& layout, std::string_view name, std::size_t from) {
    const LayoutField* match = nullptr;
    for (const LayoutField& field : std::span(layout.stored).subspan(from)) {
        if (field->name != name) continue;
        match = &field;
        if (field->innerLabel.empty() || field->innerLabel == iterator().peekInnerLabel()) break;
    }
    return match;
}

// Without a block of its own, the object ends at the first word that is not one of its remaining fields.
void GraphReader::readTextFields(Object& object, const ClassLayout& layout, bool hasOwnBlock) {
    std::vector<const Serializer*> absent = layout.filledWhenAbsent;
    std::size_t next = 0;
    for (std::string_view name = iterator().peekLabel(); !name.empty(); name = iterator().peekLabel()) {
        trail_.setField(nullptr);
        const LayoutField* field = findField(layout, name, next);
        if (field != nullptr) {
            next = static_cast<std::size_t>(field - layout.stored.data()) + 1;
        } else if (!hasOwnBlock) {
            break;
        } else if (field = findField(layout, name, 0); field != nullptr) {
            warn(std::string((*field)->name) + " is repeated or out of order, which OpenSceneGraph would not read");
        } else {
            readUnknownField(object, layout);
            continue;
        }
        trail_.setField(field);
        iterator().readLabel((*field)->name);
        readNamedField(object, *field);
        std::erase(absent, field->serializer);
    }
    trail_.setField(nullptr);
    for (const Serializer* field : absent) field->fillWhenAbsent(object);
}

Ref<Image> GraphReader::readImageRecord() {
    std::string className(image_record::baseClass);
    if (version() >= image_record::firstVersionWithClassName) items("ClassName", word(className));
    const std::uint32_t id = readId();
    if (const Ref<Object> known = objects_[id]) {
        if (Ref<Image> image = as<Image>(known)) return image;
        fail("UniqueID " + std::to_string(id) + " belongs to an object that is not an image");
    }

    const ClassLayout* layout = layouts_.find(className);
    const bool isKnown = layout != nullptr && layout->isImage;
    if (!isKnown) layout = layouts_.find(image_record::baseClass);
    if (layout == nullptr) iterator().fail(ErrorCode::Unsupported, "the class osg::Image is not registered");

    auto image = std::static_pointer_cast<Image>(layout->wrapper->create());
    if (!isKnown) image->unknownClassName = className;
    define(image, id);
    image_record::readPicture(*this, *image);

    const ClassLayout& record = layouts_.ofImageRecord(*layout);
    trail_.within(&record, [&] {
        if (!isBinary()) return readTextFields(*image, record, false);
        // The block takes no bytes. It keeps an object dropped in here from taking the image out of its list.
        block([&] { readBinaryFields(*image, record); }, BlockKind::TextOnly);
    });
    return image;
}

}  // namespace osgserial
