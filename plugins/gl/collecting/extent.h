#pragma once

#include <osgserial/spatial/bounds.h>

namespace osgserial {
struct Geometry;
}

namespace osgserial::gl {

/// The room that a node takes. The box frames it and fits the depths. The sphere, made as OpenSceneGraph makes it,
/// culls it and chooses its level of detail.
struct Extent {
    BoundingBoxd box;
    BoundingSphered sphere;
};

Extent extentOf(const BoundingBoxd& box);
Extent extentOf(const BoundingSphered& sphere);
/// Of the finite vertices that its primitives use.
Extent extentOf(const Geometry& geometry);

Extent transformed(const Extent& extent, const Matrix& matrix);
/// All that the extent can cover by turning about the origin.
Extent swept(const Extent& extent);

/// The sphere's centre is in the middle of the parts' centres.
Extent enclosing(const std::vector<Extent>& parts);

/// How much the matrix lengthens the axis that it lengthens most.
double largestScaleOf(const Matrix& matrix);

}  // namespace osgserial::gl
