#include <osgserial/core/compared_fields.h>
#include <osgserial/core/fields.h>
#include <osgserial/core/remnant.h>

#include <algorithm>

#include "graph/image_record.h"

namespace osgserial::comparison {
namespace {

using Role = ComparedField::Role;

// What an object holds beyond its wrapper's table is described by fields that only write.

template <class Class, auto write>
void writeWhole(OutputStream& out, const void* object) {
    write(out, *static_cast<const Class*>(object));
}

FieldState alwaysSet(const void* /*object*/, const void* /*fresh*/) { return FieldState::Changed; }

template <class Class, auto write>
constexpr ValueCodec writingCodec{nullptr, &writeWhole<Class, write>, &alwaysSet, nullptr};

template <class Class, auto write>
constexpr Serializer extraField(std::string_view name) {
    return {name, FieldType::User, &detail::locateObject<Class>, &writingCodec<Class, write>};
}

constexpr auto storages = names<Image::Storage>({
    {"PIXELS", Image::Storage::Pixels},
    {"EMBEDDED_FILE", Image::Storage::EmbeddedFile},
    {"EXTERNAL", Image::Storage::External},
    {"WRITTEN_OUT", Image::Storage::WrittenOut},
});

void writeImageClass(OutputStream& out, const Image& image) {
    if (out.version() >= image_record::firstVersionWithClassName) out.items(image.unknownClassName);
}

void writeStorage(OutputStream& out, const Image& image) { out.items(named(image.storage, storages)); }
void writeSize(OutputStream& out, const Image& image) { out.items(image.width, image.height, image.depth); }
void writeMipmaps(OutputStream& out, const Image& image) { out.numbers(image.mipmapOffsets, 0); }
void writePicture(OutputStream& out, const Image& image) { out.items(blob(image.data)); }

void writeRemnant(OutputStream& out, const Object& object) {
    if (!object.provenance.remnant) return;
    for (const Remnant::Piece& piece : object.provenance.remnant->pieces) {
        out.iterator().writeUnknown(piece.content);
        if (piece.object) out.items(piece.object);
    }
}

constexpr Serializer imageClassField = extraField<Image, writeImageClass>("ClassName");
constexpr Serializer storageField = extraField<Image, writeStorage>("Storage");
constexpr Serializer sizeField = extraField<Image, writeSize>("Size");
constexpr Serializer mipmapsField = extraField<Image, writeMipmaps>("MipmapOffsets");
constexpr Serializer pictureField = extraField<Image, writePicture>("Data");
constexpr Serializer remnantField = extraField<Object, writeRemnant>("(unknown content)");

/// The header with the higher, or the lower, of the two versions of the file and of each domain.
FileHeader extremeOf(const FileHeader& left, const FileHeader& right, bool isNewer) {
    const auto pick = [&](int a, int b) { return isNewer ? std::max(a, b) : std::min(a, b); };
    FileHeader header;
    header.version = pick(left.version, right.version);
    for (const FileHeader* each : {&left, &right}) {
        for (const Domain& domain : each->domains) {
            header.domains.push_back(
                {domain.name, pick(left.domainVersion(domain.name), right.domainVersion(domain.name))});
        }
    }
    return header;
}

bool bindSameValue(const Serializer& a, const Serializer& b, const Object& fresh) {
    if (a.valueIn(fresh) != b.valueIn(fresh)) return false;
    const bool isMember = a.valueIn(fresh) != dynamic_cast<const void*>(&fresh);
    return a.codec == b.codec || (isMember && a.name == b.name);
}

/// Whether the version lacks a field that says when that is a loss, and has no older field in its place.
bool mayDoWithout(const LayoutField& field, int version) {
    if (field->isLostOutOfRange == nullptr || !field.link->domain.empty()) return false;
    if (field->variant != nullptr) return !field->belongsToVariant && field->variant->usual.contains(version);
    const auto isPredecessor = [&](const Serializer& old) { return old.versions.last == field->versions.first - 1; };
    return version < field->versions.first && std::ranges::none_of(field.link->fields, isPredecessor);
}

}  // namespace

bool ComparedField::appliesTo(const Object& object) const {
    if (needsPicture && !image_record::hasPicture(static_cast<const Image&>(object))) return false;
    switch (role) {
        case Role::OnlyInOlder:
        case Role::OnlyInNewer:
            return serializer->isLostOutOfRange != nullptr ? serializer->isLostOutOfRange(object)
                                                           : serializer->state(object, *fresh) == FieldState::Changed;
        case Role::DescribesPixels: return static_cast<const Image&>(object).storage == Image::Storage::Pixels;
        case Role::Remnant: return object.provenance.remnant != nullptr;
        default: return true;
    }
}

ComparedFields::ComparedFields(const Registry& registry, const Document& left, const Document& right,
                               bool allowTargetLoss, const ExpandedMeshes* expanded)
    : registry_(registry),
      names_(namesOf(left)),
      allowTargetLoss_(allowTargetLoss),
      newer_(allowTargetLoss ? right.header : extremeOf(left.header, right.header, true)),
      older_(allowTargetLoss ? right.header : extremeOf(left.header, right.header, false)),
      versionsDiffer_(newer_.version != older_.version || newer_.domains != older_.domains),
      variants_(left.layoutVariants),
      layouts_(registry, newer_, nullptr, [this](const LayoutVariant& variant) { return choose(variant); }),
      owned_(registry, {left.root, right.root}),
      newerRecorder_(newer_, variants_, allowTargetLoss, &owned_, expanded),
      olderRecorder_(older_, variants_, allowTargetLoss, &owned_, expanded) {
    variants_.insert(right.layoutVariants.begin(), right.layoutVariants.end());
}

ClassLayouts::Variant ComparedFields::choose(const LayoutVariant& variant) const {
    using enum ClassLayouts::Variant;
    if (!allowTargetLoss_) return Either;
    return variant.usual.contains(newer_.version) ? With : Without;
}

const std::vector<ComparedField>& ComparedFields::of(const ObjectUse& reference) {
    const Object& object = *reference.object;
    std::vector<ComparedField>& fields = (reference.isArrayRecord ? ofArrayRecords_ : ofObjects_)[classKeyOf(object)];
    if (fields.empty()) fields = list(reference);
    return fields;
}

std::vector<ComparedField> ComparedFields::list(const ObjectUse& reference) {
    if (as<UnknownObject>(reference.object)) return {{&remnantField, Role::Remnant}};

    const ClassLayout& layout = layouts_.of(*reference.object);
    std::vector<ComparedField> fields;
    const auto add = [&](const Serializer& serializer, Role role) {
        const auto isSame = [&](const ComparedField& other) {
            return bindSameValue(*other.serializer, serializer, *layout.fresh);
        };
        if (reference.isArrayRecord && serializer.type != FieldType::Vector) return;
        if (std::ranges::none_of(fields, isSame)) fields.push_back({&serializer, role, layout.fresh.get()});
    };

    if (layout.isImage) {
        add(imageClassField, Role::Plain);
        add(storageField, Role::Plain);
        add(sizeField, Role::DescribesPixels);
        // An image record has these in every version, but for RowLength, which it never has.
        for (const Serializer& field : registry_.findClass(typeid(Image))->wrapper->fields) {
            const bool describesFile = field.name == "FileName" || field.name == "WriteHint";
            if (field.name == "RowLength") continue;
            add(field, describesFile ? Role::Plain : Role::DescribesPixels);
            fields.back().needsPicture = allowTargetLoss_ && !field.versions.contains(newer_.version);
        }
        add(mipmapsField, Role::DescribesPixels);
        add(pictureField, Role::Picture);
    }
    for (const auto* inVersion : {&layout.stored, &layout.displaced}) {
        for (const LayoutField& field : *inVersion) {
            if (allowTargetLoss_ && inVersion == &layout.displaced && field->variant != nullptr) continue;
            const Role role = versionsDiffer_ && mayDoWithout(field, older_.version) ? Role::OnlyInNewer : Role::Plain;
            add(*field.serializer, *field.link->type == typeid(Image) ? Role::DescribesPixels : role);
        }
    }
    for (const LayoutField& field : layout.outOfRange) {
        if (versionsDiffer_ || (!allowTargetLoss_ && field.isRetiredIn(newer_.version)))
            add(*field.serializer, Role::OnlyInOlder);
    }
    add(remnantField, Role::Remnant);
    return fields;
}

std::string_view ComparedFields::classOf(const Object* object) {
    if (object == nullptr) return "NULL";
    if (typeid(*object) == typeid(UnknownObject)) return static_cast<const UnknownObject*>(object)->className;
    return layouts_.of(*object).wrapper->name;
}

bool ComparedFields::haveSameClass(const Both<ObjectUse>& pair) {
    const Object* left = pair[leftSide].object.get();
    const Object* right = pair[rightSide].object.get();
    if (left == nullptr || right == nullptr) return left == right;
    return typeid(*left) == typeid(*right) && classOf(left) == classOf(right);
}

std::string ComparedFields::labelOf(const Object* object) {
    std::string label(classOf(object));
    if (object != nullptr && !object->name.empty()) label += ' ' + inQuotes(names_.shown(object->name));
    return label;
}

void ComparedFields::outline(const ComparedField& field, const Object& object, Outline& outline) {
    (field.role == Role::OnlyInOlder ? olderRecorder_ : newerRecorder_).record(*field.serializer, object, outline);
}

bool ComparedFields::outline(const ComparedField& field, const Both<ObjectUse>& pair, Both<Outline>& outlines) {
    const bool inLeft = field.appliesTo(*pair[leftSide].object);
    const bool inRight = field.appliesTo(*pair[rightSide].object);
    if (field.role == Role::DescribesPixels ? !(inLeft && inRight) : !(inLeft || inRight)) return false;

    for (const std::size_t side : bothSides) outline(field, *pair[side].object, outlines[side]);
    if (versionsDiffer_ && (outlines[leftSide].isIncomplete || outlines[rightSide].isIncomplete)) {
        for (const std::size_t side : bothSides)
            olderRecorder_.record(*field.serializer, *pair[side].object, outlines[side]);
    }
    return true;
}

}  // namespace osgserial::comparison
