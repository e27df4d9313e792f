#include "drawing/checked_mesh.h"

#include <algorithm>
#include <span>

#include "collecting/state_tree.h"

namespace osgserial::gl {
namespace {

using Meaning = Geometry::Attribute;
using Binding = Array::Binding;

constexpr std::uint32_t genericAttributes = 16;

/// 0 if the whole run is one primitive.
std::uint64_t cornersPerPrimitive(PrimitiveSet::Mode mode) {
    switch (mode) {
        case PrimitiveSet::Mode::Points: return 1;
        case PrimitiveSet::Mode::Lines: return 2;
        case PrimitiveSet::Mode::Triangles: return 3;
        case PrimitiveSet::Mode::Quads:
        case PrimitiveSet::Mode::LinesAdjacency: return 4;
        case PrimitiveSet::Mode::TrianglesAdjacency: return 6;
        default: return 0;
    }
}

double largestOf(NumberType type) {
    return withNumberType(type,
                          [](auto zero) { return static_cast<double>(std::numeric_limits<decltype(zero)>::max()); });
}

std::uint64_t highestIndexIn(const ArrayView& indices) {
    return withNumberType(indices.type, [&](auto zero) {
        const std::span all(static_cast<const decltype(zero)*>(indices.data), indices.size);
        return static_cast<std::uint64_t>(std::ranges::max(all));
    });
}

/// Which of its elements an attribute gives to a corner.
std::size_t elementFor(const CheckedMesh::Attribute& attribute, std::size_t vertex, std::size_t primitive,
                       std::size_t set) {
    std::size_t element = attribute.binding == Binding::PerVertex         ? vertex
                          : attribute.binding == Binding::PerPrimitive    ? primitive
                          : attribute.binding == Binding::PerPrimitiveSet ? set
                                                                          : 0;
    if (const auto& indices = attribute.indices) {
        const double index = indices->number(std::min(element, indices->size - 1));
        element =
            index >= 0 && index < static_cast<double>(attribute.elements.size) ? static_cast<std::size_t>(index) : 0;
    }
    return std::min(element, attribute.elements.size - 1);
}

}  // namespace

double componentOf(const CheckedMesh::Attribute& attribute, std::size_t element, std::size_t component) {
    const ArrayView& view = attribute.elements;
    if (component >= view.width) return component == 3 ? 1 : 0;
    const double number = view.number(element, component);
    return attribute.isNormalized && view.type < NumberType::Float ? number / largestOf(view.type) : number;
}

Vec4f valueOf(const CheckedMesh::Attribute& attribute, std::size_t element) {
    const auto part = [&](std::size_t i) { return static_cast<float>(componentOf(attribute, element, i)); };
    return {part(0), part(1), part(2), part(3)};
}

CheckedMesh::CheckedMesh(const Geometry& geometry, Problems& problems) : problems_(problems) {
    const VertexPositions positions(geometry);
    attributes.reserve(4);
    addAttribute(geometry, positions.array(), Meaning::Vertex, 0);
    if (attributes.empty()) return;
    vertexCount = positions.size();
    addAttribute(geometry, geometry.normalArray.get(), Meaning::Normal, 0);
    addAttribute(geometry, geometry.colorArray.get(), Meaning::Color, 0);
    addAttribute(geometry, geometry.secondaryColorArray.get(), Meaning::SecondaryColor, 0);
    addAttribute(geometry, geometry.fogCoordArray.get(), Meaning::FogCoord, 0);
    for (std::uint32_t unit = 0; unit < fixedTextureUnits && unit < geometry.texCoordArrays.size(); ++unit)
        addAttribute(geometry, geometry.texCoordArrays[unit].get(), Meaning::TexCoord, unit);
    // Attribute 0 is another name for the position.
    for (std::uint32_t unit = 1; unit < genericAttributes && unit < geometry.vertexAttribArrays.size(); ++unit)
        addAttribute(geometry, geometry.vertexAttribArrays[unit].get(), Meaning::VertexAttrib, unit);

    for (std::size_t set = 0; set < geometry.primitiveSets.size(); ++set) {
        const PrimitiveSet* primitives = geometry.primitiveSets[set].get();
        if (primitives == nullptr) continue;
        if (primitives->provenance.standsFor) problems.report(*primitives, "is not drawn");
        for (const PrimitiveRun& run : runsOf(*primitives)) addRun(run, set);
    }
    const auto isOldStyle = [](const Attribute& each) { return each.indices || each.binding == Binding::PerPrimitive; };
    if (std::ranges::any_of(attributes, isOldStyle)) giveEachCornerItsOwnVertex();
}

void CheckedMesh::addAttribute(const Geometry& geometry, const Array* array, Meaning meaning, std::uint32_t unit) {
    const std::optional<ArrayView> view = viewOf(array);
    if (array != nullptr && !view) problems_.report(*array, "is not drawn");
    if (!view || view->size == 0) return;
    Attribute attribute{meaning, unit, array->binding, *view, array, array->normalize};
    for (const Geometry::OldStyleUse& use : geometry.oldStyleUses) {
        if (use.attribute != meaning || use.unit != unit) continue;
        attribute.binding = use.binding;
        attribute.isNormalized = use.normalize != 0;
        attribute.indices = viewOf(use.indices.get());
        if (attribute.indices && attribute.indices->size == 0) attribute.indices.reset();
    }
    if (meaning == Meaning::Vertex || meaning == Meaning::TexCoord) attribute.binding = Binding::PerVertex;
    if (attribute.binding < Binding::Overall || attribute.binding > Binding::PerVertex) return;
    if (meaning != Meaning::VertexAttrib)
        attribute.isNormalized =
            meaning == Meaning::Normal || meaning == Meaning::Color || meaning == Meaning::SecondaryColor;
    attribute.keepsIntegers =
        meaning == Meaning::VertexAttrib && array->preserveDataType && view->type < NumberType::Float;
    attribute.isNormalized = attribute.isNormalized && !attribute.keepsIntegers;
    attributes.push_back(attribute);
}

void CheckedMesh::addRun(PrimitiveRun run, std::size_t set) {
    constexpr std::uint64_t mostInstances = 2'000'000, mostCorners = 1'000'000'000;
    if (run.count == 0 || run.instances == 0) return;
    if (run.mode < PrimitiveSet::Mode::Points || run.mode > PrimitiveSet::Mode::Patches)
        return problems_.report("primitives of an unknown mode are left out");
    const auto count = static_cast<std::int64_t>(vertexCount);
    const auto highest = static_cast<std::int64_t>(run.indices ? highestIndexIn(*run.indices) : run.count - 1);
    const bool isSound = run.firstVertex >= 0 && run.firstVertex + highest < count;
    if (!run.indices && !isSound) {
        problems_.report("primitives whose vertices are not in their arrays are left out");
        if (run.firstVertex < 0 || run.firstVertex >= count) return;
        run.count = static_cast<std::uint64_t>(count - run.firstVertex);
    }
    if (run.instances > mostInstances || run.count > mostCorners / run.instances)
        return problems_.report("primitives with too many instances are left out");
    if (run.indices && (!isSound || run.firstVertex != 0)) return addSoundParts(run, set);
    runs.push_back({run, set});
}

/// Drops each separate primitive that has a bad index, and breaks a strip or a fan there.
void CheckedMesh::addSoundParts(const PrimitiveRun& run, std::size_t set) {
    std::vector<std::uint32_t> part;
    const auto endPart = [&] {
        if (part.empty()) return;
        const std::span<const std::uint32_t> kept = indexStorage_.emplace_back(std::exchange(part, {}));
        runs.push_back({{run.mode, 0, kept.size(), ArrayView(kept), run.instances}, set});
    };
    const std::uint64_t corners = cornersPerPrimitive(run.mode);
    for (std::uint64_t position = 0, inPrimitive = 0; position < run.count; ++position) {
        const auto vertex = static_cast<std::uint64_t>(run.vertex(position));
        if (vertex < vertexCount) {
            part.push_back(static_cast<std::uint32_t>(vertex));
            if (++inPrimitive == corners) inPrimitive = 0;
            continue;
        }
        const bool restartsStrip = corners == 0 && run.indices->number(position) == largestOf(run.indices->type);
        if (!restartsStrip) problems_.report("primitives whose vertices are not in their arrays are left out");
        if (corners == 0) {
            endPart();
        } else {
            part.resize(part.size() - inPrimitive);
            position += corners - 1 - std::exchange(inPrimitive, 0);
        }
    }
    endPart();
}

/// OpenGL has neither indices for each attribute nor a value for each primitive.
void CheckedMesh::giveEachCornerItsOwnVertex() {
    for (Attribute& attribute : attributes) {
        std::vector<double>& numbers = elementStorage_.emplace_back();
        std::size_t firstPrimitive = 0;
        for (const auto& [run, set] : runs) {
            const std::uint64_t size = cornersPerPrimitive(run.mode) > 0 ? cornersPerPrimitive(run.mode) : run.count;
            for (std::uint64_t corner = 0; corner < run.count; ++corner) {
                const auto vertex = static_cast<std::size_t>(run.vertex(corner));
                const std::size_t element = elementFor(attribute, vertex, firstPrimitive + corner / size, set);
                for (std::size_t i = 0; i < attribute.elements.width; ++i)
                    numbers.push_back(componentOf(attribute, element, i));
            }
            firstPrimitive += run.count / size;
        }
        attribute.elements.type = NumberType::Double;
        attribute.elements.data = numbers.data();
        attribute.elements.size = numbers.size() / attribute.elements.width;
        attribute.binding = Binding::PerVertex;
        attribute.array = nullptr;
        attribute.indices.reset();
    }
    vertexCount = 0;
    for (auto& [run, set] : runs) {
        run.indices.reset();
        run.firstVertex = static_cast<std::int64_t>(std::exchange(vertexCount, vertexCount + run.count));
    }
}

}  // namespace osgserial::gl
