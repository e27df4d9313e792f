#pragma once

// The tree of a tileset, and the two files that 3D Tiles adds to glTF.

#include <osgserial/folders/converting.h>
#include <osgserial/math/boxes.h>

#include <optional>
#include <string>
#include <vector>

namespace osgserial::tiling {

struct Tile {
    /// Takes further children. Its box and its error grow to hold theirs.
    void adopt(std::vector<Tile> finer, double ownError);
    /// Lowers the errors in and below it to that.
    void limitErrors(double largest);
    /// Whether its content is a tileset that stands for it.
    bool isExternal() const { return uri.ends_with(".json"); }

    BoundingBoxd box = {};  ///< In the tileset's frame.
    std::string uri = {};   ///< Of its content, if it has any, from the folder of contents.
    double error = 0;
    bool adds = false;  ///< Its children add to it, instead of replacing it.
    std::vector<Tile> children = {};
};

/// The error at which something of this size matters once it covers a pixel.
double errorOfOmitting(const BoundingBoxd& box);

/// With `toEarth` it is the top tileset.json, and else a file in the folder of contents.
std::string jsonOf(const Tile& root, TilesetOptions::Version version, const std::optional<Matrix>& toEarth = {});

Bytes b3dmOf(Bytes glb);

}  // namespace osgserial::tiling
