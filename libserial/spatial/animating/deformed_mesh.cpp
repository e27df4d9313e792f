#include "animating/deformed_mesh.h"

#include <osgserial/meaning/array_view.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::animation {
namespace {

const Geometry::OldStyleUse* oldStyleUseOf(const Geometry& geometry, Geometry::Attribute attribute) {
    const auto use = std::ranges::find(geometry.oldStyleUses, attribute, &Geometry::OldStyleUse::attribute);
    return use != geometry.oldStyleUses.end() ? &*use : nullptr;
}

std::vector<Vec3f> pointsPerVertex(const Array* array, const Geometry::OldStyleUse* use) {
    const std::optional<ArrayView> indices = viewOf(use != nullptr ? use->indices.get() : nullptr);
    if (const auto* plain = dynamic_cast<const Vec3Array*>(array); plain != nullptr && !indices) return plain->elements;
    const ArrayView elements = viewOf(array).value_or(ArrayView());
    std::vector<Vec3f> points(indices && elements.size > 0 ? indices->size : elements.size);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double index = indices ? indices->number(i) : static_cast<double>(i);
        if (index >= 0 && index < static_cast<double>(elements.size))
            points[i] = inFloats(elements.point(static_cast<std::size_t>(index)));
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
    const auto* morphed = dynamic_cast<const MorphGeometry*>(&source);
    positions = morphed != nullptr && morphed->sourceVertices
                    ? pointsPerVertex(morphed->sourceVertices.get(), nullptr)
                    : pointsPerVertex(source.vertexArray.get(), oldStyleUseOf(source, Geometry::Attribute::Vertex));

    if (!source.normalArray) return;
    const Geometry::OldStyleUse* use = oldStyleUseOf(source, Geometry::Attribute::Normal);
    const Array::Binding binding = use != nullptr ? use->binding : source.normalArray->binding;
    if (binding != Array::Binding::PerVertex && binding != Array::Binding::Undefined) return;
    const bool hasUnmorphed = morphed != nullptr && morphed->sourceNormals;
    normals = pointsPerVertex((hasUnmorphed ? morphed->sourceNormals : source.normalArray).get(), use);
    if (normals.size() < positions.size()) normals.clear();
}

void DeformedMesh::morph(const MorphGeometry& targets, std::span<const double> weights) {
    const bool areShapes = targets.method == MorphGeometry::Method::Normalized;
    const std::vector<Vec3f> restPositions = areShapes ? positions : std::vector<Vec3f>();
    const std::vector<Vec3f> restNormals = areShapes ? normals : std::vector<Vec3f>();
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const Geometry* target = targets.targets[i].geometry.get();
        if (target == nullptr || !std::isnormal(weights[i])) continue;
        const auto pointsOf = [&](const Ref<Array>& array, Geometry::Attribute attribute) {
            return pointsPerVertex(array.get(), oldStyleUseOf(*target, attribute));
        };
        addMorphOffsets(positions, pointsOf(target->vertexArray, Geometry::Attribute::Vertex), restPositions,
                        weights[i]);
        if (targets.morphNormals)
            addMorphOffsets(normals, pointsOf(target->normalArray, Geometry::Attribute::Normal), restNormals,
                            weights[i]);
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
