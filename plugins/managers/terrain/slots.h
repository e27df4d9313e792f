#pragma once

#include <osgserial/land/world.h>

namespace osgserial::land {

/// Around the tile in a slot that the world lists, with a little to spare.
BoundingBoxd boxOfSlot(const World& world, const Vec2i& slot);

/// The listed slots that share a point with the box, as seen from above.
std::vector<Vec2i> slotsUnder(const World& world, const BoundingBoxd& box);

/// Makes the world's entry and extent hold the box.
void includeInSlot(World& world, const Vec2i& slot, const BoundingBoxd& box);

/// The page as a whole tile of that world, and of that slot if one is given. Throws Error if it is none.
Ref<Tile> asTileOf(const World& world, const Ref<Object>& page, const std::optional<Vec2i>& slot);

inline Sample firstSampleOf(const Vec2i& slot, const Layout& layout) {
    return {std::int64_t{slot.x} * layout.cells(), std::int64_t{slot.y} * layout.cells()};
}

}  // namespace osgserial::land
