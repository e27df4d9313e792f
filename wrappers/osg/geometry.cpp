// osg::Geometry. Its fields before and after file version 112 bind the same members, so a scene moves between the two.

#include <osgserial/core/registry.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/wrappers/layouts.h>
#include "old_style.h"

#include <algorithm>

#include "osg/families.h"

namespace osgserial {
namespace {

using Attribute = Geometry::Attribute;
using Binding = Array::Binding;
using Use = Geometry::OldStyleUse;
using layouts::never;

constexpr int lastOld = firstVersionWithArrayObjects - 1;
constexpr int firstNew = firstVersionWithArrayObjects;

constexpr auto oldBindings = names<Binding>({
    {"BIND_OFF", Binding::Off},
    {"BIND_OVERALL", Binding::Overall},
    {"BIND_PER_PRIMITIVE_SET", Binding::PerPrimitiveSet},
    {"BIND_PER_PRIMITIVE", Binding::PerPrimitive},
    {"BIND_PER_VERTEX", Binding::PerVertex},
});

void readPrimitiveSets(InputStream& in, std::vector<Ref<PrimitiveSet>>& sets) {
    const auto each = [&](auto& set) { in.version() >= firstNew ? in.items(set) : oldStylePrimitiveSet(in, set); };
    in.compactList(sets, each, BlockKind::TextOnly);
}

void writePrimitiveSets(OutputStream& out, const std::vector<Ref<PrimitiveSet>>& sets) {
    if (out.version() >= firstNew)
        return out.compactList(
            sets, [&](auto& set) { out.items(set); }, BlockKind::TextOnly);

    std::vector<Ref<PrimitiveSet>> held = sets;
    if (std::erase_if(held, [](const auto& set) { return !hasOldStyleRecord(set.get()); }) > 0) {
        out.reportLoss("a primitive set of a later class");
    }
    out.compactList(
        held, [&](auto& set) { oldStylePrimitiveSet(out, set); }, BlockKind::TextOnly);
}

constexpr layouts::TwoWay<readPrimitiveSets, writePrimitiveSets> primitiveSetList;

void attributeArray(InputStream& in, Ref<Array>& array) { oldStyleArray(in, array); }
void attributeArray(OutputStream& out, const Ref<Array>& array) {
    oldStyleArray(out, array, out.version() >= firstNew);
}

void arrayData(auto& io, auto& array, auto& use) {
    io.block([&] {
        io.items("Array");
        if (io.flag(array != nullptr)) attributeArray(io, array);
        io.line();
        io.items("Indices");
        if (io.flag(use.indices != nullptr)) oldStyleArray(io, use.indices);
        io.line();
        io.line("Binding", named(use.binding, oldBindings));
        io.line("Normalize", use.normalize);
    });
}

/// The use that follows from the array alone.
Use impliedUse(const Array* array, Attribute attribute, std::uint32_t unit) {
    if (array == nullptr) return {attribute, unit, nullptr, Binding::Off, 0};
    const Binding binding = array->binding == Binding::Undefined ? Binding::PerVertex : array->binding;
    return {attribute, unit, nullptr, binding, array->normalize ? 1 : 0};
}

const Use* findUse(const Geometry& geometry, Attribute attribute, std::uint32_t unit) {
    const auto found = std::ranges::find_if(
        geometry.oldStyleUses, [&](const Use& use) { return use.attribute == attribute && use.unit == unit; });
    return found == geometry.oldStyleUses.end() ? nullptr : &*found;
}

/// Keeps the use, unless its array says it all.
void addUse(Geometry& geometry, const Array* array, Use use) {
    const Use implied = impliedUse(array, use.attribute, use.unit);
    const bool isBareGap = array == nullptr && use.attribute < Attribute::TexCoord;
    if (use.indices || use.binding != implied.binding || use.normalize != implied.normalize || isBareGap) {
        geometry.oldStyleUses.push_back(std::move(use));
    }
}

// The first use of an array gives it its binding.
void readOldUse(InputStream& in, Geometry& geometry, Ref<Array>& array, Use use) {
    arrayData(in, array, use);
    if (array && array->binding == Binding::Undefined) {
        array->binding = use.binding;
        array->normalize = use.normalize != 0;
    }
    addUse(geometry, array.get(), std::move(use));
}

// From version 112 the old fields occur only in the annex, with a copy of the array. The record's array is the real
// one.
void readAnnexedUse(InputStream& in, Geometry& geometry, Ref<Array>& array, Use use) {
    Ref<Array> copy;
    arrayData(in, copy, use);
    if (in.isBinary() && !array) array = copy;  // A schema has left the record no place for it.
    if (!array || !copy) return;

    if (!in.isBinary() && use.indices && elementCount(*array).value_or(SIZE_MAX) < elementCount(*copy)) {
        in.fail("the array with UniqueID " + std::to_string(array->provenance.id.value_or(0)) +
                " has fewer elements than these Indices were made for; correct them, and the copy of the array "
                "before them");
    }
    // Only the uses of a shared array differ from it by themselves.
    const Use shown = impliedUse(array.get(), use.attribute, use.unit);
    const bool differs = shown.binding != use.binding || array->normalize != (use.normalize != 0);
    if (!in.isBinary() && differs && !in.isShared(*array)) {
        use.binding = shown.binding;
        use.normalize = shown.normalize;
    }
    addUse(geometry, array.get(), std::move(use));
}

void oldUse(InputStream& in, Geometry& geometry, Ref<Array>& array, Attribute attribute, std::uint32_t unit) {
    (in.version() < firstNew ? readOldUse : readAnnexedUse)(in, geometry, array, impliedUse(nullptr, attribute, unit));
}

void oldUse(OutputStream& out, const Geometry& geometry, const Ref<Array>& array, Attribute attribute,
            std::uint32_t unit) {
    const Use* recorded = findUse(geometry, attribute, unit);
    const Use use = recorded != nullptr ? *recorded : impliedUse(array.get(), attribute, unit);
    arrayData(out, array, use);
}

void oldUses(InputStream& in, Geometry& geometry, std::vector<Ref<Array>>& arrays, Attribute attribute) {
    const bool isAnnexed = in.version() >= firstNew && (!in.isBinary() || !arrays.empty());
    std::vector<Ref<Array>> listed;
    std::uint32_t unit = 0;
    in.list(listed, [&](Ref<Array>& array) {
        if (isAnnexed && unit < arrays.size()) array = arrays[unit];
        in.items("Data");
        oldUse(in, geometry, array, attribute, unit++);
    });
    if (!isAnnexed) {
        arrays = std::move(listed);
    } else if (!arrays.empty() && arrays.size() != listed.size()) {
        in.fail("this entry describes " + std::to_string(listed.size()) + " arrays, but the mesh now has " +
                std::to_string(arrays.size()) + "; give the entry a Data block for each");
    }
}

void oldUses(OutputStream& out, const Geometry& geometry, const std::vector<Ref<Array>>& arrays, Attribute attribute) {
    std::uint32_t unit = 0;
    out.list(arrays, [&](const Ref<Array>& array) {
        out.items("Data");
        oldUse(out, geometry, array, attribute, unit++);
    });
}

/// Whether the use has indices of its own, or a binding that an array object cannot express.
bool needsOldStyle(const Geometry& geometry, const Array* array, Attribute attribute, std::uint32_t unit) {
    if (array == nullptr) return false;
    const Use* use = findUse(geometry, attribute, unit);
    return array->binding == Binding::PerPrimitive ||
           (use != nullptr &&
            (use->indices || use->binding != array->binding || (use->normalize != 0) != array->normalize));
}

template <Attribute attribute, auto member>
struct OldArray {
    void operator()(auto& io, auto& geometry) const { oldUse(io, geometry, geometry.*member, attribute, 0); }

    static FieldState state(const Geometry& geometry) {
        return geometry.*member || findUse(geometry, attribute, 0) != nullptr ? FieldState::Changed : FieldState::Unset;
    }

    static bool isLost(const Geometry& geometry) {
        return needsOldStyle(geometry, (geometry.*member).get(), attribute, 0);
    }
};

template <Attribute attribute, auto member>
struct OldArrayList {
    void operator()(auto& io, auto& geometry) const { oldUses(io, geometry, geometry.*member, attribute); }

    static FieldState state(const Geometry& geometry) {
        return (geometry.*member).empty() ? FieldState::Default : FieldState::Changed;
    }

    static bool isLost(const Geometry& geometry) {
        std::uint32_t unit = 0;
        return std::ranges::any_of(geometry.*member, [&](const auto& array) {
            return needsOldStyle(geometry, array.get(), attribute, unit++);
        });
    }
};

template <class Field>
constexpr Serializer oldField(std::string_view name) {
    return detail::wholeObjectField<Field, Geometry, Field::state>(name)
        .until(lastOld)
        .template lostIf<Field::isLost>();
}

/// In binary, the field's presence is its value.
constexpr auto presenceAsValue = [](auto& io, auto& hint) {
    if (!io.isBinary()) return io.line(hint);
    if constexpr (!std::is_const_v<std::remove_reference_t<decltype(hint)>>) hint = true;
};

OSGSERIAL_WRAPPER(geometryWrapper, Geometry, "osg::Geometry", "osg::Object osg::Node(154+) osg::Drawable osg::Geometry",
    OSGSERIAL_CUSTOM(Vector, PrimitiveSetList, primitiveSets, primitiveSetList),
    oldField<OldArray<Attribute::Vertex, &Geometry::vertexArray>>("VertexData").opensWith("Array"),
    oldField<OldArray<Attribute::Normal, &Geometry::normalArray>>("NormalData").opensWith("Array"),
    oldField<OldArray<Attribute::Color, &Geometry::colorArray>>("ColorData"),
    oldField<OldArray<Attribute::SecondaryColor, &Geometry::secondaryColorArray>>("SecondaryColorData"),
    oldField<OldArray<Attribute::FogCoord, &Geometry::fogCoordArray>>("FogCoordData"),
    oldField<OldArrayList<Attribute::TexCoord, &Geometry::texCoordArrays>>("TexCoordData"),
    oldField<OldArrayList<Attribute::VertexAttrib, &Geometry::vertexAttribArrays>>("VertexAttribData"),
    OSGSERIAL_USER(FastPathHint, fastPathHint, presenceAsValue).until(lastOld).lostIf<never>(),
    OSGSERIAL_OBJECT(VertexArray, vertexArray).since(firstNew).lostIf<never>(),
    OSGSERIAL_OBJECT(NormalArray, normalArray).since(firstNew).lostIf<never>(),
    OSGSERIAL_OBJECT(ColorArray, colorArray).since(firstNew).lostIf<never>(),
    OSGSERIAL_OBJECT(SecondaryColorArray, secondaryColorArray).since(firstNew).lostIf<never>(),
    OSGSERIAL_OBJECT(FogCoordArray, fogCoordArray).since(firstNew).lostIf<never>(),
    OSGSERIAL_VECTOR(TexCoordArrayList, texCoordArrays, 0).since(firstNew).lostIf<never>(),
    OSGSERIAL_VECTOR(VertexAttribArrayList, vertexAttribArrays, 0).since(firstNew).lostIf<never>());

}  // namespace

void addGeometryWrappers(Registry& registry) { registry.add(geometryWrapper); }

}  // namespace osgserial
