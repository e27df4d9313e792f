#pragma once

// The one tree that a tileset, its external tilesets and its implicit tiles make.

#include <osgserial/assets/georeference.h>

#include "reading/implicit_tile.h"

namespace osgserial::tiles {

struct OpenTileset {
    std::filesystem::path file;
    std::shared_ptr<const Tileset> content;
    std::optional<UpAxis> upAxis = {};  ///< That of the outermost tileset that gives one; CesiumJS reads only the top.
    std::shared_ptr<const OpenTileset> above = {};
};

/// A tile with all that it inherits. One that names a tileset or an implicit tiling has that one's root as a child.
struct PlacedTile {
    std::shared_ptr<const OpenTileset> tileset;
    std::shared_ptr<const Tile> tile;
    std::optional<ImplicitTile> implicit = {};
    std::string address = {};  ///< `-0-3` for the fourth child of the root's first.
    Matrix toScene = {};
    bool adds = false;
    bool replaces = false;  ///< It takes the place of an ancestor's content, so it must be there when that goes.
    bool hasContentAbove = false;
    std::vector<std::string> models = {};  ///< The URIs of its content, by kind.
    std::vector<std::string> tilesets = {};

    /// An implicit tile need not have a child at each position.
    std::size_t childPositions() const;
    bool hasChild(std::size_t position) const;
    bool hasChildren() const;
    /// Whether it only leads to another file.
    bool isLink() const { return !tilesets.empty() || tile->implicit; }
};

/// The calls throw Error.
class TileTree {
public:
    TileTree(const std::filesystem::path& file, const TilesetFiles& files, bool mayBeCached);

    const PlacedTile& root() const { return root_; }
    PlacedTile child(const PlacedTile& parent, std::size_t position) const;
    PlacedTile at(std::string_view address) const;
    BoundingSphered boundOf(const PlacedTile& tile) const;

    /// The scene has metres east, north and up of a place, or if it is not on the Earth starts from `localOrigin`.
    std::optional<Georeference> georeference;
    Vec3d localOrigin;

private:
    void chooseFrame(const Tile& root);
    std::shared_ptr<const OpenTileset> open(const std::string& uri, const PlacedTile& parent) const;
    void completeFromTile(PlacedTile& placed) const;

    const TilesetFiles& files_;
    Matrix fromEarth_;
    PlacedTile root_;
};

}  // namespace osgserial::tiles
