#include "newer_records.h"

#include <osgserial/core/branching.h>

#include <algorithm>
#include <array>
#include <optional>

#include "graph_reader.h"

namespace osgserial {
namespace {

[[noreturn]] void refuseNewerRecord(GraphReader& in, const std::string& reason) {
    in.iterator().fail(ErrorCode::Unsupported,
                       "this record cannot be read safely, since " + reason +
                           "; use newer wrappers, or have its program write text or an older version of the domain");
}

/// The fields that the schema has and the wrappers do not. They must all come after the known ones.
std::vector<Schema::Field> addedFields(GraphReader& in, const ClassLayout& layout, const Schema& schema) {
    std::vector<Schema::Field> added;
    const auto requireNothingAdded = [&] {
        if (!added.empty()) refuseNewerRecord(in, "the new field " + inQuotes(added[0].name) + " precedes known ones");
    };
    for (const Associate& link : in.registry().findClass(layout.wrapper->name)->chain) {
        const ObjectWrapper& wrapper = *link.wrapper;
        const bool hasStored = std::ranges::count(layout.stored, &wrapper, &LayoutField::link) > 0;
        if (hasStored) requireNothingAdded();
        if (!isNewerInFile(wrapper, in.registry(), in.document().header)) continue;

        const std::vector<Schema::Field>* listed = schema.fieldsOf(wrapper.name);
        if (listed == nullptr && hasStored) refuseNewerRecord(in, "the schema lacks " + std::string(wrapper.name));
        if (listed == nullptr) continue;
        for (const Schema::Field& field : *listed) {
            const auto known = std::ranges::count(wrapper.fields, field.name, &Serializer::name);
            if (known == 0) {
                added.push_back(field);
                continue;
            }
            const auto isSame = [&](const Serializer& own) {
                return own.name == field.name && Schema::typeOf(own) == field.type;
            };
            if (std::ranges::none_of(wrapper.fields, isSame) ||
                std::ranges::count(*listed, field.name, &Schema::Field::name) > known)
                refuseNewerRecord(in, "the schema does not give " + inQuotes(field.name) + " its known type");
            requireNothingAdded();
        }
    }
    return added;
}

/// The bytes that a field takes, if its type settles that.
std::optional<std::size_t> fixedSizeOf(FieldType type) {
    using enum FieldType;
    const auto positionIn = [&](FieldType first, FieldType last) -> std::optional<std::size_t> {
        if (type < first || type > last) return std::nullopt;
        return static_cast<std::size_t>(type) - static_cast<std::size_t>(first);
    };
    if (const auto i = positionIn(Bool, Plane))
        return std::array<std::size_t, 17>{1, 1, 1, 2, 2, 4, 4, 4, 8, 8, 16, 12, 24, 16, 32, 32, 32}[*i];
    if (const auto i = positionIn(Vec2b, Vec4ui)) return (2 + *i / 6) << (*i % 6 / 2);  // 2 to 4 of b ub s us i ui.
    if (const auto i = positionIn(BoundingBoxf, BoundingSphered)) return std::array<std::size_t, 4>{24, 48, 16, 32}[*i];
    if (type == GlEnum || type == Enum) return 4;
    return std::nullopt;
}

/// False if only the field's wrapper could tell where it ends.
bool stepOver(InputStream& in, FieldType type) {
    if (const std::optional<std::size_t> size = fixedSizeOf(type)) {
        Bytes bytes(*size);
        in.iterator().readNumbers(NumberType::UInt8, bytes.data(), bytes.size());
        return true;
    }
    osgserial::Matrix matrix;
    switch (type) {
        case FieldType::String: in.iterator().readString(); return true;
        case FieldType::Matrix: in.items(matrix); return true;
        case FieldType::User:
        case FieldType::Object:
        case FieldType::Image: return !in.iterator().readBool();
        case FieldType::List:
        case FieldType::Vector:
        case FieldType::Map: return in.readCount() == 0;
        default: return false;
    }
}

}  // namespace

void readNewerRecord(GraphReader& in, Object& object, const ClassLayout& layout, const Schema* schema) {
    if (schema == nullptr) refuseNewerRecord(in, "the file has no schema");
    auto* const cursor = dynamic_cast<BranchingInput*>(&in.iterator());
    if (cursor == nullptr || !in.iterator().canSkip() || layout.isImage)
        refuseNewerRecord(in, "nothing marks where it ends");
    const std::vector<Schema::Field> added = addedFields(in, layout, *schema);
    in.readBinaryFields(object, layout);

    const std::uint64_t endOfKnown = cursor->offset();
    for (const Schema::Field& field : added) {
        if (!stepOver(in, field.type))
            refuseNewerRecord(in, "the schema cannot tell the size of the new field " + inQuotes(field.name));
    }
    const std::uint64_t end = cursor->offset();
    cursor->moveTo(endOfKnown);
    if (in.unknownContent().hasContent()) in.unknownContent().readField(object, layout);
    // A schema also lists the fields that a version has removed, so only the size shows a removal.
    if (cursor->offset() != end) refuseNewerRecord(in, "it lacks some of the fields that the schema lists");
}

}  // namespace osgserial
