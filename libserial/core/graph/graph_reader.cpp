#include "graph_reader.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/core/items.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <bitset>
#include <unordered_set>
#include <utility>

#include "annex/annex.h"
#include "image_record.h"
#include "newer_records.h"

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

GraphReader::GraphReader(const Registry& registry, OpenedInput& input, const ReadOptions& options,
                         const Guesses& guesses, AttemptLog& log, const GraphReader* whole)
    : InputStream(*input.iterator, input.header.version),
      registry_(registry),
      options_(options),
      guesses_(guesses),
      log_(log),
      isPiece_(whole != nullptr),
      promisesAnnex_(input.promisesAnnex),
      document_(emptyDocument(input.header, options)),
      schema_(schemaOf(input, options)),
      layouts_(registry, document_.header, schema_ ? &*schema_ : nullptr,
               [this](const LayoutVariant& variant) {
                   if (!isBinary()) return ClassLayouts::Variant::Either;
                   return uses(variant) ? ClassLayouts::Variant::With : ClassLayouts::Variant::Without;
               }),
      trail_(isPiece_ ? whole->trail_ : FieldTrail(options.limits.maxDepth)),
      objects_(options, isPiece_ ? &whole->objects_ : nullptr),
      unknownContent_(*this),
      handEdits_(*this, input.generator),
      longLists_(*this, isPiece_ ? 1 : threadsToUse(options.threads)) {}

Document GraphReader::read() {
    try {
        readAll();
    } catch (const Error& error) {
        dismantleAll();
        throw explain(error);
    }
    unknownContent_.finish();
    std::optional<Diagnostic> passedOver = iterator().omission();
    if (passedOver && (!document_.omission || passedOver->position.value < document_.omission->position.value))
        document_.omission = std::move(passedOver);
    if (hasOmitted_ || unknownContent_.hasDropped()) dismantleUnreachable();
    document_.highestId = std::max(document_.highestId, objects_.highestId());
    objects_.clear(layouts_.hasCustomClasses() ? 1 : longLists_.threads());
    return std::move(document_);
}

void GraphReader::readAll() {
    document_.root = document_.header.content == ContentType::Image ? readImageRecord() : readObject();
    if (!document_.root && !unknownContent_.hasDropped()) fail("the root is NULL");
    handEdits_.refuseOrphans();

    const bool hasAnnex = iterator().atWord(annex::marker);
    if (hasAnnex) annex::read(*this, document_);
    if (!document_.root) fail("the root itself is of an unknown class");
    const bool lacksContent = unknownContent_.awaitsAnnex();
    if (lacksContent || (promisesAnnex_ && !hasAnnex)) {
        iterator().fail(ErrorCode::Truncated,
                        std::string("the osgserial::Annex that should follow the root is missing or incomplete") +
                            (isBinary() || lacksContent
                                 ? ""
                                 : "; if it was removed on purpose, remove +annex from the generator line too"));
    }
    unknownContent_.readRest();
}

Error GraphReader::explain(const Error& error) {
    const std::optional<Diagnostic>& unskippable = unknownContent_.unskippableClass();
    if (unskippable && error.code() != ErrorCode::LimitExceeded) return {ErrorCode::Unsupported, *unskippable};
    if (std::optional<Diagnostic> cause = iterator().likelyCause()) return {ErrorCode::Malformed, std::move(*cause)};
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.fieldPath = trail_.path();
    if (diagnostic.position.unit == Position::Unit::None) diagnostic.position = iterator().position();
    return {error.code(), std::move(diagnostic)};
}

// What has been read may hold a cycle.
void GraphReader::dismantleAll() {
    objects_.forEach([&](const Ref<Object>& object) { dismantleObject(registry_, *object); });
}

// Objects that were read and then discarded may hold each other.
void GraphReader::dismantleUnreachable() {
    std::unordered_set<const Object*> reachable;
    forEachObject(registry_, document_.root, [&](const Ref<Object>& object) { reachable.insert(object.get()); });
    objects_.forEach([&](const Ref<Object>& object) {
        if (!reachable.contains(object.get())) dismantleObject(registry_, *object);
    });
}

void GraphReader::omit(const std::string& what) {
    hasOmitted_ = true;
    if (!document_.omission) document_.omission = omissionOf(what, iterator().position());
}

void GraphReader::warn(std::string message) {
    if (log_.warnings.isFull()) return log_.warnings.add({});
    log_.warnings.add({.message = std::move(message), .position = iterator().position(), .fieldPath = trail_.path()});
}

bool GraphReader::uses(const LayoutVariant& variant) {
    if (!isBinary() || !variant.possible.contains(version())) return false;
    noteConsulted(variant.name);
    const bool isUsual = guesses_.expectsVariants && variant.usual.contains(version());
    const bool isUsed = isUsual != guesses_.unusualVariants.contains(variant.name);
    if (isUsed) found(variant);
    return isUsed;
}

void GraphReader::noteConsulted(std::string_view variant) {
    if (std::ranges::count(log_.consultedVariants, variant) == 0) log_.consultedVariants.push_back(variant);
}

void GraphReader::found(const LayoutVariant& variant) { document_.layoutVariants.emplace(variant.name); }

Ref<Object>& GraphReader::arrayWithId(std::uint32_t id) {
    requireCallingThread();
    document_.highestId = std::max(document_.highestId, id);
    return arrays_[id];
}

bool GraphReader::isShared(const Object& object) {
    if (useCounts_.empty()) {
        forEachObject(registry_, document_.root, [&](const Ref<Object>& holder) {
            for (const Reference& reference : referencesOf(registry_, *holder)) ++useCounts_[reference.object.get()];
        });
    }
    return useCounts_[&object] > 1;
}

bool GraphReader::isOpen(const Object& object) const {
    const OpenObject* open = innermost_;
    while (open != nullptr && open->object != &object) open = open->outer;
    return open != nullptr;
}

std::uint32_t GraphReader::readId() {
    std::uint32_t id = 0;
    items("UniqueID", id);
    return id;
}

void GraphReader::readObjects(std::size_t count, const ObjectTaker& take) {
    longLists_.maySplit(count) ? longLists_.read(count, take) : InputStream::readObjects(count, take);
}

Ref<Object> GraphReader::readObject() {
    const std::string_view name = iterator().readWord();
    if (name == "NULL") return nullptr;
    const ClassLayout* layout = layouts_.find(name);
    std::string unknownName;
    if (layout == nullptr) {
        requireCallingThread();
        if (!couldBeClassName(name))
            fail("expected a class name, found " + inQuotes(name) + handEdits_.suggestClass(name));
        unknownName = name;
        handEdits_.warnIfMisspelt(unknownName);
    }

    Ref<Object> object;
    const auto readRecord = [&] {
        const std::uint32_t id = readId();
        object = objects_.find(id);
        if (object) {
            object = handEdits_.readReference(object, layout, layout != nullptr ? layout->wrapper->name : unknownName);
        } else {
            object = layout != nullptr ? readDefinition(*layout, id)
                                       : unknownContent_.readDefinition(std::move(unknownName), id);
        }
    };
    trail_.within(layout, [&] { block(readRecord, BlockKind::Object); });

    if (options_.dropUnknown && as<UnknownObject>(object)) {
        requireCallingThread();
        if (!unknownContent_.drop(as<UnknownObject>(object))) return object;
        markDropped();
        return nullptr;
    }
    return object;
}

Ref<Object> GraphReader::readDefinition(const ClassLayout& layout, std::uint32_t id) {
    Ref<Object> object = layout.wrapper->create();
    objects_.add(object, id);
    if (IdSequence& sequence = handEdits_.sequence(); !isBinary())
        sequence.isNext(id) ? sequence.addDefinition(id) : handEdits_.noteOutOfSequence(layout, id);
    readFields(*object, layout);
    return object;
}

void GraphReader::readFields(Object& object, const ClassLayout& layout) {
    if (!isBinary()) return readTextFields(object, layout, !guesses_.ignoreNesting);
    if (layout.newerLink != nullptr) return readNewerRecord(*this, object, layout, schema_ ? &*schema_ : nullptr);
    readBinaryFields(object, layout);
    if (!unknownContent_.hasContent()) return;
    if (!layout.missingAssociate.empty()) {
        iterator().fail(ErrorCode::Unsupported, "the record has more fields than its chain, most likely those of " +
                                                    std::string(layout.missingAssociate) +
                                                    "; describe that class, or add its wrapper");
    }
    unknownContent_.readField(object, layout);
}

void GraphReader::readBinaryFields(Object& object, const ClassLayout& layout) {
    for (const LayoutField& field : layout.stored) {
        trail_.setField(&field);
        if (!field.isOptional || iterator().readBool()) {
            object.provenance.presentFields |= field.presenceBit;
            field.read(*this, object);
        } else if (field.unsetsDefault) {
            field->codec->unset(field.valueIn(object));
        }
    }
    trail_.setField(nullptr);
    for (const Serializer* field : layout.upgraded) field->upgrade(object);
}

void GraphReader::readNamedField(Object& object, const LayoutField& field) {
    object.provenance.presentFields |= field.presenceBit;
    if (!field.holdsObject()) {
        field.read(*this, object);
    } else if (iterator().readBool()) {
        imageHasOwnBlock_ = field->type == FieldType::Image && !guesses_.ignoreNesting;
        block([&] { field.read(*this, object); }, BlockKind::TextOnly);
    } else {
        field->codec->unset(field.valueIn(object));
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
    const OpenObject open{&object, innermost_};
    innermost_ = &open;
    std::bitset<256> given;
    const auto indexOf = [&](const LayoutField* field) {
        return static_cast<std::size_t>(field - layout.stored.data());
    };
    std::size_t next = 0;
    for (std::string_view name = iterator().peekLabel(); !name.empty(); name = iterator().peekLabel()) {
        trail_.setField(nullptr);
        const LayoutField* field = findField(layout, name, next);
        if (field != nullptr) {
            next = indexOf(field) + 1;
        } else if (!hasOwnBlock) {
            break;
        } else if (field = findField(layout, name, 0); field == nullptr) {
            unknownContent_.readField(object, layout);
            continue;
        } else {
            warn(std::string((*field)->name) + " is repeated or out of order, which OpenSceneGraph would not read");
            if (given[indexOf(field) % given.size()]) {
                handEdits_.readRepeatedField(object, layout, *field);
                continue;
            }
        }
        given[indexOf(field) % given.size()] = true;
        trail_.setField(field);
        iterator().readLabel((*field)->name);
        readNamedField(object, *field);
        std::erase(absent, field->serializer);
    }
    trail_.setField(nullptr);
    innermost_ = open.outer;
    for (const Serializer* field : absent) field->fillWhenAbsent(object);
    for (const Serializer* field : layout.upgraded) field->upgrade(object);
}

Ref<Image> GraphReader::readImageRecord() {
    const bool hasOwnBlock = std::exchange(imageHasOwnBlock_, false);
    std::string className(image_record::baseClass);
    if (version() >= image_record::firstVersionWithClassName) items("ClassName", word(className));
    const ClassLayout* layout = layouts_.find(className);
    if (layout == nullptr) handEdits_.warnIfMisspelt(className);

    const std::uint32_t id = readId();
    const Ref<Object> known = objects_.find(id);
    const std::string_view nextWord = isBinary() ? "" : iterator().peekWord();
    if (known && (nextWord != "FileName" || guesses_.ignoreNesting)) {
        if (Ref<Image> image = as<Image>(known)) return image;
        fail("UniqueID " + std::to_string(id) + " belongs to an object that is not an image");
    }
    if (!isBinary() && (nextWord.empty() || nextWord == "ClassName" || nextWord == "UniqueID"))
        failOnOrphan("UniqueID", id);

    const bool isKnown = layout != nullptr && layout->isImage;
    if (!isKnown) layout = layouts_.find(image_record::baseClass);
    if (layout == nullptr) iterator().fail(ErrorCode::Unsupported, "the class osg::Image is not registered");

    auto image = std::static_pointer_cast<Image>(layout->wrapper->create());
    if (!isKnown) image->unknownClassName = className;
    if (!known) objects_.add(image, id);
    if (!known && !isBinary()) handEdits_.sequence().addDefinition(id);
    const auto readContent = [&] { readImageContent(*image, *layout, hasOwnBlock); };
    if (known) return as<Image>(handEdits_.readSecondDefinition(known, image, readContent));
    readContent();
    return image;
}

void GraphReader::readImageContent(Image& image, const ClassLayout& layout, bool hasOwnBlock) {
    image_record::readPicture(*this, image);
    const ClassLayout& record = layouts_.ofImageRecord(layout);
    trail_.within(&record, [&] {
        if (!isBinary()) return readTextFields(image, record, hasOwnBlock);
        if (record.newerLink != nullptr) return readFields(image, record);
        // The block takes no bytes. It keeps an object dropped in here from taking the image out of its list.
        block([&] { readBinaryFields(image, record); }, BlockKind::TextOnly);
    });
}

}  // namespace osgserial
