#pragma once

#include <osgserial/core/image.h>
#include <osgserial/land/layout.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/world_geometry.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::land {

/// A square height field of a World, and the root of a file of its own. It places itself by its slot. Columns count
/// along x and rows along y, and a cell has the numbers of its south-west sample.
struct Tile : Node, CustomDrawing, WorldGeometry {
    Layout layout;
    Vec2i slot;
    Vec2i cutOff;  ///< Its last columns and rows of cells that lie beyond the edge of the world.
    /// Row by row, with a ring of the neighbours' samples, so that normals agree across borders.
    std::vector<float> heights;
    /// Not 0 for a hole. Row by row, with a ring of the neighbours' cells. It may be empty.
    Bytes holes;

    // Any may be null. Each has a size of its own, and the middles of its outer texels lie on the tile's border.
    Ref<Image> blendMap;      ///< The weights of the world's layers, in red, green, blue and alpha.
    Ref<Image> compositeMap;  ///< The layers' mean colours, blended. It stands in for them in the distance.
    Ref<Image> colorMap;      ///< Multiplies the layers.
    Ref<Image> lightMap;      ///< How much of the sun arrives.

    /// The numbers go from -1 to the layout's size.
    std::size_t sampleIndex(int column, int row) const { return indexInRinged(column, row, layout.size); }
    float height(int column, int row) const { return heights[sampleIndex(column, row)]; }
    /// The numbers go from -1 to the layout's cells.
    std::size_t cellIndex(int column, int row) const { return indexInRinged(column, row, layout.cells()); }
    bool isHole(int column, int row) const { return !holes.empty() && holes[cellIndex(column, row)] != 0; }

    // These are for a tile that is used without its world. They throw Error if it is not valid.
    Ref<Node> drawing() const override;
    Ref<Node> finestDrawing() const override;
    /// A LOD over finestDrawing() and coarser meshes like it, which stray by about `pixelError` on screen. All have
    /// every sample of the border, so they meet a neighbour at any level.
    Ref<Node> plainLevels(double pixelError) const;
    BoundingBoxd bounds() const override;
    std::optional<Hit> intersect(const Ray& ray) const override;
    bool anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const override;

private:
    static std::size_t indexInRinged(int column, int row, int side) {
        return static_cast<std::size_t>(row + 1) * static_cast<std::size_t>(side + 2) +
               static_cast<std::size_t>(column + 1);
    }
};

/// Throws Error if the layout is not valid, the lists do not fit it, or a height is not finite.
void requireValid(const Tile& tile);

}  // namespace osgserial::land
#pragma GCC visibility pop
