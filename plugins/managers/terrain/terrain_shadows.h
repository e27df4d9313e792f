#pragma once

#include <osgserial/land/world.h>

namespace osgserial::land {

/// Of any sample of a world, or NaN where there is none.
using HeightLookup = std::function<float(const Sample&)>;

/// The shadows that the ground of a whole world casts on one tile. They are swept along lines that run away from the
/// sun and are the same for all tiles, so neighbours agree on their border.
class TerrainShadows {
public:
    /// The world must have a sun.
    TerrainShadows(const World& world, const Vec2i& slot, const HeightLookup& heightOf);

    /// How much of the sun is seen from a place that is given in cells from the tile's corner.
    double sunlightAt(double x, double y) const;

    /// From the highest point of the world to the tip of its longest shadow, as seen from above.
    static Vec3d longestShadowIn(const World& world);

private:
    /// Swaps x and y unless the sun is nearer to the x axis, and then mirrors so that x grows towards it.
    Vec2d toSweep(Vec2d place) const;
    void sweep(const World& world, std::size_t line, const HeightLookup& heightOf);

    bool swaps_;
    double mirror_ = 1;
    double slant_ = 0;  ///< Line k has y = k + slant * x.
    Vec2d corner_;      ///< Of the tile, in cells.
    double firstX_ = 0;
    double firstLine_ = 0;
    std::vector<std::vector<float>> sunlight_;  ///< By line, then by x.
};

}  // namespace osgserial::land
