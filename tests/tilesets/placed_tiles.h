#pragma once

// Where a client puts a tileset's vertices and bounds. It follows the specifications of 3D Tiles and glTF, and uses
// neither of the library's readers, so that a mistake that they share with the writer shows.

#include <osgserial/core/math.h>

#include <filesystem>
#include <string>
#include <vector>

namespace osgserial::test {

/// All is in Earth-centred coordinates.
struct PlacedTile {
    std::string content;  ///< Its URI.
    std::vector<Vec3d> vertices;
    std::size_t triangles = 0;
    Matrix box;  ///< From the cube between -1 and 1 to its bounding box.
    std::vector<PlacedTile> children;
};

/// The root of an external tileset becomes the child of the tile that names it.
PlacedTile placeTileset(const std::filesystem::path& file);

}  // namespace osgserial::test
