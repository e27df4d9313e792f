#pragma once

namespace osgserial {

class Registry;

/// 3D Tiles: tilesets, and the containers of their content. Their code is in the module `tiles`.
void addTilesFormats(Registry& registry);

}  // namespace osgserial
