#include "mesh.h"

#include <osgserial/scene/array_slot.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace osgserial::edit {
namespace {

using Attribute = Geometry::Attribute;

Ref<Array> gatherArray(const InterleavedMesh& mesh, const InterleavedMesh::Channel& channel,
                       std::span<const std::uint32_t> vertices) {
    const auto valueOf = [&](std::uint32_t vertex) { return &mesh.vertices[vertex * mesh.stride + channel.offset]; };
    const auto isAsFirst = [&](std::uint32_t vertex) {
        return std::memcmp(valueOf(vertex), valueOf(vertices.front()), channel.size()) == 0;
    };
    const bool isOverall = (channel.attribute == Attribute::Color || channel.attribute == Attribute::Normal) &&
                           !vertices.empty() && std::ranges::all_of(vertices, isAsFirst);
    const auto taken = isOverall ? vertices.first(1) : vertices;

    ArrayView elements;
    elements.type = channel.type;
    elements.width = channel.width;
    elements.data = vertices.empty() ? nullptr : valueOf(0);
    Ref<Array> array = gatherElements(elements, mesh.stride, taken);
    array->binding = isOverall ? Array::Binding::Overall : Array::Binding::PerVertex;
    array->normalize = channel.normalize;
    array->preserveDataType = channel.preserveDataType;
    return array;
}

template <class Index>
Ref<PrimitiveSet> primitiveSetOf(const InterleavedMesh::Draw& draw) {
    if (draw.isConsecutive) {
        auto set = make<DrawArrays>();
        set->mode = draw.mode;
        set->first = static_cast<std::int32_t>(draw.indices.front());
        set->count = static_cast<std::int32_t>(draw.indices.size());
        return set;
    }
    return make<DrawElements<Index>>(draw.mode, std::vector<Index>(draw.indices.begin(), draw.indices.end()));
}

}  // namespace

void setAttribute(Geometry& geometry, Attribute attribute, Ref<Array> array, std::uint32_t unit) {
    arraySlot(geometry, attribute, unit) = std::move(array);
    std::erase_if(geometry.oldStyleUses,
                  [&](const Geometry::OldStyleUse& use) { return use.attribute == attribute && use.unit == unit; });
}

InterleavedMesh::Indices weld(ByteView records, std::size_t stride, std::size_t size) {
    InterleavedMesh::Indices numbers;
    std::unordered_map<std::string_view, std::uint32_t> seen(records.size() / stride);
    for (std::size_t start = 0; start < records.size(); start += stride) {
        const auto next = static_cast<std::uint32_t>(seen.size());
        numbers.push_back(seen.try_emplace(asText(records.subspan(start, size)), next).first->second);
    }
    return numbers;
}

void appendTriangles(const PrimitiveRun& run, InterleavedMesh::Indices& corners) {
    for (std::uint64_t triangle = 0; triangle < run.triangleCount(); ++triangle) {
        for (const std::int64_t vertex : run.triangle(triangle)) corners.push_back(static_cast<std::uint32_t>(vertex));
    }
}

void InterleavedMesh::storeIn(Geometry& geometry) const {
    constexpr std::uint32_t unused = UINT32_MAX;
    Indices newNumbers(vertexCount(), unused);
    Indices used;
    std::vector<Draw> renumbered = draws;
    for (Draw& draw : renumbered) {
        for (std::uint32_t& vertex : draw.indices) {
            if (newNumbers[vertex] == unused || draw.isConsecutive) {
                newNumbers[vertex] = static_cast<std::uint32_t>(used.size());
                used.push_back(vertex);
            }
            vertex = newNumbers[vertex];
        }
    }
    geometry.primitiveSets.clear();
    for (const Draw& draw : renumbered) {
        geometry.primitiveSets.push_back(used.size() <= UINT16_MAX ? primitiveSetOf<std::uint16_t>(draw)
                                                                   : primitiveSetOf<std::uint32_t>(draw));
    }
    for (const Channel& channel : channels)
        setAttribute(geometry, channel.attribute, gatherArray(*this, channel, used), channel.unit);
}

const InterleavedMesh::Channel* InterleavedMesh::normals() const {
    const Channel& last = channels.back();
    return last.attribute == Attribute::Normal && last.isSpatial() ? &last : nullptr;
}

Vec3d InterleavedMesh::get(const Channel& channel, std::size_t vertex) const {
    const auto load = [&](auto value) {
        std::memcpy(&value, &vertices[vertex * stride + channel.offset], sizeof value);
        return inDoubles(value);
    };
    return channel.type == NumberType::Float ? load(Vec3f()) : load(Vec3d());
}

void InterleavedMesh::set(const Channel& channel, std::size_t vertex, const Vec3d& value) {
    const auto store = [&](const auto& stored) {
        std::memcpy(&vertices[vertex * stride + channel.offset], &stored, sizeof stored);
    };
    channel.type == NumberType::Float ? store(inFloats(value)) : store(value);
}

void InterleavedMesh::add(Draw draw) {
    // The other modes stay: as triangles they would show diagonals in wireframe, and take flat colours elsewhere.
    if (draw.mode == Mode::TriangleStrip || draw.mode == Mode::TriangleFan) {
        Draw triangles;
        appendTriangles(draw.asRun(), triangles.indices);
        draw = std::move(triangles);
    }
    const std::size_t corners = cornersPerPrimitive(draw.mode);
    if (corners > 0) draw.indices.resize(draw.indices.size() / corners * corners);
    if (draw.indices.empty()) return;
    if (corners == 0 || draws.empty() || draws.back().mode != draw.mode ||
        draws.back().isConsecutive != draw.isConsecutive)
        return draws.push_back(std::move(draw));
    draws.back().indices.insert(draws.back().indices.end(), draw.indices.begin(), draw.indices.end());
}

void InterleavedMesh::append(const InterleavedMesh& other) {
    const auto first = static_cast<std::uint32_t>(vertexCount());
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (Draw draw : other.draws) {
        for (std::uint32_t& vertex : draw.indices) vertex += first;
        add(std::move(draw));
    }
}

}  // namespace osgserial::edit
