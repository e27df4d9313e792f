#include <osgserial/core/error.h>
#include <osgserial/land/world.h>

#include <algorithm>
#include <cmath>

#include "appearance.h"
#include "quadtree.h"

namespace osgserial::land {

void requireWhole(const Tile& tile) {
    requireValid(tile.layout);
    const auto requireCount = [](std::size_t count, std::size_t wanted, const char* things) {
        if (count == wanted) return;
        throw Error(ErrorCode::Malformed, "the tile has " + std::to_string(count) + " " + things +
                                              ", and its size calls for " + std::to_string(wanted));
    };
    const int size = tile.layout.size, cells = tile.layout.cells();
    requireCount(tile.heights.size(), tile.sampleIndex(size, size) + 1, "heights");
    if (!tile.holes.empty()) requireCount(tile.holes.size(), tile.cellIndex(cells, cells) + 1, "marks for holes");
    if (std::min(tile.cutOff.x, tile.cutOff.y) < 0 || std::max(tile.cutOff.x, tile.cutOff.y) >= cells)
        throw Error(ErrorCode::Malformed, "the tile's CutOff must be from 0 to " + std::to_string(cells - 1));
}

void requireValid(const Tile& tile) {
    requireWhole(tile);
    if (!std::ranges::all_of(tile.heights, [](float height) { return std::isfinite(height); }))
        throw Error(ErrorCode::Malformed, "the tile has a height that is not finite");
}

Ref<Node> Tile::drawing() const {
    requireValid(*this);
    const World bare;
    auto shown = make<Group>();
    shown->stateSet = sharedStateOf(bare);
    shown->children = {quadtreeOf(*this, bare, 0)};
    return shown;
}

BoundingBoxd Tile::bounds() const {
    requireValid(*this);
    return Surface{*this}.box();
}

std::optional<Collider::Hit> Tile::intersect(const Ray& ray) const {
    requireWhole(*this);
    return Surface{*this}.intersect(ray);
}

bool Tile::anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const {
    requireWhole(*this);
    return Surface{*this}.anyTriangle(box, accepts);
}

}  // namespace osgserial::land
