#pragma once

// What one tileset.json says.

#include <osgserial/core/losses.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reading/volume.h"

namespace osgserial::tiles {

enum class UpAxis { X, Y, Z };

struct ImplicitTiling {
    unsigned axes = 2;  ///< 2 for a quadtree, 3 for an octree.
    std::uint64_t levels = 0;
    std::uint64_t subtreeLevels = 0;
    /// URIs with `{level}`, `{x}`, `{y}` and `{z}`.
    std::string subtrees;
    std::vector<std::string> contents;
};

struct Tile {
    Volume volume;
    double error = 0;
    std::optional<bool> adds = {};  ///< Whether its children add to it, or replace it. Empty: as for its parent.
    Matrix transform = {};
    std::vector<std::string> contents = {};  ///< URIs.
    std::vector<Tile> children = {};
    std::shared_ptr<const ImplicitTiling> implicit = {};  ///< Then it has no contents or children of its own.
};

struct Tileset {
    Tile root;
    std::optional<UpAxis> upAxis;
    bool isOurs = false;  ///< Then its errors were made from the ranges of LODs.
    Losses losses;
};

/// Throws Error.
Tileset parseTileset(ByteView file, const Limits& limits);

}  // namespace osgserial::tiles
