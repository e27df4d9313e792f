#pragma once

#include <osgserial/land/tile.h>

#include <optional>

namespace osgserial::land {

enum class Cover { Ground, Hole, Nothing };

/// A tile at its finest level of detail. The diagonal of each cell runs from south-west to north-east.
struct Surface {
    const Tile& tile;
    bool holesAreOpen = true;

    Cover coverOf(int column, int row) const {
        const int cells = tile.layout.cells();
        if ((tile.cutOff.x > 0 && column >= cells - tile.cutOff.x) ||
            (tile.cutOff.y > 0 && row >= cells - tile.cutOff.y))
            return Cover::Nothing;
        return holesAreOpen && tile.isHole(column, row) ? Cover::Hole : Cover::Ground;
    }
    bool isAllGround() const { return tile.cutOff == Vec2i() && (!holesAreOpen || tile.holes.empty()); }

    /// The south-west corner, at height 0.
    Vec3d origin() const { return {tile.slot.x * tile.layout.width(), tile.slot.y * tile.layout.width(), 0}; }
    BoundingBoxd box() const;
    /// At a place given in cells from that corner, whether or not there is a hole.
    double heightAt(double x, double y) const;
    /// Smoothed over the neighbours of a sample.
    Vec3d normalAt(int column, int row) const;

    // As for a Collider, in the world's coordinates.
    std::optional<Collider::Hit> intersect(const Ray& ray) const;
    bool anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const;
};

/// The part of requireValid() that makes a Surface safe to use, and takes no time.
void requireWhole(const Tile& tile);

}  // namespace osgserial::land
