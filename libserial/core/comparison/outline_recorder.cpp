#include <osgserial/core/outline_recorder.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cstring>

namespace osgserial::comparison {
namespace {

using ItemKind = Outline::Item::Kind;

constexpr std::size_t numbersInMatrixRow = 4;

template <class T>
std::string_view bytesOf(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

bool looksLikeText(std::string_view content) {
    return std::ranges::none_of(content, [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); });
}

}  // namespace

void OutlineBuilder::start(Outline& outline, FieldType type) {
    outline.clear();
    outline_ = &outline;
    blocks_.assign(1, {});
    isRowOpen_ = false;
    isAfterReference_ = false;
    isSequence_ = type == FieldType::List;
}

void OutlineBuilder::add(Outline::Item item, std::string_view bytes) {
    if (!isRowOpen_) {
        Block& block = blocks_.back();
        outline_->rows.push_back({.firstItem = outline_->items.size(),
                                  .parent = block.opener,
                                  .index = block.isList ? block.entries++ : noIndex});
    }
    item.offset = outline_->bytes.size();
    item.size = bytes.size();
    outline_->bytes.append(bytes);
    outline_->items.push_back(item);
    ++outline_->rows.back().itemCount;
    isRowOpen_ = !isSequence_ || item.kind == ItemKind::Numbers;
    isAfterReference_ = false;
}

void OutlineBuilder::addReference(ObjectUse reference) {
    if (isRowOpen_ && outline_->rows.back().reference != noIndex) endLine();
    add({ItemKind::Object}, {});
    outline_->rows.back().reference = outline_->references.size();
    outline_->references.push_back(std::move(reference));
    isRowOpen_ = false;
    isAfterReference_ = true;
}

void OutlineBuilder::writeBool(bool value) { add({ItemKind::Bool}, bytesOf(value)); }
void OutlineBuilder::writeHex(NumberType type, std::uint32_t value) { add({ItemKind::Hex, type}, bytesOf(value)); }
void OutlineBuilder::writeWord(std::string_view word) { add({ItemKind::Word}, word); }
void OutlineBuilder::writeString(std::string_view text) { add({ItemKind::String}, text); }
void OutlineBuilder::endLine() { isRowOpen_ = false; }

void OutlineBuilder::writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t /*perLine*/) {
    if (count > 0) add({ItemKind::Numbers, type}, {static_cast<const char*>(numbers), count * sizeOf(type)});
}

void OutlineBuilder::writeEnum(std::int32_t value, NameTable names) {
    add({.kind = ItemKind::Enum, .names = names}, bytesOf(value));
}

void OutlineBuilder::writeFlags(std::uint32_t value, NameTable names) {
    add({.kind = ItemKind::Flags, .names = names}, bytesOf(value));
}

void OutlineBuilder::writeBlob(ByteView bytes) {
    endLine();
    add({ItemKind::Blob}, asText(bytes));
    outline_->rows.back().elementSize = 1;
    endLine();
}

// In a list, a labelled line after an object belongs to the same entry, as `Value ON` does after a state attribute.
void OutlineBuilder::writeLabel(std::string_view label) {
    if (isAfterReference_ && blocks_.back().isList &&
        outline_->items[outline_->rows.back().firstItem].kind == ItemKind::Object)
        isRowOpen_ = true;
    writeWord(label);
}

void OutlineBuilder::openBlock(BlockKind /*kind*/) {
    Block block{.opener = blocks_.back().opener, .firstRow = outline_->rows.size()};
    if (isRowOpen_) {
        const Outline::Item& last = outline_->items.back();
        block.opener = block.firstRow - 1;
        block.isList =
            last.kind == ItemKind::Numbers && last.type == NumberType::UInt32 && last.size == sizeof block.length;
        if (block.isList) std::memcpy(&block.length, outline_->bytesOf(last).data(), last.size);
        outline_->rows.back().opensList = block.isList;
    }
    blocks_.push_back(block);
    isRowOpen_ = false;
    isAfterReference_ = false;
}

// A block with nothing but one run of numbers is an array, or without a length a matrix.
void OutlineBuilder::closeBlock(BlockKind /*kind*/) {
    const Block& block = blocks_.back();
    if (isRowOpen_ && outline_->rows.size() == block.firstRow + 1) {
        Outline::Row& row = outline_->rows.back();
        const Outline::Item& item = outline_->items.back();
        if (row.itemCount == 1 && item.kind == ItemKind::Numbers) {
            const std::size_t numbers = item.size / sizeOf(item.type);
            const std::size_t elements = block.isList ? block.length : numbers / numbersInMatrixRow;
            row.elementSize = elements > 0 && numbers % elements == 0 ? item.size / elements : sizeOf(item.type);
            row.index = noIndex;
        }
    }
    blocks_.pop_back();
    isRowOpen_ = false;
    isAfterReference_ = false;
}

void OutlineBuilder::writeUnknown(std::string_view content) {
    if (!looksLikeText(content)) return writeBlob(asBytes(content));
    for (const std::string_view line : split(content, "\n")) {
        writeWord(line);
        endLine();
    }
}

void OutlineRecorder::record(const Serializer& field, const Object& object, Outline& outline) {
    start(outline, field.type);
    outline.isSet = field.state(object, object) != FieldState::Unset;
    if (outline.isSet) field.write(*this, object);
}

bool OutlineRecorder::uses(const LayoutVariant& variant) {
    return variant.alsoInText && variant.possible.contains(version()) && variants_.contains(variant.name);
}

bool OutlineRecorder::writeArrayId(const Ref<Object>& array) {
    addReference({array, true});
    return false;
}

void OutlineRecorder::writeObject(const Ref<Object>& object) {
    if (object && !object->provenance.id) unread_.push_back(object);
    addReference(referenceTo(object, expanded_));
}

void OutlineRecorder::writeWeakObject(const Ref<Object>& object) {
    writeObject(object && (owned_ == nullptr || owned_->contains(*object)) ? object : nullptr);
}

ObjectUse OutlineRecorder::referenceTo(const Ref<Object>& object, const ExpandedMeshes* expanded) {
    const Ref<Object>& original = object && object->provenance.standsFor ? object->provenance.standsFor : object;
    return {expanded != nullptr ? expanded->inPlaceOf(original) : original};
}

}  // namespace osgserial::comparison
