#pragma once

#include <osgserial/core/math.h>

#include <cstdint>
#include <vector>

namespace osgserial::overview {

/// A surface as seen from above: an orthophoto with a height for each texel. Its edges lie on multiples of the texel
/// size, so maps whose texel sizes differ by powers of two fit together exactly.
struct HeightMap {
    static constexpr std::uint8_t full = 255;

    struct Texel {
        float height = 0;
        Vec3ub color = {};
        std::uint8_t coverage = 0;  ///< From 0 to `full`. It is 0 only if there is no surface at all.
    };

    /// An empty map that holds the box.
    static HeightMap over(const BoundingBoxd& box, double texelSize);
    /// All the maps in one, at the finest of their common resolutions that has at most `longestSide` texels each way.
    static HeightMap merged(std::vector<HeightMap> parts, int longestSide);

    Texel& at(int x, int y) { return texels[indexOf(x, y)]; }
    const Texel& at(int x, int y) const { return texels[indexOf(x, y)]; }
    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < columns && y < rows; }
    /// Where the south-west corner lies.
    Vec3d corner() const { return {static_cast<double>(west) * texelSize, static_cast<double>(south) * texelSize, 0}; }

    /// With each four texels averaged.
    HeightMap halved() const;
    /// Without its empty margins.
    HeightMap cropped() const;
    /// Empty texels take the value of the nearest other, if that is at most `distance` texels away.
    void dilate(int distance);

    double texelSize = 0;
    std::int64_t west = 0;  ///< In texels from the origin, as is `south`.
    std::int64_t south = 0;
    int columns = 0;
    int rows = 0;
    std::vector<Texel> texels = {};

private:
    std::size_t indexOf(int x, int y) const { return static_cast<std::size_t>(std::int64_t{y} * columns + x); }
};

}  // namespace osgserial::overview
