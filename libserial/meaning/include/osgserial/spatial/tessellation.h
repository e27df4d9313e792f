#pragma once

// The triangles of the things that a file describes by their measurements.

#include <osgserial/core/math.h>

#include <cstdint>
#include <vector>

namespace osgserial {

struct Shape;
struct TessellationHints;

namespace terrain {
struct Locator;
struct Terrain;
struct TerrainTile;
}  // namespace terrain

/// Indexed triangles, wound counter-clockwise. Every vertex has a normal and texture coordinates.
struct Surface {
    Vec3d origin;  ///< Added to every position. It is zero but for terrain, whose coordinates a float cannot hold.
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<Vec2f> texCoords;
    std::vector<std::uint32_t> indices;  ///< Three to a triangle, all in range.
    std::vector<float> elevations;       ///< Terrain only: each vertex's height in the elevation layer.
};

/// As finely as OpenSceneGraph cuts the shape, and with its texture coordinates. Null hints are the default ones. A
/// height field ends where its heights do, and a mesh loses the triangles whose indices are out of range.
Surface tessellate(const Shape& shape, const TessellationHints* hints = nullptr);

/// The texture coordinates span the unit square of locatorOf(tile). Invalid heights leave holes. `terrain` is the one
/// above the tile, if any; it gives the vertical scale.
Surface tessellate(const terrain::TerrainTile& tile, const terrain::Terrain* terrain = nullptr);

/// What places the tile: its elevation layer's locator, else its own, else a colour layer's. May be null.
const terrain::Locator* locatorOf(const terrain::TerrainTile& tile);

}  // namespace osgserial
