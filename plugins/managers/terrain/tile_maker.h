#pragma once

#include <osgserial/land/building.h>

#include "light_baker.h"
#include "slots.h"

namespace osgserial::land {

/// Cuts tiles out of a recipe. Each thread needs its own.
class TileMaker {
public:
    TileMaker(const Registry& registry, const World& world, const Recipe& recipe)
        : registry_(registry), world_(world), recipe_(recipe), first_(firstSampleOf(recipe.firstSlot, world.layout)) {}

    /// With heights and nothing else.
    Ref<Tile> bareTile(const Vec2i& slot) const;
    /// The world's extent must be set.
    Ref<Tile> wholeTile(const Vec2i& slot);

private:
    /// Counted from the recipe's first. Beyond the recipe's edge it is the nearest, of samples or of cells.
    Sample nearestTo(const Vec2i& slot, int column, int row, bool isCell) const;
    float heightOf(const Sample& inWorld) const;
    void addHoles(Tile& tile) const;
    void addColors(Tile& tile) const;

    const Registry& registry_;
    const World& world_;
    const Recipe& recipe_;
    Sample first_;
    std::optional<LightBaker> baker_;
};

}  // namespace osgserial::land
