#include "animating/deformed_mesh.h"

#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::animation {
namespace {

std::vector<Vec3f> pointsPerVertex(const VertexAttribute& attribute) {
    const auto* plain = dynamic_cast<const Vec3Array*>(attribute.array);
    if (plain != nullptr && !attribute.indices) return plain->elements;
    std::vector<Vec3f> points(attribute.elements.size > 0 ? attribute.size() : 0);
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (const auto element = attribute.findElement({i})) points[i] = inFloats(attribute.elements.point(*element));
    }
    return points;
}

void addMorphOffsets(std::vector<Vec3f>& points, const std::vector<Vec3f>& target, std::span<const Vec3f> origins,
                     double weight) {
    for (std::size_t i = 0; i < std::min(points.size(), target.size()); ++i)
        points[i] = points[i] + (origins.empty() ? target[i] : target[i] - origins[i]) * static_cast<float>(weight);
}

}  // namespace

DeformedMesh::DeformedMesh(const Geometry& source) : rest(source) {
    positions = pointsPerVertex(unmorphed(source, Geometry::Attribute::Vertex));
    if (const VertexAttribute given = unmorphed(source, Geometry::Attribute::Normal);
        given.binding == Array::Binding::PerVertex)
        normals = pointsPerVertex(given);
    if (normals.size() < positions.size()) normals.clear();
}

void DeformedMesh::morph(const MorphGeometry& targets, std::span<const double> weights) {
    const bool areShapes = targets.method == MorphGeometry::Method::Normalized;
    const std::vector<Vec3f> restPositions = areShapes ? positions : std::vector<Vec3f>();
    const std::vector<Vec3f> restNormals = areShapes ? normals : std::vector<Vec3f>();
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const Geometry* target = targets.targets[i].geometry.get();
        if (target == nullptr || !std::isnormal(weights[i])) continue;
        addMorphOffsets(positions, pointsPerVertex({*target, Geometry::Attribute::Vertex}), restPositions, weights[i]);
        if (targets.morphNormals)
            addMorphOffsets(normals, pointsPerVertex({*target, Geometry::Attribute::Normal}), restNormals, weights[i]);
    }
    if (targets.morphNormals) std::ranges::transform(normals, normals.begin(), normalized<Vec3f>);
}

Ref<Geometry> DeformedMesh::asGeometry() && {
    auto geometry = make<Geometry>(rest);
    const auto replace = [&](Ref<Array>& array, Geometry::Attribute attribute, std::vector<Vec3f>& points) {
        if (points.empty()) return;
        array = make<Vec3Array>(std::move(points));
        std::erase_if(geometry->oldStyleUses, [&](const auto& use) { return use.attribute == attribute; });
    };
    replace(geometry->vertexArray, Geometry::Attribute::Vertex, positions);
    replace(geometry->normalArray, Geometry::Attribute::Normal, normals);
    geometry->useDisplayList = false;
    return geometry;
}

}  // namespace osgserial::animation
