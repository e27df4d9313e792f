#include "slots.h"

#include <osgserial/core/error.h>

#include <algorithm>
#include <cmath>

#include "surface.h"

namespace osgserial::land {
namespace {

/// In cells.
constexpr double roundingAllowance = 1e-4;

}  // namespace

BoundingBoxd boxOfSlot(const World& world, const Vec2i& slot) {
    const double width = world.layout.width(), spare = roundingAllowance * world.layout.spacing;
    const Vec2f& heights = world.tiles.at(slot).heights;
    return {{slot.x * width - spare, slot.y * width - spare, heights.x - spare},
            {(slot.x + 1.0) * width + spare, (slot.y + 1.0) * width + spare, heights.y + spare}};
}

std::vector<Vec2i> slotsUnder(const World& world, const BoundingBoxd& box) {
    const auto slotAt = [&](const Vec3d& point, double spare) {
        const auto along = [&](double place) {
            const double slot = std::floor((place / world.layout.spacing + spare) / world.layout.cells());
            return static_cast<int>(std::fmin(std::fmax(slot, INT32_MIN), INT32_MAX));
        };
        return Vec2i{along(point.x), along(point.y)};
    };
    const Vec2i first = slotAt(box.minimum, -roundingAllowance), last = slotAt(box.maximum, roundingAllowance);
    std::vector<Vec2i> slots;
    for (auto next = world.tiles.lower_bound(first); next != world.tiles.end() && next->first.y <= last.y;) {
        const Vec2i slot = next->first;
        if (slot.x < first.x) {
            next = world.tiles.lower_bound({first.x, slot.y});
        } else if (slot.x > last.x) {
            next = world.tiles.upper_bound({INT32_MAX, slot.y});
        } else {
            slots.push_back(slot);
            ++next;
        }
    }
    return slots;
}

void includeInSlot(World& world, const Vec2i& slot, const BoundingBoxd& box) {
    const Vec2f more{static_cast<float>(box.minimum.z), static_cast<float>(box.maximum.z)};
    Vec2f& heights = world.tiles.try_emplace(slot, World::Entry{"", more}).first->second.heights;
    heights = {std::min(heights.x, more.x), std::max(heights.y, more.y)};
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        world.extent.minimum.*axis = std::min(world.extent.minimum.*axis, box.minimum.*axis);
        world.extent.maximum.*axis = std::max(world.extent.maximum.*axis, box.maximum.*axis);
    }
}

Ref<Tile> asTileOf(const World& world, const Ref<Object>& page, const std::optional<Vec2i>& slot) {
    Ref<Tile> tile = as<Tile>(page);
    if (!tile) throw Error(ErrorCode::Malformed, "its root is not an osgLand::Tile");
    if (tile->layout != world.layout) throw Error(ErrorCode::Malformed, "the tile's Layout is not that of its world");
    if (slot && tile->slot != *slot) throw Error(ErrorCode::Malformed, "the tile belongs in another slot");
    requireWhole(*tile);
    return tile;
}

}  // namespace osgserial::land
