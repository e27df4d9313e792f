// The interpreter of described types. As in a layout in C++, one function serves both directions: it gets an
// InputStream and a Datum, or an OutputStream and a const one.

#include "value_codec.h"

#include <osgserial/core/field_recorder.h>
#include <osgserial/core/items.h>

#include <algorithm>
#include <cstring>

#include "../old_style.h"
#include "default_reader.h"

namespace osgserial::described {
namespace {

using Kind = ValueType::Kind;

void transfer(InputStream& in, const ValueType& type, Datum& datum);
void transfer(OutputStream& out, const ValueType& type, const Datum& datum);

Datum initialDatumOf(const ValueType& type);

Datum initialItemsOf(const ValueType& type) {
    Datum datum;
    std::ranges::transform(type.items, std::back_inserter(datum.parts), initialDatumOf);
    return datum;
}

Datum initialDatumOf(const ValueType& type) {
    return type.kind == Kind::Sequence || type.kind == Kind::Block ? initialItemsOf(type) : Datum{type.initial};
}

bool isSame(const Datum& left, const Datum& right) {
    return left.bytes == right.bytes && left.object == right.object &&
           std::ranges::equal(left.parts, right.parts, isSame);
}

/// Gives `move` the datum as a T.
template <class T>
void asValue(Datum& datum, const auto& move) {
    T value{};
    move(value);
    datum.bytes.resize(sizeof value);
    std::memcpy(datum.bytes.data(), &value, sizeof value);
}

template <class T>
void asValue(const Datum& datum, const auto& move) {
    T value{};
    std::memcpy(static_cast<void*>(&value), datum.bytes.data(), sizeof value);
    move(value);
}

void transferNumbers(InputStream& in, const ValueType& type, Datum& datum, std::size_t size, std::size_t /*perLine*/) {
    const std::size_t count = size / sizeOf(type.numberType);
    if (count > in.iterator().roomFor(type.numberType))
        in.iterator().fail(ErrorCode::Truncated, "the rest of the file is too short for the numbers that belong here");
    datum.bytes.resize(size);
    if (count > 0) in.iterator().readNumbers(type.numberType, datum.bytes.data(), count);
}

void transferNumbers(OutputStream& out, const ValueType& type, const Datum& datum, std::size_t size,
                     std::size_t perLine) {
    const std::size_t numberSize = sizeOf(type.numberType);
    if (size > 0)
        out.iterator().writeNumbers(type.numberType, datum.bytes.data(), size / numberSize,
                                    perLine * type.initial.size() / numberSize);
}

void transferMatrix(auto& io, const ValueType& type, auto& datum) {
    asValue<Matrix>(datum, [&](Matrix& matrix) {
        io.items(matrix);
        if (type.fieldType != FieldType::Matrixf || io.isBinary()) return;
        // Binary holds doubles, but only such as OpenSceneGraph's floats give.
        const auto rounded = [](double value) { return static_cast<double>(static_cast<float>(value)); };
        for (Vec4d& row : matrix.rows) row = {rounded(row.x), rounded(row.y), rounded(row.z), rounded(row.w)};
    });
}

void transferText(InputStream& in, const ValueType& type, Datum& datum) {
    const bool isBare = type.kind == Kind::Word && !readsDefault(in);
    const std::string_view text = isBare ? in.iterator().readWord() : in.iterator().readString();
    datum.bytes.assign(text.begin(), text.end());
}

void transferText(OutputStream& out, const ValueType& type, const Datum& datum) {
    type.kind == Kind::Word ? out.iterator().writeWord(asText(datum.bytes))
                            : out.iterator().writeString(asText(datum.bytes));
}

/// Gives `move` the datum's object as a T.
template <class T>
void asObject(Datum& datum, const auto& move) {
    Ref<T> object;
    move(object);
    datum.object = std::move(object);
}

template <class T>
void asObject(const Datum& datum, const auto& move) {
    const Ref<T> object = as<T>(datum.object);
    if (!object) throw Error(ErrorCode::Unsupported, "this file version needs an image, array or primitive set here");
    move(object);
}

void transferItems(auto& io, const ValueType& type, auto& datum) {
    if constexpr (std::remove_cvref_t<decltype(io)>::isReading) datum.parts.resize(type.items.size());
    for (std::size_t i = 0; i < type.items.size(); ++i) transfer(io, type.items[i], datum.parts[i]);
}

bool isInVersion(const auto& io, const ValueType& type) {
    return type.versions.contains(type.word.empty() ? io.version() : io.domainVersion(type.word));
}

void transferVersioned(InputStream& in, const ValueType& type, Datum& datum) {
    datum = initialItemsOf(type);
    if (isInVersion(in, type)) transferItems(in, type, datum);
}

void transferVersioned(OutputStream& out, const ValueType& type, const Datum& datum) {
    const bool looksForObjects = dynamic_cast<const FieldRecorder*>(&out) != nullptr;
    if (datum.parts.empty()) return transferVersioned(out, type, initialItemsOf(type));
    if (isInVersion(out, type) || looksForObjects) return transferItems(out, type, datum);
    if (!isSame(datum, initialItemsOf(type))) out.reportLoss("the values that only other versions have");
}

std::size_t transferCount(InputStream& in, std::size_t /*stored*/) { return in.readCount(); }

std::size_t transferCount(OutputStream& out, std::size_t stored) {
    out.writeCount(stored);
    return stored;
}

bool atBlockStart(InputStream& in) { return in.iterator().atBlockStart(); }
bool atBlockStart(OutputStream& /*out*/) { return false; }

void transferPacked(auto& io, const ValueType& type, auto& datum) {
    const ValueType& element = type.items.front();
    const std::size_t count = transferCount(io, datum.bytes.size() / element.initial.size());
    const auto elements = [&] { transferNumbers(io, element, datum, count * element.initial.size(), type.perLine); };
    if (type.kind == Kind::List) return io.block(elements);
    if (type.kind == Kind::Container && (count > 0 || atBlockStart(io))) return io.block(elements, BlockKind::TextOnly);
    elements();
}

void transferElements(auto& io, const ValueType& type, auto& datum) {
    if (type.isPacked()) return transferPacked(io, type, datum);
    std::size_t done = 0;
    const auto each = [&](auto& element) {
        transferItems(io, type, element);
        if (type.perLine > 0 && ++done % type.perLine == 0) io.line();
    };
    if (type.kind == Kind::List) return io.list(datum.parts, each);
    if (type.kind == Kind::Container) return io.compactList(datum.parts, each, BlockKind::TextOnly);
    const std::size_t count = transferCount(io, datum.parts.size());
    for (std::size_t i = 0; i < count; ++i) {
        if constexpr (std::remove_cvref_t<decltype(io)>::isReading) datum.parts.emplace_back();
        each(datum.parts[i]);
    }
}

void transferLabel(InputStream& in, std::string_view label) { in.iterator().readLabel(label); }
void transferLabel(OutputStream& out, std::string_view label) { out.iterator().writeLabel(label); }

void transferHex(auto& io, const ValueType& type, auto& datum) {
    withNumberType(type.numberType, [&]<class T>(T /*zero*/) {
        if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::uint32_t))
            asValue<T>(datum, [&](T& value) { io.items(hex(value)); });
    });
}

void transferAny(auto& io, const ValueType& type, auto& datum) {
    using Int = std::int32_t;
    const auto item = [&](auto& value) { io.items(value); };
    const auto arrayRecord = [&](auto& array) { oldStyleArray(io, array); };
    const auto primitiveSetRecord = [&](auto& primitives) { oldStylePrimitiveSet(io, primitives); };
    const bool hasArrayObjects = io.version() >= firstVersionWithArrayObjects;
    switch (type.kind) {
        case Kind::Bool: return asValue<bool>(datum, item);
        case Kind::Numbers: return transferNumbers(io, type, datum, type.initial.size(), 0);
        case Kind::Hex: return transferHex(io, type, datum);
        case Kind::Matrix: return transferMatrix(io, type, datum);
        case Kind::GlEnum: return asValue<GlEnum>(datum, item);
        case Kind::Enum:
            return asValue<Int>(datum, [&](Int& value) { io.items(detail::EnumItem<Int>{value, type.names}); });
        case Kind::Flags:
            return asValue<Int>(datum, [&](Int& value) { io.items(detail::FlagsItem<Int>{value, type.names}); });
        case Kind::String:
        case Kind::Word: return transferText(io, type, datum);
        case Kind::Object: return item(datum.object);
        case Kind::Image: return asObject<Image>(datum, [&](auto& image) { io.items(imageRecord(image)); });
        case Kind::Array: return hasArrayObjects ? item(datum.object) : asObject<Array>(datum, arrayRecord);
        case Kind::ArrayRecord: return asObject<Array>(datum, arrayRecord);
        case Kind::PrimitiveSet:
            return hasArrayObjects ? item(datum.object) : asObject<PrimitiveSet>(datum, primitiveSetRecord);
        case Kind::PrimitiveSetRecord: return asObject<PrimitiveSet>(datum, primitiveSetRecord);
        case Kind::Label: return transferLabel(io, type.word);
        case Kind::LineEnd: return io.line();
        case Kind::Sequence: return transferItems(io, type, datum);
        case Kind::Block: return io.block([&] { transferItems(io, type, datum); });
        case Kind::Optional: return io.flag(!datum.parts.empty()) ? transferItems(io, type, datum) : void();
        case Kind::Versioned: return transferVersioned(io, type, datum);
        case Kind::Repeat:
        case Kind::List:
        case Kind::Container: return transferElements(io, type, datum);
        case Kind::Unknown: throw Error(ErrorCode::Misuse, "this field has no layout");
    }
}

void transfer(InputStream& in, const ValueType& type, Datum& datum) {
    datum = {};
    transferAny(in, type, datum);
}

void transfer(OutputStream& out, const ValueType& type, const Datum& datum) { transferAny(out, type, datum); }

const ValueType& typeOf(const DescribedValue& value) { return *static_cast<const ValueType*>(value.owner); }

void readValue(InputStream& in, void* address) {
    DescribedValue& value = *static_cast<DescribedValue*>(address);
    // Apart from the value, which a cycle of references can lead back to before it is whole.
    Datum datum;
    transfer(in, typeOf(value), datum);
    value.isSet = typeOf(value).kind != Kind::Object || datum.object != nullptr;
    value.datum = std::move(datum);
}

void writeValue(OutputStream& out, const void* address) {
    const DescribedValue& value = *static_cast<const DescribedValue*>(address);
    transfer(out, typeOf(value), value.datum);
}

FieldState stateOfValue(const void* address, const void* fresh) {
    const DescribedValue& value = *static_cast<const DescribedValue*>(address);
    if (mayBeAbsent(typeOf(value).fieldType)) return value.isSet ? FieldState::Changed : FieldState::Unset;
    return isSame(value.datum, static_cast<const DescribedValue*>(fresh)->datum) ? FieldState::Default
                                                                                 : FieldState::Changed;
}

void unsetValue(void* address) {
    DescribedValue& value = *static_cast<DescribedValue*>(address);
    if (mayBeAbsent(typeOf(value).fieldType)) value = initialValueOf(typeOf(value));
}

}  // namespace

const ValueCodec valueCodec{&readValue, &writeValue, &stateOfValue, &unsetValue};

bool mayBeAbsent(FieldType type) {
    return type == FieldType::User || type == FieldType::Object || type == FieldType::Image;
}

DescribedValue initialValueOf(const ValueType& field) {
    return {&field, !mayBeAbsent(field.fieldType), initialDatumOf(field)};
}

}  // namespace osgserial::described
