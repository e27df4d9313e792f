#pragma once

#include <osgserial/core/math.h>

#include <cstdint>
#include <functional>
#include <span>

namespace osgserial::gltf {

struct PlacedVertex {
    std::uint32_t placement = 0;
    std::uint32_t vertex = 0;
};

/// Finds the clusters of vertices that lie within `tolerance` of their first, and calls `visit(first, other)` for each
/// of the others.
void forEachCoincidence(std::span<const PlacedVertex> vertices, const std::function<Vec3d(PlacedVertex)>& positionOf,
                        double tolerance, const std::function<void(PlacedVertex, PlacedVertex)>& visit);

}  // namespace osgserial::gltf
