#pragma once

#include <osgserial/scene/geometry.h>

#include "collecting/collector.h"

namespace osgserial::gl {

/// Gathers the coloured and textured primitives that are drawn in one frame only.
class SpriteMesh {
public:
    struct Corner {
        Vec3d position;
        Vec3f texCoord;
    };

    /// One corner makes a point, two a line, and more a fan of triangles.
    void add(std::span<const Corner> corners, const Vec4f& color);
    void add(std::initializer_list<Corner> corners, const Vec4f& color) { add(std::span(corners), color); }

    /// The sprites leave the depths as they are, so that they do not hide each other.
    void collect(Collector& collector, CullState inner, bool fillsDepthsAfterwards) &&;

private:
    Vec3d origin_;  ///< Keeps floats exact far from zero.
    BoundingBoxd box_;
    std::vector<Vec3f> positions_;
    std::vector<Vec3f> texCoords_;
    std::vector<Vec4f> colors_;
    std::array<std::vector<std::uint32_t>, 3> indices_;  ///< Of points, lines and triangles.
};

}  // namespace osgserial::gl
