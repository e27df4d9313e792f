#pragma once

#include <osgserial/land/world.h>
#include <osgserial/scene/state_set.h>

namespace osgserial::land {

/// What all tiles of a valid world are drawn with: the program and the layers.
Ref<StateSet> sharedStateOf(const World& world);

/// The tile's maps and normals, with no more texels than can show where a pixel covers `pixelSize` or more.
Ref<StateSet> ownStateOf(const Tile& tile, const World& world, double pixelSize);

/// From the tile's blend map and the colours of the layers. Null if there are no layers.
Ref<Image> compositeMapOf(const Tile& tile, const World& world);

}  // namespace osgserial::land
