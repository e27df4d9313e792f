#pragma once

namespace osgserial {

class Registry;

/// Adds the scene manager `octree`: a loose octree that fits itself to the scene.
void addOctreeManager(Registry& registry);

}  // namespace osgserial
