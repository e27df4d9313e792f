#include "legacy/classes/plain_mesh.h"

#include <osgserial/spatial/primitives.h>

#include <cstring>

#include "legacy/class_table.h"

namespace osgserial::legacy {
namespace {

using Positions = std::vector<std::int64_t>;

template <class Mesh, class Visit>
void forEachArray(Mesh& geometry, const Visit& visit) {
    for (auto* array : {&geometry.vertexArray, &geometry.normalArray, &geometry.colorArray,
                        &geometry.secondaryColorArray, &geometry.fogCoordArray}) {
        if (*array) visit(*array);
    }
    for (auto* list : {&geometry.texCoordArrays, &geometry.vertexAttribArrays}) {
        for (auto& array : *list) {
            if (array) visit(array);
        }
    }
}

bool hasPerPrimitiveArray(const Geometry& geometry) {
    bool isFound = false;
    forEachArray(geometry, [&](const Ref<Array>& array) { isFound |= array->binding == Array::Binding::PerPrimitive; });
    return isFound;
}

/// A new array with the elements at those positions.
Ref<Array> gather(Fields& io, Array& source, const Positions& positions) {
    const ArrayType* type = findArrayType(source);
    if (type == nullptr) io.fail("an old-style geometry has an array of a type that .osg does not have");
    const NumberList from = type->elementsOf(source);
    const std::size_t elementSize = from.width * sizeOf(from.type);
    io.claim(positions.size() * elementSize);

    Ref<Array> gathered = as<Array>(type->create());
    gathered->binding = source.binding;
    gathered->normalize = source.normalize;
    const NumberList to = type->elementsOf(*gathered);
    auto* next = static_cast<std::byte*>(to.resize(to.vector, positions.size()));
    for (const std::int64_t position : positions) {
        const auto element = static_cast<std::size_t>(position);
        if (element >= from.size) {
            io.fail("element " + std::to_string(position) + " is needed of an array of " + std::to_string(from.size));
        }
        std::memcpy(next, static_cast<const std::byte*>(from.data) + element * elementSize, elementSize);
        next += elementSize;
    }
    return gathered;
}

/// What the indices say, or without any all positions of the array.
Positions positionsOf(Fields& io, const Array* indices, const Array& array) {
    const ArrayView view = viewOf(indices != nullptr ? indices : &array).value_or(ArrayView());
    if (indices != nullptr && view.type >= NumberType::Int64) io.fail("indices must be integers");
    io.claim(view.size * sizeof(std::int64_t));
    Positions positions(view.size);
    for (std::size_t i = 0; i < view.size; ++i)
        positions[i] = indices != nullptr ? static_cast<std::int64_t>(view.number(i)) : static_cast<std::int64_t>(i);
    return positions;
}

/// A strip, a fan or a polygon counts as one primitive.
std::uint64_t verticesPerPrimitive(const PrimitiveRun& run) {
    switch (run.mode) {
        case PrimitiveSet::Mode::Points: return 1;
        case PrimitiveSet::Mode::Lines: return 2;
        case PrimitiveSet::Mode::Triangles: return 3;
        case PrimitiveSet::Mode::Quads: return 4;
        default: return run.count;
    }
}

/// Gives each primitive vertices of its own, so that what it has can be repeated for each of them.
void separatePrimitives(Fields& io, Geometry& geometry) {
    Positions vertices;
    Positions primitives;
    std::int64_t primitive = -1;
    for (Ref<PrimitiveSet>& set : geometry.primitiveSets) {
        if (!set) continue;
        const auto separate = make<DrawArrayLengths>();
        separate->mode = set->mode;
        separate->numInstances = set->numInstances;
        separate->first = static_cast<std::int32_t>(vertices.size());
        for (const PrimitiveRun& run : runsOf(*set)) {
            io.claim(run.count * 4 * sizeof(std::int64_t));  // Two lists, each with room to grow.
            separate->lengths.push_back(static_cast<std::int32_t>(run.count));
            for (std::uint64_t i = 0; i < run.count; ++i) {
                if (i % verticesPerPrimitive(run) == 0) ++primitive;
                vertices.push_back(run.vertex(i));
                primitives.push_back(primitive);
            }
        }
        set = separate;
    }
    forEachArray(geometry, [&](Ref<Array>& array) {
        if (array->binding < Array::Binding::PerPrimitive) return;
        array = gather(io, *array, array->binding == Array::Binding::PerVertex ? vertices : primitives);
        array->binding = Array::Binding::PerVertex;
    });
}

}  // namespace

Ref<Array>& arrayOf(Fields& io, Geometry& geometry, Geometry::Attribute attribute, std::uint32_t unit) {
    switch (attribute) {
        case Geometry::Attribute::Vertex: return geometry.vertexArray;
        case Geometry::Attribute::Normal: return geometry.normalArray;
        case Geometry::Attribute::Color: return geometry.colorArray;
        case Geometry::Attribute::SecondaryColor: return geometry.secondaryColorArray;
        case Geometry::Attribute::FogCoord: return geometry.fogCoordArray;
        case Geometry::Attribute::TexCoord: return slotAt(io, geometry.texCoordArrays, unit);
        case Geometry::Attribute::VertexAttrib: break;
    }
    return slotAt(io, geometry.vertexAttribArrays, unit);
}

bool isPlain(const Geometry& geometry) { return geometry.oldStyleUses.empty() && !hasPerPrimitiveArray(geometry); }

void makePlain(Fields& io, Geometry& geometry, SharedArrays sharedArrays) {
    for (const Geometry::OldStyleUse& use : std::exchange(geometry.oldStyleUses, {})) {
        Ref<Array>& array = arrayOf(io, geometry, use.attribute, use.unit);
        if (!array) continue;
        const bool isUsed = use.binding != Array::Binding::Off;
        if (use.indices && isUsed) io.warn("arrays with indices of their own were spelled out");
        // The other users of a shared array must not find it bound per primitive.
        if ((use.indices && isUsed) || sharedArrays == SharedArrays::Copy ||
            use.binding == Array::Binding::PerPrimitive)
            array = gather(io, *array, positionsOf(io, isUsed ? use.indices.get() : nullptr, *array));
        array->binding = use.binding;
        array->normalize = use.normalize != 0;
    }
    if (!hasPerPrimitiveArray(geometry)) return;
    io.warn("what was given for each primitive was repeated for each of its vertices");
    separatePrimitives(io, geometry);
}

}  // namespace osgserial::legacy
