#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/indirect_draw.h>

#include <algorithm>
#include <span>

namespace osgserial {
namespace {

using Mode = PrimitiveSet::Mode;

/// The part of `all` that starts at `first`, cut off where `all` ends.
template <class T>
std::span<const T> partOf(const std::vector<T>& all, std::size_t first, std::size_t count) {
    const std::span<const T> rest = std::span(all).subspan(std::min(first, all.size()));
    return rest.first(std::min(count, rest.size()));
}

/// How many commands an indirect set draws, if `Multi` is its kind that can draw several.
template <class Multi>
std::size_t commandCountOf(const PrimitiveSet& set) {
    const auto* multi = dynamic_cast<const Multi*>(&set);
    if (multi == nullptr) return 1;
    return multi->numCommandsToDraw == 0 ? SIZE_MAX : multi->numCommandsToDraw;
}

class RunCollector {
public:
    RunCollector(const PrimitiveSet& set, std::vector<PrimitiveRun>& runs) : set_(set), runs_(runs) {}

    void collect() {
        if (addIndexed<std::uint16_t>() || addIndexed<std::uint32_t>() || addIndexed<std::uint8_t>()) return;
        if (const auto* single = dynamic_cast<const DrawArrays*>(&set_)) {
            add(single->first, single->count);
        } else if (const auto* chained = dynamic_cast<const DrawArrayLengths*>(&set_)) {
            std::int64_t first = chained->first;
            for (const std::int32_t length : chained->lengths) add(std::exchange(first, first + length), length);
        } else if (const auto* multi = dynamic_cast<const MultiDrawArrays*>(&set_)) {
            const std::size_t count = std::min(multi->firsts.size(), multi->counts.size());
            for (std::size_t i = 0; i < count; ++i) add(multi->firsts[i], multi->counts[i]);
        } else if (const auto* indirect = dynamic_cast<const DrawArraysIndirect*>(&set_)) {
            addCommands(*indirect);
        }
    }

private:
    PrimitiveRun& add(std::int64_t firstVertex, std::int64_t count) {
        return runs_.emplace_back(
            PrimitiveRun{.mode = set_.mode,
                         .firstVertex = firstVertex,
                         .count = static_cast<std::uint64_t>(std::max<std::int64_t>(count, 0)),
                         .instances = static_cast<std::uint64_t>(std::max(set_.numInstances, 1))});
    }

    template <class Index>
    PrimitiveRun& add(std::int64_t baseVertex, std::span<const Index> indices) {
        PrimitiveRun& run = add(baseVertex, std::ssize(indices));
        run.indices.emplace(indices);
        return run;
    }

    void addCommands(const DrawArraysIndirect& set) {
        const auto buffer = as<DefaultIndirectCommandDrawArrays>(set.commandArray);
        if (!buffer) return;
        const std::size_t count = commandCountOf<MultiDrawArraysIndirect>(set);
        for (const auto& command : partOf(buffer->commands, set.firstCommandToDraw, count)) {
            add(command.first, command.count).instances = command.instanceCount;
        }
    }

    template <class Index>
    bool addIndexed() {
        if (const auto* direct = dynamic_cast<const DrawElements<Index>*>(&set_)) {
            add<Index>(0, direct->indices);
            return true;
        }
        const auto* set = dynamic_cast<const DrawElementsIndirectOf<Index>*>(&set_);
        const auto buffer = set != nullptr ? as<DefaultIndirectCommandDrawElements>(set->commandArray) : nullptr;
        if (!buffer) return false;
        const std::size_t count = commandCountOf<MultiDrawElementsIndirectOf<Index>>(*set);
        for (const auto& command : partOf(buffer->commands, set->firstCommandToDraw, count)) {
            const auto baseVertex = static_cast<std::int32_t>(command.baseVertex);  // Signed to OpenGL.
            add(baseVertex, partOf(set->indices, command.firstIndex, command.count)).instances = command.instanceCount;
        }
        return true;
    }

    const PrimitiveSet& set_;
    std::vector<PrimitiveRun>& runs_;
};

std::uint64_t beyond(std::uint64_t count, std::uint64_t first) { return count - std::min(count, first); }

/// The positions in a run of the corners of triangle `n`.
std::array<std::uint64_t, 3> cornersOf(Mode mode, std::uint64_t n) {
    const std::uint64_t odd = n % 2;
    switch (mode) {
        case Mode::TriangleStrip:
        case Mode::QuadStrip: return {n + odd, n + 1 - odd, n + 2};
        case Mode::TriangleFan:
        case Mode::Polygon: return {0, n + 1, n + 2};
        case Mode::Quads: return {n / 2 * 4, n / 2 * 4 + 1 + odd, n / 2 * 4 + 2 + odd};
        case Mode::TrianglesAdjacency: return {6 * n, 6 * n + 2, 6 * n + 4};
        case Mode::TriangleStripAdjacency: return {2 * (n + odd), 2 * (n + 1 - odd), 2 * (n + 2)};
        default: return {3 * n, 3 * n + 1, 3 * n + 2};
    }
}

}  // namespace

std::uint64_t PrimitiveRun::triangleCount() const {
    switch (mode) {
        case Mode::Triangles: return count / 3;
        case Mode::TriangleStrip:
        case Mode::TriangleFan:
        case Mode::Polygon: return beyond(count, 2);
        case Mode::Quads: return count / 4 * 2;
        case Mode::QuadStrip: return beyond(count / 2, 1) * 2;
        case Mode::TrianglesAdjacency: return count / 6;
        case Mode::TriangleStripAdjacency: return beyond(count / 2, 2);
        default: return 0;
    }
}

std::uint64_t PrimitiveRun::lineCount() const {
    switch (mode) {
        case Mode::Lines: return count / 2;
        case Mode::LineStrip: return beyond(count, 1);
        case Mode::LineLoop: return count > 1 ? count : 0;
        case Mode::LinesAdjacency: return count / 4;
        case Mode::LineStripAdjacency: return beyond(count, 3);
        default: return 0;
    }
}

std::uint64_t cornersPerPrimitive(Mode mode) {
    switch (mode) {
        case Mode::Points: return 1;
        case Mode::Lines: return 2;
        case Mode::Triangles: return 3;
        case Mode::Quads:
        case Mode::LinesAdjacency: return 4;
        case Mode::TrianglesAdjacency: return 6;
        default: return 0;
    }
}

std::uint64_t PrimitiveRun::primitiveCount() const {
    const std::uint64_t corners = cornersPerPrimitive(mode);
    return corners > 0 ? count / corners : 1;
}

std::array<std::int64_t, 3> PrimitiveRun::triangle(std::uint64_t number) const {
    const std::array<std::uint64_t, 3> corners = cornersOf(mode, number);
    return {vertex(corners[0]), vertex(corners[1]), vertex(corners[2])};
}

std::vector<PrimitiveRun> runsOf(const PrimitiveSet& set) {
    std::vector<PrimitiveRun> runs;
    RunCollector(set, runs).collect();
    return runs;
}

std::vector<PrimitiveRun> runsOf(const Geometry& geometry) {
    std::vector<PrimitiveRun> runs;
    for (const Ref<PrimitiveSet>& set : geometry.primitiveSets) {
        if (set) RunCollector(*set, runs).collect();
    }
    return runs;
}

const Geometry& meshOf(const Geometry& geometry) {
    const auto* rig = dynamic_cast<const animation::RigGeometry*>(&geometry);
    const bool usesSource = rig != nullptr && rig->sourceGeometry && (!rig->vertexArray || rig->primitiveSets.empty());
    return usesSource ? *rig->sourceGeometry : geometry;
}

}  // namespace osgserial
