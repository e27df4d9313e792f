#pragma once

// Implicit tiling: a quadtree or an octree whose subtree files say which tiles there are.

#include <array>
#include <cstdint>

#include "reading/tileset_files.h"

namespace osgserial::tiles {

class ImplicitTile {
public:
    /// The root of the tiling, which `tileset` has. Throws Error, as child() does.
    ImplicitTile(std::shared_ptr<const ImplicitTiling> tiling, std::filesystem::path tileset,
                 const TilesetFiles& files);

    unsigned axes() const { return tiling_->axes; }
    /// The URIs of those that it has.
    std::vector<std::string> contents() const;
    bool hasChild(std::size_t part) const;
    ImplicitTile child(std::size_t part, const TilesetFiles& files) const;

private:
    struct Subtree;

    std::string expanded(std::string uri) const;
    void readSubtree(const TilesetFiles& files);

    std::shared_ptr<const ImplicitTiling> tiling_;
    std::filesystem::path tileset_;
    std::uint64_t level_ = 0;
    std::array<std::uint64_t, 3> coordinates_ = {};
    std::shared_ptr<const Subtree> subtree_;
    std::uint64_t tilesAbove_ = 0;   ///< How many places the subtree has on its levels above this one.
    std::uint64_t mortonIndex_ = 0;  ///< Among those on this level.
};

}  // namespace osgserial::tiles
