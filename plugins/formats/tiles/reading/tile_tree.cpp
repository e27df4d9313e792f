#include "reading/tile_tree.h"

#include <osgserial/assets/map_projection.h>
#include <osgserial/core/text.h>
#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace osgserial::tiles {
namespace fs = std::filesystem;
namespace {

constexpr double nearby = 100'000;

/// The centre of a wide volume lies below the ground, by up to its radius.
bool isNearGround(const Vec3d& point, double radius) {
    constexpr double earthRadius = 6'371'000, highest = 15'000;
    return lengthOf(point) > earthRadius / 2 && std::abs(geodeticOf(point).height) < highest + radius;
}

/// Where a tile's content lies. A site that was cut out of a globe keeps the globe's volumes above it.
BoundingSphered siteOf(const Tile& tile, const Matrix& fromParent) {
    constexpr double widest = 1'000'000;
    const Matrix toEarth = tile.transform * fromParent;
    const BoundingSphered whole = sphereAround(tile.volume, toEarth, {});
    if (whole.radius < widest || tile.children.empty()) return whole;
    BoundingBoxd box;
    for (const Tile& child : tile.children) {
        const auto [centre, radius] = siteOf(child, toEarth);
        enclose(box, {centre - Vec3d{radius, radius, radius}, centre + Vec3d{radius, radius, radius}});
    }
    const double radius = lengthOf(box.maximum - box.minimum) / 2;
    return radius < widest ? BoundingSphered{middleOf(box), radius} : whole;
}

/// Takes away what rounding leaves of a matrix times its inverse.
Matrix withoutNoise(const Matrix& matrix) {
    const Matrix identity;
    for (std::size_t i = 0; i < 4; ++i) {
        if (!(lengthOf(matrix.rows[i] - identity.rows[i]) < (i == 3 ? 1e-6 : 1e-12))) return matrix;
    }
    return identity;
}

}  // namespace

std::size_t PlacedTile::childPositions() const {
    return (implicit         ? std::size_t{1} << implicit->axes()
            : tile->implicit ? 1
                             : tile->children.size()) +
           tilesets.size();
}

bool PlacedTile::hasChild(std::size_t position) const {
    if (implicit && position < childPositions() - tilesets.size()) return implicit->hasChild(position);
    return position < childPositions();
}

bool PlacedTile::hasChildren() const {
    for (std::size_t position = 0; position < childPositions(); ++position) {
        if (hasChild(position)) return true;
    }
    return false;
}

TileTree::TileTree(const fs::path& file, const TilesetFiles& files, bool mayBeCached) : files_(files) {
    const std::shared_ptr<const Tileset> tileset = files.readTileset(file, mayBeCached);
    chooseFrame(tileset->root);
    root_.tileset = std::make_shared<OpenTileset>(OpenTileset{file, tileset, tileset->upAxis});
    root_.tile = {tileset, &tileset->root};
    root_.toScene = fromEarth_;
    completeFromTile(root_);
    root_.toScene = withoutNoise(root_.toScene);
}

void TileTree::chooseFrame(const Tile& root) {
    const BoundingSphered bound = siteOf(root, {});
    const Vec3d origin = transformPoint({}, root.transform);
    Geodetic place;
    if (isNearGround(origin, 0) && lengthOf(origin - bound.center) < nearby + bound.radius) {
        place = geodeticOf(origin);
    } else if (isNearGround(bound.center, bound.radius)) {
        place = geodeticOf(bound.center);
        if (std::abs(place.height) > nearby) place.height = 0;
    } else if (root.volume.kind != Volume::Kind::Region) {
        if (lengthOf(bound.center) > nearby) localOrigin = bound.center;
        fromEarth_ = Matrix::translation(-localOrigin);
        return;
    }
    georeference = eastNorthUpReference(place);
    fromEarth_ = inverseOf(eastNorthUpAt(place)).value_or(Matrix());
}

PlacedTile TileTree::child(const PlacedTile& parent, std::size_t position) const {
    if (!parent.hasChild(position)) throw Error(ErrorCode::Io, "the tileset has no such tile");
    if (const unsigned most = std::min(files_.options.limits.maxDepth, Limits().maxDepth);
        std::ranges::count(parent.address, '-') >= most)
        throw Error(ErrorCode::LimitExceeded, "tiles lie more than " + std::to_string(most) + " deep");

    const bool hasContent = !parent.models.empty();
    PlacedTile placed{.tileset = parent.tileset,
                      .tile = {},
                      .address = parent.address + '-' + std::to_string(position),
                      .toScene = parent.toScene,
                      .adds = parent.adds,
                      .replaces = hasContent ? !parent.adds : parent.replaces,
                      .hasContentAbove = hasContent || parent.hasContentAbove};
    const Tile& above = *parent.tile;
    if (const std::size_t own = parent.childPositions() - parent.tilesets.size(); position >= own) {
        placed.tileset = open(parent.tilesets[position - own], parent);
        placed.tile = {placed.tileset->content, &placed.tileset->content->root};
    } else if (parent.implicit) {
        placed.implicit = parent.implicit->child(position, files_);
        placed.tile =
            std::make_shared<Tile>(Tile{subdivided(above.volume, parent.implicit->axes(), position), above.error / 2});
    } else if (above.implicit) {
        placed.implicit.emplace(above.implicit, parent.tileset->file, files_);
        placed.tile = std::make_shared<Tile>(Tile{above.volume, above.error});
    } else {
        placed.tile = {parent.tile, &above.children[position]};
    }
    completeFromTile(placed);
    return placed;
}

PlacedTile TileTree::at(std::string_view address) const {
    PlacedTile tile = root_;
    for (const std::string_view step : split(address, "-")) {
        std::size_t position = SIZE_MAX;
        std::from_chars(step.data(), step.data() + step.size(), position);
        tile = child(tile, position);
    }
    return tile;
}

BoundingSphered TileTree::boundOf(const PlacedTile& tile) const {
    constexpr double smallest = 0.001, largest = 1e30;
    const BoundingSphered bound = sphereAround(tile.tile->volume, tile.toScene, fromEarth_);
    if (!(lengthOf(bound.center) + bound.radius < largest))
        throw Error(ErrorCode::Malformed, "a tile's bounding volume is too large");
    return {bound.center, std::max(bound.radius, smallest)};
}

std::shared_ptr<const OpenTileset> TileTree::open(const std::string& uri, const PlacedTile& parent) const {
    const fs::path file = files_.locate(uri, parent.tileset->file);
    const std::shared_ptr<const Tileset> tileset = files_.about(file, [&] {
        const FileSystem& system = files_.options.sources->files();
        const fs::path real = system.realPathOf(file);
        for (const OpenTileset* above = parent.tileset.get(); above != nullptr; above = above->above.get()) {
            if (above->file.filename() == file.filename() && system.realPathOf(above->file) == real)
                throw Error(ErrorCode::Malformed, "this tileset names itself, or is named by one below it");
        }
        return files_.readTileset(file, true);
    });
    return std::make_shared<OpenTileset>(
        OpenTileset{file, tileset, parent.tileset->upAxis ? parent.tileset->upAxis : tileset->upAxis, parent.tileset});
}

void TileTree::completeFromTile(PlacedTile& placed) const {
    placed.toScene = placed.tile->transform * placed.toScene;
    placed.adds = placed.tile->adds.value_or(placed.adds);
    for (const std::string& uri : placed.implicit ? placed.implicit->contents() : placed.tile->contents)
        (files_.namesTileset(uri, placed.tileset->file) ? placed.tilesets : placed.models).push_back(uri);
    if (!placed.tilesets.empty() && !placed.models.empty())
        throw Error(ErrorCode::Unsupported,
                    "a tile cannot have both a model and the tileset " + inQuotes(placed.tilesets.front()));
}

}  // namespace osgserial::tiles
