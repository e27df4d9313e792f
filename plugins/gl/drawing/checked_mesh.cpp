#include "drawing/checked_mesh.h"

#include <algorithm>
#include <span>

#include "collecting/state_tree.h"

namespace osgserial::gl {
namespace {

using Meaning = Geometry::Attribute;
using Binding = Array::Binding;

constexpr std::uint32_t genericAttributes = 16;

std::uint64_t highestIndexIn(const ArrayView& indices) {
    return withNumberType(indices.type, [&](auto zero) {
        const std::span all(static_cast<const decltype(zero)*>(indices.data), indices.size);
        return static_cast<std::uint64_t>(std::ranges::max(all));
    });
}

}  // namespace

bool hasTooManyInstances(const PrimitiveRun& run) {
    constexpr std::uint64_t mostInstances = 2'000'000, mostCorners = 1'000'000'000;
    return run.instances > mostInstances || run.count * run.instances > mostCorners;
}

CheckedMesh::CheckedMesh(const Geometry& geometry, Problems& problems) : problems_(problems) {
    for (const VertexAttribute& each : attributesOf(geometry)) addAttribute(each);
    if (attributes.empty() || attributes.front().meaning != Meaning::Vertex) return;
    vertexCount = attributes.front().size();

    for (std::size_t set = 0; set < geometry.primitiveSets.size(); ++set) {
        const PrimitiveSet* primitives = geometry.primitiveSets[set].get();
        if (primitives == nullptr) continue;
        if (primitives->provenance.standsFor) problems.report(*primitives, "has no effect on the picture");
        for (const PrimitiveRun& run : runsOf(*primitives)) addRun(run, set);
    }
    const auto isOldStyle = [](const Attribute& each) { return each.indices || each.binding == Binding::PerPrimitive; };
    if (std::ranges::any_of(attributes, isOldStyle)) giveEachCornerItsOwnVertex();
}

void CheckedMesh::addAttribute(const VertexAttribute& given) {
    if (given.elements.size == 0 && !viewOf(given.array))
        problems_.report(*given.array, "has no effect on the picture");
    const bool isGeneric = given.meaning == Meaning::VertexAttrib;
    // Attribute 0 is another name for the position.
    if (!given.isUsed() || (isGeneric && given.unit == 0) ||
        given.unit >= (isGeneric ? genericAttributes : fixedTextureUnits))
        return;
    Attribute& attribute = attributes.emplace_back(Attribute{given});
    attribute.keepsIntegers = isGeneric && given.array->preserveDataType && given.elements.type < NumberType::Float;
    attribute.isNormalized = attribute.isNormalized && !attribute.keepsIntegers;
}

void CheckedMesh::addRun(PrimitiveRun run, std::size_t set) {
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
    if (hasTooManyInstances(run)) return problems_.report("primitives with too many instances are left out");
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
        const bool restartsStrip = corners == 0 && run.indices->number(position) == run.indices->largestNumber();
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
                const std::size_t element = attribute.elementFor({vertex, firstPrimitive + corner / size, set});
                for (std::size_t i = 0; i < attribute.elements.width; ++i)
                    numbers.push_back(attribute.component(element, i));
            }
            firstPrimitive += run.primitiveCount();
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
