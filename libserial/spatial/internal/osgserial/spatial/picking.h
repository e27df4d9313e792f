#pragma once

#include <osgserial/core/math.h>

#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

struct Geometry;

/// Places on it are given in multiples of its direction, so they stay the same when it is transformed.
struct PickingRay {
    Vec3d origin;
    Vec3d direction;
    /// Lines and points have no width, so they count if they come this close at place 1, and in proportion elsewhere.
    double spread = 0;

    Vec3d at(double place) const;
};

/// The matrix must be affine.
PickingRay transformRay(const PickingRay& ray, const Matrix& matrix);

/// False only if the ray can hit nothing in the box.
bool mayHit(const PickingRay& ray, const BoundingBoxd& box);

/// The nearest place where the ray meets a triangle, from either side, or a line or a point. No ray slips between two
/// triangles that share an edge.
std::optional<double> firstHit(const PickingRay& ray, const Geometry& geometry);

}  // namespace osgserial
#pragma GCC visibility pop
