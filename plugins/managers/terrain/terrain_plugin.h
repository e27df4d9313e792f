#pragma once

namespace osgserial {

class Registry;

/// The classes of <osgserial/land/world.h>, and the scene manager called "terrain".
void addTerrainPlugin(Registry& registry);

}  // namespace osgserial
