#include "tile_maker.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "appearance.h"
#include "surface.h"
#include "texels.h"

namespace osgserial::land {

Sample TileMaker::nearestTo(const Vec2i& slot, int column, int row, bool isCell) const {
    const Sample corner = firstSampleOf(slot, world_.layout);
    return {std::clamp<std::int64_t>(corner.x + column - first_.x, 0, recipe_.samples.x - (isCell ? 2 : 1)),
            std::clamp<std::int64_t>(corner.y + row - first_.y, 0, recipe_.samples.y - (isCell ? 2 : 1))};
}

float TileMaker::heightOf(const Sample& inWorld) const {
    const Sample sample{inWorld.x - first_.x, inWorld.y - first_.y};
    const bool isInside =
        sample.x >= 0 && sample.y >= 0 && sample.x < recipe_.samples.x && sample.y < recipe_.samples.y;
    return isInside ? recipe_.height(sample) : std::numeric_limits<float>::quiet_NaN();
}

Ref<Tile> TileMaker::bareTile(const Vec2i& slot) const {
    auto tile = make<Tile>();
    tile->layout = world_.layout;
    tile->slot = slot;
    const int size = world_.layout.size, cells = world_.layout.cells();
    const Sample first = nearestTo(slot, 0, 0, false), last = nearestTo(slot, cells, cells, false);
    tile->cutOff = {cells - static_cast<int>(last.x - first.x), cells - static_cast<int>(last.y - first.y)};
    tile->heights.reserve(tile->sampleIndex(size, size) + 1);
    for (int row = -1; row <= size; ++row) {
        for (int column = -1; column <= size; ++column) {
            const Sample sample = nearestTo(slot, column, row, false);
            if (std::isfinite(tile->heights.emplace_back(recipe_.height(sample)))) continue;
            throw Error(ErrorCode::Malformed, "the height in column " + std::to_string(sample.x) + " of row " +
                                                  std::to_string(sample.y) + " from the south is not finite");
        }
    }
    return tile;
}

void TileMaker::addHoles(Tile& tile) const {
    for (int row = -1; row <= tile.layout.cells(); ++row) {
        for (int column = -1; column <= tile.layout.cells(); ++column)
            tile.holes.push_back(recipe_.isHole(nearestTo(tile.slot, column, row, true)) ? 1 : 0);
    }
    if (std::ranges::count(tile.holes, 1) == 0) tile.holes.clear();
}

void TileMaker::addColors(Tile& tile) const {
    const Surface surface{tile};
    const auto pointAt = [&](double x, double y) {
        return surface.origin() + Vec3d{x * tile.layout.spacing, y * tile.layout.spacing, surface.heightAt(x, y)};
    };
    if (recipe_.blend) {
        tile.blendMap = makeMap(tile.layout.size, GlEnum::Rgba, [&](int column, int row) {
            return recipe_.blend(pointAt(column, row), surface.normalAt(column, row));
        });
    }
    if (recipe_.color) {
        const int detail = recipe_.mapDetail;
        tile.colorMap = makeMap(tile.layout.cells() * detail + 1, GlEnum::Rgb, [&](int column, int row) {
            return texelOf(recipe_.color(pointAt(1.0 * column / detail, 1.0 * row / detail)));
        });
    }
    tile.compositeMap = compositeMapOf(tile, world_);
}

Ref<Tile> TileMaker::wholeTile(const Vec2i& slot) {
    Ref<Tile> tile = bareTile(slot);
    if (recipe_.isHole) addHoles(*tile);
    addColors(*tile);
    if (world_.sun == Vec3d()) return tile;
    if (!baker_) baker_.emplace(registry_, world_, [this](const Sample& sample) { return heightOf(sample); });
    tile->lightMap = baker_->lightMapOf(*tile, recipe_.mapDetail);
    return tile;
}

}  // namespace osgserial::land
