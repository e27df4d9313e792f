#include "vertex_order.h"

#include <meshoptimizer.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <numeric>

namespace osgserial::gltf {
namespace {

using exchange::Indices;

constexpr std::uint32_t noVertex = UINT32_MAX;

/// Makes the indices of equal vertices equal.
void weld(Indices& indices, std::span<const VertexAttribute> attributes, std::size_t vertexCount) {
    // meshoptimizer compares only 16 attributes at once, so each one splits the groups that the earlier ones left.
    Indices groups(vertexCount);
    Indices split(vertexCount);
    Indices all((vertexCount + 2) / 3 * 3);  // It also insists on whole triangles.
    std::iota(all.begin(), all.begin() + std::ssize(groups), 0);
    for (const VertexAttribute& attribute : attributes) {
        const std::size_t size = attribute.data.type.size();
        const std::array<meshopt_Stream, 2> streams{
            {{groups.data(), sizeof groups[0], sizeof groups[0]}, {attribute.data.bytes.data(), size, size}}};
        meshopt_generateVertexRemapMulti(split.data(), all.data(), all.size(), vertexCount, streams.data(),
                                         streams.size());
        groups.swap(split);
    }
    Indices firstOfGroup(vertexCount, noVertex);
    for (std::uint32_t& vertex : indices) {
        std::uint32_t& first = firstOfGroup[groups[vertex]];
        if (first == noVertex) first = vertex;
        vertex = first;
    }
}

/// Those that use a vertex twice draw nothing. A primitive cannot be empty, so one stays if there are no others.
void dropCollapsed(Indices& triangles) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const std::array corners{triangles[i], triangles[i + 1], triangles[i + 2]};
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
        for (const std::uint32_t corner : corners) triangles[kept++] = corner;
    }
    triangles.resize(std::max<std::size_t>(kept, 3));
}

void sortPoints(Indices& points, std::span<const Vec3f> positions) {
    Indices ranks(positions.size());
    meshopt_spatialSortRemap(ranks.data(), &positions[0].x, positions.size(), sizeof(Vec3f));
    std::ranges::sort(points, {}, [&](std::uint32_t vertex) { return ranks[vertex]; });
}

// A photographed mesh falls into thousands of islands at the seams of its texture. The optimizer takes islands in the
// order that it is given, so sorting them in space first shortens the jumps.
void sortTriangles(Indices& triangles, std::span<const Vec3f> positions) {
    Indices sorted(triangles.size());
    meshopt_spatialSortTriangles(sorted.data(), triangles.data(), triangles.size(), &positions[0].x, positions.size(),
                                 sizeof(Vec3f));
    meshopt_optimizeVertexCacheStrip(triangles.data(), sorted.data(), sorted.size(), positions.size());
}

}  // namespace

CompactPrimitive compactPrimitive(std::span<const VertexAttribute> attributes, std::span<const Vec3f> positions,
                                  Indices indices, int mode, bool keepsOrder) {
    if (mode != TINYGLTF_MODE_POINTS) weld(indices, attributes, positions.size());
    if (mode == TINYGLTF_MODE_POINTS && !keepsOrder) sortPoints(indices, positions);
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        dropCollapsed(indices);
        if (!keepsOrder) sortTriangles(indices, positions);
    }

    Indices sources;
    Indices numbers(positions.size(), noVertex);
    // With vertices of their own, points need no indices, and Draco accepts a lone triangle that has collapsed.
    const bool sharesVertices = mode != TINYGLTF_MODE_POINTS && indices.size() > 3;
    for (std::uint32_t& vertex : indices) {
        std::uint32_t& number = numbers[vertex];
        if (number == noVertex || !sharesVertices) {
            number = static_cast<std::uint32_t>(sources.size());
            sources.push_back(vertex);
        }
        vertex = number;
    }

    CompactPrimitive compact{{}, std::move(indices)};
    for (const VertexAttribute& given : attributes) {
        const AccessorView values = given.data.view();
        AccessorData data{values.type, Bytes(sources.size() * values.stride)};
        for (std::size_t i = 0; i < sources.size(); ++i)
            std::ranges::copy(values.bytesOf(sources[i]), &data.bytes[i * values.stride]);
        compact.attributes.push_back({given.name, std::move(data), given.step, given.morphTarget});
    }
    return compact;
}

}  // namespace osgserial::gltf
