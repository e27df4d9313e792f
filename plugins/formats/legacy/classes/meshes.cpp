// The primitive sets and arrays of a Geometry. Reading gathers bindings and indices in its oldStyleUses, and at the
// end keeps only those with indices or a binding per primitive.

#include <osgserial/scene/array_slot.h>

#include <utility>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

using Attribute = Geometry::Attribute;
using Binding = Array::Binding;

constexpr auto bindings = sequence(Binding::Off, "OFF", "OVERALL", "PER_PRIMITIVE_SET", "PER_PRIMITIVE", "PER_VERTEX");

/// `bool statement(Set&)`, if the set is of that class or is yet to be read.
template <class Set, class Statement>
bool primitiveSetOf(Fields& io, Ref<PrimitiveSet>& set, const Statement& statement) {
    if (!io.isReading()) return as<Set>(set) && statement(static_cast<Set&>(*set));
    Set candidate;
    if (!statement(candidate)) return false;
    set = make<Set>(std::move(candidate));
    return true;
}

template <class Index>
bool drawElements(Fields& io, Ref<PrimitiveSet>& set, std::string_view key) {
    return primitiveSetOf<DrawElements<Index>>(io, set, [&](DrawElements<Index>& draw) {
        return io.numbers(
            key, {named(draw.mode, primitiveModes), countOf(draw.indices.size()), unlessZero(draw.numInstances)},
            draw.indices);
    });
}

bool primitiveSet(Fields& io, Ref<PrimitiveSet>& set) {
    const auto arrays = [&](DrawArrays& draw) {
        return io.line("DrawArrays",
                       {named(draw.mode, primitiveModes), draw.first, draw.count, unlessZero(draw.numInstances)});
    };
    const auto lengths = [&](DrawArrayLengths& draw) {
        return io.numbers(
            "DrawArrayLengths",
            {named(draw.mode, primitiveModes), draw.first, countOf(draw.lengths.size()), unlessZero(draw.numInstances)},
            draw.lengths);
    };
    const bool isDone = primitiveSetOf<DrawArrays>(io, set, arrays) ||
                        primitiveSetOf<DrawArrayLengths>(io, set, lengths) ||
                        drawElements<std::uint8_t>(io, set, "DrawElementsUByte") ||
                        drawElements<std::uint16_t>(io, set, "DrawElementsUShort") ||
                        drawElements<std::uint32_t>(io, set, "DrawElementsUInt");
    if (set && !isDone) io.lose("indirect and multiple draws");
    if (set && (!set->name.empty() || set->userDataContainer)) io.lose("names and user data of primitive sets");
    return isDone;
}

struct AttributeKeys {
    Attribute attribute;
    std::string_view array;
    std::string_view indices;
    std::string_view binding = {};  ///< Empty if it is always PER_VERTEX.
};

constexpr AttributeKeys attributeKeys[] = {
    {Attribute::Vertex, "VertexArray", "VertexIndices"},
    {Attribute::Normal, "NormalArray", "NormalIndices", "NormalBinding"},
    {Attribute::Color, "ColorArray", "ColorIndices", "ColorBinding"},
    {Attribute::SecondaryColor, "SecondaryColorArray", "SecondaryColorIndices", "SecondaryColorBinding"},
    {Attribute::FogCoord, "FogCoordArray", "FogCoordIndices", "FogCoordBinding"},
    {Attribute::TexCoord, "TexCoordArray", "TexCoordIndices"},
    {Attribute::VertexAttrib, "VertexAttribArray", "VertexAttribIndices", "VertexAttribBinding"},
};

bool hasUnits(Attribute attribute) { return attribute >= Attribute::TexCoord; }

/// A list that is too short grows.
Ref<Array>& arrayOf(Fields& io, Geometry& geometry, Attribute attribute, std::uint32_t unit) {
    if (!hasUnits(attribute)) return arraySlot(geometry, attribute, unit);
    return slotAt(io, attribute == Attribute::TexCoord ? geometry.texCoordArrays : geometry.vertexAttribArrays, unit);
}

Geometry::OldStyleUse* findUse(Geometry& geometry, Attribute attribute, std::uint32_t unit) {
    for (Geometry::OldStyleUse& use : geometry.oldStyleUses) {
        if (use.attribute == attribute && use.unit == unit) return &use;
    }
    return nullptr;
}

bool isOldStyle(const Geometry::OldStyleUse& use) { return use.indices || use.binding == Binding::PerPrimitive; }

/// The statements of one attribute, which for some has a unit after the keyword.
struct AttributeStatements {
    bool array(std::string_view key, Ref<Array>& elements) {
        return hasUnits(keys.attribute) ? io.array(key, {unit}, elements) : io.array(key, {}, elements);
    }
    bool binding(Binding& value) {
        if (keys.binding.empty()) return false;
        const Value name = named(value, bindings);
        return hasUnits(keys.attribute) ? io.line(keys.binding, {unit, name}) : io.field(keys.binding, name);
    }
    bool normalize(bool& value) {
        return keys.attribute == Attribute::VertexAttrib && io.line("VertexAttribNormalize", {unit, value});
    }

    Fields& io;
    const AttributeKeys& keys;
    std::uint32_t unit = 0;
};

/// As in OpenSceneGraph, a binding counts only straight before its array.
void readAttribute(Fields& io, Geometry& geometry, const AttributeKeys& keys) {
    AttributeStatements statements{io, keys};
    const auto use = [&]() -> Geometry::OldStyleUse& {
        io.claim(geometry.oldStyleUses.size());  // For the time that the search takes.
        if (Geometry::OldStyleUse* known = findUse(geometry, keys.attribute, statements.unit)) return *known;
        return geometry.oldStyleUses.emplace_back(Geometry::OldStyleUse{keys.attribute, statements.unit, nullptr});
    };
    Binding binding = keys.binding.empty() ? Binding::PerVertex : Binding::Off;
    bool normalize = false;
    const bool hasBinding = statements.binding(binding);
    statements.normalize(normalize);
    if (Ref<Array> elements; statements.array(keys.array, elements)) {
        arrayOf(io, geometry, keys.attribute, statements.unit) = elements;
        use().binding = binding;
        use().normalize = normalize ? 1 : 0;
    } else if (hasBinding && binding != Binding::Off) {
        io.warn(std::string(keys.binding) + " has no effect, since its array does not follow it");
        io.omit("the " + std::string(keys.binding));
    }
    if (Ref<Array> indices; statements.array(keys.indices, indices)) use().indices = indices;
}

void writeAttribute(Fields& io, Geometry& geometry, const AttributeKeys& keys) {
    const std::size_t units = keys.attribute == Attribute::TexCoord       ? geometry.texCoordArrays.size()
                              : keys.attribute == Attribute::VertexAttrib ? geometry.vertexAttribArrays.size()
                                                                          : 1;
    for (AttributeStatements statements{io, keys}; statements.unit < units; ++statements.unit) {
        Ref<Array>& elements = arrayOf(io, geometry, keys.attribute, statements.unit);
        if (!elements) continue;
        Geometry::OldStyleUse* use = findUse(geometry, keys.attribute, statements.unit);
        Binding binding = std::max(use != nullptr ? use->binding : elements->binding, Binding::Off);
        bool normalize = use != nullptr ? use->normalize != 0 : elements->normalize;
        statements.binding(binding);
        if (!statements.normalize(normalize) && normalize) io.lose("osg::Array/Normalize");
        statements.array(keys.array, elements);
        if (binding == Binding::PerPrimitive || (use != nullptr && use->indices))
            io.warn(
                "indexed arrays and PER_PRIMITIVE are kept, but OpenSceneGraph 3.6 draws them rightly only if you "
                "write .osgb, .osgt or .osgx");
        if (use == nullptr) continue;
        if (use->indices) statements.array(keys.indices, use->indices);
        if (use->binding != elements->binding && !isOldStyle(*use))
            io.lose("bindings that differ between the users of an array");
    }
}

/// As in OpenSceneGraph, a shared array gets the binding of its last use. An old-style use keeps its own, and forces
/// it on no other.
void applyUses(Fields& io, Geometry& geometry) {
    for (const Geometry::OldStyleUse& use : std::exchange(geometry.oldStyleUses, {})) {
        const Ref<Array>& array = arrayOf(io, geometry, use.attribute, use.unit);
        if (!array) continue;
        if (isOldStyle(use)) geometry.oldStyleUses.push_back(use);
        if (isOldStyle(use) && array->binding != Binding::Undefined) continue;
        array->binding = use.binding;
        array->normalize = use.normalize != 0;
    }
}

}  // namespace

void meshFields(Fields& io, Geometry& geometry) {
    if (io.isEnding()) return applyUses(io, geometry);
    io.holds(geometry.primitiveSets, geometry.vertexArray, geometry.normalArray, geometry.colorArray,
             geometry.secondaryColorArray, geometry.fogCoordArray, geometry.texCoordArrays, geometry.vertexAttribArrays,
             geometry.fastPathHint);
    const auto sets = [&] {
        io.each(geometry.primitiveSets, [&](Ref<PrimitiveSet>& set) { return primitiveSet(io, set); });
    };
    if (io.isReading()) io.block("Primitives", {countOf(0)}, sets);
    if (io.wants(!geometry.primitiveSets.empty()))
        io.block("PrimitiveSets", {countOf(geometry.primitiveSets.size())}, sets);
    for (const AttributeKeys& keys : attributeKeys)
        io.isReading() ? readAttribute(io, geometry, keys) : writeAttribute(io, geometry, keys);
}

}  // namespace osgserial::legacy
