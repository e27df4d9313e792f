#include "graph_writer.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/items.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <utility>

#include "image_record.h"
#include "model/field_copier.h"
#include "remnant_origins.h"
#include "stand_ins.h"

namespace osgserial {
namespace {

/// Objects lie in memory in the order that they were read, but the hardware prefetcher stops at the end of a page.
[[gnu::always_inline]] inline void prefetchAfter(const void* object) {
    constexpr std::uintptr_t distance = 2048;
    constexpr std::uintptr_t cacheLine = 64;
    const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(object) + distance;
    for (std::uintptr_t line = 0; line < 5; ++line)
        __builtin_prefetch(reinterpret_cast<void*>(ahead + line * cacheLine));
}

constexpr int firstVersionWithNull = 116;

std::optional<Schema> schemaOf(const OutputIterator& iterator, const Document& document, const WriteOptions& options) {
    if (!iterator.isBinary()) return std::nullopt;
    return document.header.binary.schema ? Schema::parse(*document.header.binary.schema) : options.schema;
}

/// Whether an optional field, or any field in text, is written.
bool isPresent(const Object& object, const ClassLayout& layout, const LayoutField& field) {
    const FieldState state = field.state(object, *layout.fresh);
    if (state != FieldState::Default) return state == FieldState::Changed;
    if (field.presenceBit != 0 && object.provenance.id)
        return (object.provenance.presentFields & field.presenceBit) != 0;
    return field->isWrittenAtDefault != nullptr && field->isWrittenAtDefault(object);
}

/// Whether text has the field.
bool isNamed(const Object& object, const ClassLayout& layout, const LayoutField& field) {
    return isPresent(object, layout, field) || (field.unsetsDefault && field.holdsObject());
}

/// OpenSceneGraph's XML reader cannot tell where an object ends. If the object leaves out its last fields and its
/// parent's next field has the name of one, that reader gives the value to the wrong object. Returns a field to write
/// at its default, which takes the reader past that name; null if none is needed.
const LayoutField* guardAgainst(std::string_view name, const Object& object, const ClassLayout& layout) {
    const LayoutField* guard = nullptr;
    for (auto field = layout.stored.rbegin(); field != layout.stored.rend() && !isNamed(object, layout, *field);
         ++field) {
        if (!field->isOptional || field->holdsObject()) guard = &*field;  // Other optional fields must stay absent.
        if (field->serializer->name == name) return guard;
    }
    return nullptr;
}

}  // namespace

GraphWriter::GraphWriter(const Registry& registry, OutputIterator& iterator, const Document& document,
                         const WriteOptions& options, WarningLog& warnings, ImageFiles* imageFiles,
                         const ExpandedMeshes* expanded)
    : OutputStream(iterator, document.header.version),
      registry_(registry),
      document_(document),
      options_(options),
      warnings_(warnings),
      imageFiles_(imageFiles),
      expanded_(expanded),
      schema_(schemaOf(iterator, document, options)),
      layouts_(registry, document.header, schema_ ? &*schema_ : nullptr,
               [this](const LayoutVariant& variant) {
                   return uses(variant) ? ClassLayouts::Variant::With : ClassLayouts::Variant::Without;
               }),
      objectIds_(document.highestId, !options.targetVersion),
      arrayIds_(document.highestId, !options.targetVersion),
      threads_(threadsToUse(options.threads)),
      branching_(dynamic_cast<BranchingOutput*>(&iterator)),
      trail_(options.limits.maxDepth) {}

void GraphWriter::write() {
    iterator().allowThreads(threads_);
    try {
        if (document_.header.content == ContentType::Image) {
            writeImageRecord(as<Image>(document_.root));
        } else {
            writeObject(document_.root);
        }
        // Arrays in the annex need new ArrayIDs, since the IDs that they were read with are UniqueIDs.
        if (!annex_.empty()) arrayIds_.numberFromStart();
        annex::write(*this, document_, annex_);
    } catch (const Error& error) {
        Diagnostic diagnostic = error.diagnostic();
        if (error.code() != ErrorCode::Io) diagnostic.fieldPath = trail_.path();
        throw Error(error.code(), std::move(diagnostic));
    }
    if (document_.rest && document_.rest->dialect == iterator().dialect())
        iterator().writeRest(document_.rest->content);
    reportOutcome();
    for (std::string& message : iterator().finish()) warnings_.add({std::move(message)});
}

void GraphWriter::reportOutcome() {
    std::vector<std::string> lost;
    for (const auto& [what, count] : losses_) {
        lost.push_back(what + (count > 1 ? " (" + std::to_string(count) + " times)" : ""));
    }
    std::string versions = "file version " + std::to_string(version());
    for (const Domain& domain : document_.header.domains)
        versions += " with " + domain.name + ":" + std::to_string(domain.version);
    const std::string noPlace = versions + " has no place for " + join(lost, ", ");
    if (!lost.empty() && !options_.allowLoss) throw Error(ErrorCode::WouldLoseData, noPlace);
    if (!lost.empty()) warnings_.add({noPlace + "; left out"});
    if (!leftOut_.empty()) {
        const std::string notKept = "not kept: " + join({leftOut_.begin(), leftOut_.end()}, "; ");
        if (options_.strict) throw Error(ErrorCode::WouldLoseData, notKept);
        warnings_.add({notKept});
    }

    if (!carriedParts_.empty()) {
        warnings_.add({"kept where OpenSceneGraph does not look, and restored on the way back: " +
                       join({carriedParts_.begin(), carriedParts_.end()}, "; ")});
    }
    if (hidesImageFiles_ && !encryptionFor(document_, options_)) {
        warnings_.add(
            {"embedded image files are kept, but OpenSceneGraph needs side files to show them in text, and "
             "only output to a file can have those"});
    }
    if (hidesMipmaps_ && !encryptionFor(document_, options_))
        warnings_.add({"mipmaps are kept, but in text OpenSceneGraph sees only each image's first level"});
}

bool GraphWriter::uses(const LayoutVariant& variant) {
    if (options_.targetVersion) return variant.usual.contains(version());
    return (isBinary() || variant.alsoInText) && variant.possible.contains(version()) &&
           document_.layoutVariants.contains(variant.name);
}

void GraphWriter::reportLoss(std::string_view what) {
    const std::string path = trail_.path();
    ++losses_[std::string(what) + (path.empty() ? "" : " in " + path)];
}

bool GraphWriter::writeArrayId(const Ref<Object>& array) {
    if (isPiece_) leaveToCallingThread();
    const auto [id, isNew] = arrayIds_.assign(array, true);
    items("ArrayID", id);
    return isNew;
}

const ClassLayout& GraphWriter::layoutOf(const Object& object) {
    const ClassLayout& layout = layouts_.of(object);
    if (layout.unlistedLink != nullptr && (!object.provenance.id || document_.format.empty()))
        throw UnlistedDomain{layout.unlistedLink->domain};
    if (layout.newerLink != nullptr && isBinary() && !(schema_ && object.provenance.id)) {
        throw Error(ErrorCode::Unsupported,
                    "cannot write " + std::string(layout.wrapper->name) + " in binary for a version of the domain " +
                        std::string(layout.newerLink->domain) +
                        " that is newer than its wrappers; write text, or a version that they know");
    }
    return layout;
}

template <class Content>
void GraphWriter::writeRecord(std::string_view className, const Ref<Object>& object, const Content& content) {
    const IdAssigner::Assignment assigned = assignId(object);
    iterator().writeClassName(className);
    iterator().openBlock(BlockKind::Object);
    line("UniqueID", assigned.id);
    if (assigned.isNew) {
        isOutOfSequence_ = lastDefinedId_ ? assigned.id != *lastDefinedId_ + 1 : isPiece_;
        lastDefinedId_ = assigned.id;
        content(assigned.id);
    }
    iterator().closeBlock(BlockKind::Object);
}

void GraphWriter::writeObject(const Ref<Object>& given) {
    const Ref<Object>& object = expanded_ != nullptr ? expanded_->inPlaceOf(given) : given;
    if (!object && isForTargetVersion() && version() < firstVersionWithNull) {
        return writeRecord(annex::nullClass, make<Object>(), [](std::uint32_t /*id*/) {});
    }
    if (!object) {
        iterator().writeWord("NULL");
        return line();
    }
    if (object->provenance.standsFor) {
        requireUnedited(registry_, *object);
        return trail_.within(nullptr, [&] { writeObject(object->provenance.standsFor); });
    }
    if (casts_.isA<UnknownObject>(*object))
        return writeUnknownObject(object, static_cast<const UnknownObject&>(*object));

    prefetchAfter(object.get());
    const ClassLayout& layout = layoutOf(*object);
    trail_.within(&layout, [&] {
        writeRecord(layout.wrapper->name, object, [&](std::uint32_t id) {
            writeFields(object, id, layout);
            writeRemnant(object, id, layout.wrapper->name);
            if (layout.isImage && image_record::hasPicture(static_cast<const Image&>(*object))) {
                annex_.push_back({id, object, annex::ImageEntry{}});
                carriedParts_.insert("the picture of an image that is stored as a plain object");
            }
        });
    });
}

void GraphWriter::writeWeakObject(const Ref<Object>& object) {
    const bool leavesScene = object && !owned_.contains(*object);
    if (leavesScene) leftOut_.insert("the weak reference in " + trail_.path() + ", whose target is not in the scene");
    writeObject(leavesScene ? nullptr : object);
}

void GraphWriter::writeUnknownObject(const Ref<Object>& object, const UnknownObject& unknown) {
    requireUnedited(registry_, unknown);
    const std::string_view name =
        fitsInPlace(unknown.provenance.remnant.get()) ? std::string_view(unknown.className) : annex::placeholderClass;
    trail_.within(nullptr, [&] {
        writeRecord(name, object, [&](std::uint32_t id) { writeRemnant(object, id, unknown.className); });
    });
}

bool GraphWriter::fitsInPlace(const Remnant* remnant) {
    return remnant == nullptr || (remnant->dialect == iterator().dialect() &&
                                  (!remnant->origin || remnant->origin->header.version == version()));
}

void GraphWriter::requireDomainsOf(const Remnant& remnant, std::string_view className) {
    if (!document_.origins.contains(remnant.origin)) {
        if (isPiece_) leaveToCallingThread();
        throw ForeignRemnant{remnant.origin};
    }
    const FileHeader& origin = remnant.origin->header;
    const std::optional<std::string> domain = changedDomain(registry_, className, origin, document_.header);
    if (!domain) return;
    throw Error(ErrorCode::Unsupported, "cannot write " + *domain + ":" + std::to_string(domainVersion(*domain)) +
                                            ", since the unknown content of " + std::string(className) +
                                            " was written with " + *domain + ":" +
                                            std::to_string(origin.domainVersion(*domain)) +
                                            "; keep that version, or give the class a wrapper or a description");
}

void GraphWriter::writeRemnant(const Ref<Object>& object, std::uint32_t id, std::string_view className) {
    const Remnant* remnant = object->provenance.remnant.get();
    if (remnant == nullptr) return;
    if (remnant->origin) requireDomainsOf(*remnant, className);
    if (!fitsInPlace(remnant)) {
        annex_.push_back({id, object, annex::RemnantEntry{}});
        if (remnant->origin || as<UnknownObject>(object)) {
            hiddenContent_.add(*object, className);
        } else {
            carriedParts_.insert("unknown fields of " + std::string(className));
        }
        return;
    }
    for (const Remnant::Piece& piece : remnant->pieces) {
        iterator().writeUnknown(piece.content);
        if (piece.isImageRecord) {
            writeImageRecord(as<Image>(piece.object));
        } else if (piece.object) {
            writeObject(piece.object);
        }
    }
}

void GraphWriter::writeBinaryFields(const Object& object, const ClassLayout& layout) {
    for (const LayoutField& field : layout.stored) {
        trail_.setField(&field);
        if (!field.isOptional || flag(isPresent(object, layout, field))) field.write(*this, object);
    }
}

void GraphWriter::writeTextFields(const Object& object, const ClassLayout& layout) {
    const std::string_view afterObject = nextField_;
    const LayoutField* const end = layout.stored.data() + layout.stored.size();
    const LayoutField* const guard = iterator().hasBlindReaders() ? guardAgainst(afterObject, object, layout) : nullptr;
    const auto firstWrittenFrom = [&](const LayoutField* from) {
        return std::find_if(
            from, end, [&](const LayoutField& field) { return &field == guard || isNamed(object, layout, field); });
    };
    const LayoutField* next = firstWrittenFrom(layout.stored.data());
    // A record with no fields and an ID out of sequence would look like a reference to a deleted object.
    if (next == end && isOutOfSequence_ && layout.neutralField() != nullptr) {
        if (isPiece_) leaveToCallingThread();
        next = layout.neutralField();
    }
    while (next != end) {
        const LayoutField& field = *std::exchange(next, firstWrittenFrom(next + 1));
        nextField_ = next != end ? next->serializer->name : afterObject;
        trail_.setField(&field);
        iterator().writeLabel(field->name);
        writeNamedField(object, field);
    }
    nextField_ = afterObject;
}

void GraphWriter::writeFields(const Ref<Object>& object, std::uint32_t id, const ClassLayout& layout) {
    isBinary() ? writeBinaryFields(*object, layout) : writeTextFields(*object, layout);
    trail_.setField(nullptr);
    accountForUnstoredFields(object, id, layout);
}

void GraphWriter::writeNamedField(const Object& object, const LayoutField& field) {
    if (!field.holdsObject()) {
        field.write(*this, object);
    } else if (flag(field.state(object, object) != FieldState::Unset)) {
        block([&] { field.write(*this, object); }, BlockKind::TextOnly);
    }
    line();
}

void GraphWriter::accountForUnstoredFields(const Ref<Object>& object, std::uint32_t id, const ClassLayout& layout) {
    const auto account = [&](const LayoutField& field, bool isLeftOut) {
        if (isLeftOut) {
            ++losses_[layout.pathOf(field)];
        } else {
            annex_.push_back({id, object, annex::FieldEntry{&layout, &field}});
            carriedParts_.insert(layout.pathOf(field));
        }
    };
    for (const LayoutField& field : layout.outOfRange) {
        const bool losesAbsence =
            field.unsetsDefault && !field.link->domain.empty() && field.state(*object, *object) == FieldState::Unset;
        if (!losesAbsence && !field.isLost(*object, *layout.fresh)) continue;
        if (const std::string_view domain = field.link->domain; !domain.empty() && field->isLostOutOfRange == nullptr) {
            if (FieldCopier(registry_, document_.header.domains).isRestored(field, *object, layout, version()))
                continue;
            if (domainVersion(domain) > field->versions.last) {
                leftOut_.insert(layout.pathOf(field) + ", which the class removed after " + std::string(domain) + ":" +
                                std::to_string(field->versions.last));
                continue;
            }
        }
        const bool isRetired = field.isRetiredIn(version());
        if (isRetired && expanded_ == nullptr) {
            if (isPiece_) leaveToCallingThread();
            throw UnexpandedMesh{};
        }
        // What could not be expanded goes in the annex, unless the caller asked for this version.
        account(field, !isRetired || options_.targetVersion);
    }
    for (const LayoutField& field : layout.displaced) {
        if (field.state(*object, *layout.fresh) != FieldState::Changed) continue;
        const bool isLeftOut = options_.targetVersion && field->variant != nullptr;
        if (!isLeftOut || field.isLost(*object, *layout.fresh)) account(field, isLeftOut);
    }
    if (isBinary()) return;
    // Text that leaves out a user field means its default, and cannot say that it has no value.
    for (const LayoutField& field : layout.stored) {
        if (!field.unsetsDefault || field.holdsObject() || field.state(*object, *object) != FieldState::Unset) continue;
        annex_.push_back({id, object, annex::UnsetEntry{{&layout, &field}}});
        carriedParts_.insert("the absence of " + layout.pathOf(field));
    }
}

void GraphWriter::writeImageRecord(const Ref<Image>& image) {
    if (!image) throw Error(ErrorCode::Misuse, "an image must be here");
    const ClassLayout& layout = layouts_.ofImageRecord(layoutOf(*image));
    const std::string className(image->unknownClassName.empty() ? layout.wrapper->name : image->unknownClassName);
    const auto [id, isNew] = assignId(image);
    if (version() >= image_record::firstVersionWithClassName) {
        line("ClassName", word(className));
    } else if (className != image_record::baseClass && isNew) {
        reportLoss("the class " + className);
    }
    line("UniqueID", id);
    if (!isNew) return;
    isOutOfSequence_ = false;
    lastDefinedId_ = id;

    if (!isBinary() && image->storage == Image::Storage::Pixels) {
        hidesMipmaps_ = hidesMipmaps_ || !image->mipmapOffsets.empty();
        if (options_.targetVersion && version() < image_record::firstVersionWithPixelsInText && !image->data.empty()) {
            throw Error(ErrorCode::Unsupported,
                        "readers of file version " + std::to_string(version()) +
                            " cannot read pixels in text; write binary, or make the images external");
        }
    }
    if (const auto bytesInRecord = image_record::writePicture(*this, *image, sideFileFor(image))) {
        annex_.push_back({id, image, annex::ImageEntry{*bytesInRecord}});
    }
    trail_.within(&layout, [&, imageId = id] {
        writeFields(image, imageId, layout);
        writeRemnant(image, imageId, className);
    });
}

std::string GraphWriter::sideFileFor(const Ref<Image>& image) {
    if (isBinary() || image->storage != Image::Storage::EmbeddedFile || image->data.empty()) return {};
    if (imageFiles_ == nullptr) {
        hidesImageFiles_ = true;
        return image->fileName;
    }
    std::string name = sideFileName(registry_, *image);
    imageFiles_->try_emplace(name, image);
    return name;
}

}  // namespace osgserial
