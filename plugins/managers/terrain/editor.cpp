#include <osgserial/land/editor.h>
#include <osgserial/spatial/vectors.h>

#include <bit>
#include <set>

#include "appearance.h"
#include "light_baker.h"
#include "slots.h"
#include "surface.h"
#include "texels.h"
#include "tile_files.h"

namespace osgserial::land {
namespace {

using SlotSet = std::set<Vec2i, World::RowByRow>;

/// A sample or a cell as one tile numbers it.
struct TilePlace {
    Vec2i slot;
    int column = 0;
    int row = 0;
};

Vec4f blendIn(const Tile& tile, int column, int row) {
    const double cells = tile.layout.cells();
    return tile.blendMap ? Texels(tile.blendMap).between(column / cells, row / cells) : Vec4f{1, 0, 0, 0};
}

/// The tile's blend map as bytes with a texel to each sample, which nobody else is using.
Image& changeableBlendMap(Tile& tile) {
    const Ref<Image>& map = tile.blendMap;
    const int size = tile.layout.size;
    if (map && (map->width > size || map->height > size))
        throw Error(ErrorCode::WouldLoseData, "the blend map has more than a texel to each sample");
    const bool fits = map.use_count() == 1 && Texels::canRead(*map) && map->width == size && map->height == size &&
                      map->pixelFormat == GlEnum::Rgba && map->dataType == GlEnum::UnsignedByte && map->packing == 1 &&
                      map->origin == Image::Origin::BottomLeft && map->mipmapOffsets.empty();
    if (!fits)
        tile.blendMap = makeMap(size, GlEnum::Rgba, [&](int column, int row) { return blendIn(tile, column, row); });
    return *tile.blendMap;
}

}  // namespace

struct Editor::Parts {
    const Registry& registry;
    TileFiles files;
    World& world = *files.world();
    SlotSet reshaped = {}, reblended = {};
    bool relightsAll = false;

    /// In all tiles whose numbers for it are from `first` to `last`.
    std::vector<TilePlace> placesOf(const Sample& sample, int first, int last) const {
        const auto pointAt = [&](int shift) {
            return Vec3d{static_cast<double>(sample.x) + shift, static_cast<double>(sample.y) + shift, 0} *
                   world.layout.spacing;
        };
        std::vector<TilePlace> places;
        for (const Vec2i& slot : slotsUnder(world, {pointAt(-1), pointAt(1)})) {
            const Sample corner = firstSampleOf(slot, world.layout);
            const auto column = static_cast<int>(sample.x - corner.x), row = static_cast<int>(sample.y - corner.y);
            if (std::min(column, row) >= first && std::max(column, row) <= last) places.push_back({slot, column, row});
        }
        return places;
    }

    /// In a tile that has it as one of its own.
    std::optional<TilePlace> find(const Sample& sample, bool isCell) {
        const int last = world.layout.cells() - (isCell ? 1 : 0);
        for (const TilePlace& place : placesOf(sample, 0, last)) {
            const Vec2i cutOff = files.tileIn(place.slot)->cutOff;
            if (place.column <= last - cutOff.x && place.row <= last - cutOff.y) return place;
        }
        return std::nullopt;
    }

    TilePlace require(const Sample& sample, bool isCell) {
        if (const std::optional<TilePlace> place = find(sample, isCell)) return *place;
        throw Error(ErrorCode::Misuse, std::string(isCell ? "cell " : "sample ") + std::to_string(sample.x) + ", " +
                                           std::to_string(sample.y) + " is outside the world");
    }

    /// Changes none unless all can be loaded.
    void changeEach(const std::vector<TilePlace>& places, const auto& change) {
        for (const TilePlace& place : places) files.tileIn(place.slot);
        for (const TilePlace& place : places) change(files.change(place.slot), place);
    }

    HeightLookup heightLookup() {
        return [this, slot = std::optional<Sample>(), tile = Ref<const Tile>()](const Sample& sample) mutable {
            const int cells = world.layout.cells(), shift = std::countr_zero(static_cast<unsigned>(cells));
            if (const Sample wanted{sample.x >> shift, sample.y >> shift}; std::exchange(slot, wanted) != wanted) {
                const Vec2i listed{static_cast<int>(wanted.x), static_cast<int>(wanted.y)};
                tile = world.tiles.contains(listed) ? files.tileIn(listed) : nullptr;
            }
            const auto column = static_cast<int>(sample.x & (cells - 1)),
                       row = static_cast<int>(sample.y & (cells - 1));
            if (tile && column <= cells - tile->cutOff.x && row <= cells - tile->cutOff.y)
                return tile->height(column, row);
            const std::optional<TilePlace> onAnEdge = column == 0 || row == 0 ? find(sample, false) : std::nullopt;
            return onAnEdge ? files.tileIn(onAnEdge->slot)->height(onAnEdge->column, onAnEdge->row)
                            : std::numeric_limits<float>::quiet_NaN();
        };
    }

    SlotSet slotsToRelight() const {
        SlotSet slots;
        const auto addAllUnder = [&](const BoundingBoxd& box) {
            for (const Vec2i& slot : slotsUnder(world, box)) slots.insert(slot);
        };
        if (relightsAll) addAllUnder(world.extent);
        if (relightsAll || world.sun == Vec3d()) return slots;
        const Vec3d shadow = TerrainShadows::longestShadowIn(world);
        for (const Vec2i& slot : reshaped) {
            const BoundingBoxd box = boxOfSlot(world, slot);
            addAllUnder({box.minimum + Vec3d{std::min(shadow.x, 0.0), std::min(shadow.y, 0.0), 0},
                         box.maximum + Vec3d{std::max(shadow.x, 0.0), std::max(shadow.y, 0.0), 0}});
        }
        return slots;
    }

    /// Saves each tile whose light has changed, so that they need not all be held. Returns how many.
    std::size_t relightAndSave() {
        std::size_t saved = 0;
        std::optional<LightBaker> baker;
        for (const Vec2i& slot : slotsToRelight()) {
            if (!baker && world.sun != Vec3d()) baker.emplace(registry, world, heightLookup());
            const Ref<const Tile> tile = files.tileIn(slot);
            const Ref<Image> before = tile->lightMap;
            const int detail =
                before ? std::clamp(before->width / world.layout.cells(), 1, mostMapDetail(world.layout)) : 1;
            const Ref<Image> after = baker ? baker->lightMapOf(*tile, detail) : nullptr;
            if (before && after ? before->data == after->data : before == after) continue;
            files.change(slot).lightMap = after;
            files.saveTile(slot);
            ++saved;
        }
        reshaped.clear();
        relightsAll = false;
        return saved;
    }
};

Editor::Editor(const Registry& registry, const std::filesystem::path& worldFile, ReadOptions options)
    : parts_(new Parts{registry, {registry, worldFile, std::move(options)}}) {
    world()->loadTile = [this](const Vec2i& slot) { return parts_->files.tileIn(slot); };
}

Editor::~Editor() { world()->loadTile = nullptr; }

const Ref<World>& Editor::world() const { return parts_->files.world(); }

std::optional<double> Editor::heightAt(double x, double y) {
    const Vec3d above{x, y, world()->extent.maximum.z + 1};
    const std::optional<Collider::Hit> hit = isFinite(above) ? world()->intersect({above, {0, 0, -1}}) : std::nullopt;
    return hit ? std::optional(above.z - hit->place) : std::nullopt;
}

float Editor::height(const Sample& sample) {
    const TilePlace place = parts_->require(sample, false);
    return parts_->files.tileIn(place.slot)->height(place.column, place.row);
}

void Editor::setHeight(const Sample& sample, float height) {
    if (!std::isfinite(height)) throw Error(ErrorCode::Misuse, "a height must be finite");
    parts_->require(sample, false);
    World& changed = *world();
    const double spacing = changed.layout.spacing;
    const Vec3d point{static_cast<double>(sample.x) * spacing, static_cast<double>(sample.y) * spacing, height};
    parts_->changeEach(parts_->placesOf(sample, -1, changed.layout.size), [&](Tile& tile, const TilePlace& place) {
        tile.heights[tile.sampleIndex(place.column, place.row)] = height;
        includeInSlot(changed, place.slot, {point, point});
        parts_->reshaped.insert(place.slot);
    });
}

bool Editor::isHole(const Sample& cell) {
    const TilePlace place = parts_->require(cell, true);
    return parts_->files.tileIn(place.slot)->isHole(place.column, place.row);
}

void Editor::setHole(const Sample& cell, bool isHole) {
    if (this->isHole(cell) == isHole) return;
    const int cells = world()->layout.cells();
    parts_->changeEach(parts_->placesOf(cell, -1, cells), [&](Tile& tile, const TilePlace& place) {
        tile.holes.resize(tile.cellIndex(cells, cells) + 1);
        tile.holes[tile.cellIndex(place.column, place.row)] = isHole ? 1 : 0;
    });
}

Vec4f Editor::blend(const Sample& sample) {
    const TilePlace place = parts_->require(sample, false);
    return blendIn(*parts_->files.tileIn(place.slot), place.column, place.row);
}

void Editor::setBlend(const Sample& sample, const Vec4f& weights) {
    parts_->require(sample, false);
    parts_->changeEach(parts_->placesOf(sample, 0, world()->layout.cells()), [&](Tile& tile, const TilePlace& place) {
        setTexel(changeableBlendMap(tile), place.column, place.row, weights);
        parts_->reblended.insert(place.slot);
    });
}

void Editor::relight() { parts_->relightsAll = true; }

std::size_t Editor::save() {
    requireValid(*world());
    for (const Vec2i& slot : parts_->reblended) {
        Tile& tile = parts_->files.change(slot);
        tile.compositeMap = compositeMapOf(tile, *world());
    }
    parts_->reblended.clear();
    parts_->files.saveWorld();  // First, since its bounds only grow, and so hold old tiles and new.
    std::size_t saved = parts_->relightAndSave();
    for (const auto& [slot, entry] : world()->tiles) {
        if (!entry.unsaved) continue;
        parts_->files.saveTile(slot);
        ++saved;
    }
    return saved;
}

}  // namespace osgserial::land
