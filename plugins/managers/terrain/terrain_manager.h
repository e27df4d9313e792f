#pragma once

#include <osgserial/core/registry.h>

namespace osgserial::land {

/// The scene manager called "terrain": an octree that also counts the tiles in sight, and outlines them.
std::shared_ptr<const Service> makeTerrainManagerFactory();

}  // namespace osgserial::land
