#pragma once

#include <osgserial/scene/animation/deformation.h>

#include <span>

namespace osgserial::animation {

/// The positions and normals of a geometry, one for each vertex, for morphing and skinning to change.
struct DeformedMesh {
    explicit DeformedMesh(const Geometry& source);

    /// With a weight for each of its targets.
    void morph(const MorphGeometry& targets, std::span<const double> weights);
    /// A plain geometry that shares all else with the source.
    Ref<Geometry> asGeometry() &&;

    const Geometry& rest;
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;  ///< Empty unless they are bound per vertex.
};

}  // namespace osgserial::animation
