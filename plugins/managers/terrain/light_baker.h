#pragma once

#include <osgserial/spatial/managed_scene.h>

#include "terrain_shadows.h"

namespace osgserial::land {

/// The texels along a cell that keep a map within what drivers take.
inline int mostMapDetail(const Layout& layout) { return 8192 / layout.cells(); }

/// Makes light maps for a world that has a sun. Each thread needs its own.
class LightBaker {
public:
    LightBaker(const Registry& registry, const World& world, HeightLookup heightOf);

    /// `detail` is the texels along a cell.
    Ref<Image> lightMapOf(const Tile& tile, int detail);

private:
    bool isShadedByAnObject(const Vec3d& point);

    const World& world_;
    HeightLookup heightOf_;
    ManagedScene children_;
    SceneManager& objects_;
};

}  // namespace osgserial::land
