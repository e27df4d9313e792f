#pragma once

// Tests against the triangles of objects, in the world's coordinates. The objects must be geometry or world geometry.

#include <osgserial/spatial/scene_manager.h>

namespace osgserial {

/// The ray's direction has length 1.
std::optional<RayHit> hitOnTriangles(const Instance& object, const Ray& ray);

bool trianglesTouch(const Instance& object, const Region& region);
bool trianglesTouch(const Instance& first, const Instance& second);

}  // namespace osgserial
