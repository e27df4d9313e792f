#pragma once

#include <osgserial/land/world.h>

#include "surface.h"

namespace osgserial::land {

/// The levels of detail of a valid tile that can show where a pixel covers `pixelSize` or more, in their place in the
/// world. They need sharedStateOf() the world above them.
Ref<Node> quadtreeOf(const Tile& tile, const World& world, double pixelSize);

}  // namespace osgserial::land
