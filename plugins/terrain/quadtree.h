#pragma once

#include <osgserial/land/world.h>

#include "terrain/surface.h"

namespace osgserial::land {

/// All levels of detail of a valid tile, in their place in the world. They need sharedStateOf() the world above them.
Ref<Node> quadtreeOf(const Tile& tile, const World& world);

}  // namespace osgserial::land
