#pragma once

// The triangles of the things that a file describes by their measurements.

#include <osgserial/core/limits.h>
#include <osgserial/core/math.h>

#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct Shape;
struct ShapeDrawable;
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
/// height field ends where its heights do, and a mesh loses the triangles whose indices are out of range. Throws
/// Error as a Tessellator does.
Surface tessellate(const Shape& shape, const TessellationHints* hints = nullptr);

/// Tessellates the shapes of one scene. A few bytes of hints can ask for a million triangles, so it throws Error once
/// the shapes have more than ordinary hints give by a hundredth of the limit "triangles": five million by default.
class Tessellator {
public:
    Tessellator() = default;
    /// Only with `limits` does the Error name the limit.
    explicit Tessellator(const std::optional<Limits>& limits) : limits_(limits) {}

    Surface operator()(const ShapeDrawable& drawable);

private:
    std::optional<Limits> limits_;
    std::uint64_t excess_ = 0;
    std::unordered_set<const ShapeDrawable*> counted_;
};

/// The texture coordinates span the unit square of locatorOf(tile). Invalid heights leave holes. `terrain` is the one
/// above the tile, if any; it gives the vertical scale.
Surface tessellate(const terrain::TerrainTile& tile, const terrain::Terrain* terrain = nullptr);

/// What places the tile: its elevation layer's locator, else its own, else a colour layer's. May be null.
const terrain::Locator* locatorOf(const terrain::TerrainTile& tile);

}  // namespace osgserial
#pragma GCC visibility pop
