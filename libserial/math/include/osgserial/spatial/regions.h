#pragma once

// The figures that a scene is searched with.

#include <osgserial/core/math.h>
#include <osgserial/spatial/view.h>

#include <array>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Places on it are given in multiples of its direction, so they stay the same when it is transformed.
struct Ray {
    Vec3d origin;
    Vec3d direction;
    double end = std::numeric_limits<double>::infinity();  ///< The last place that counts. The first is 0.

    Vec3d at(double place) const;
};

/// The points where ax + by + cz + d >= 0 for every plane. It need not be closed.
struct ConvexVolume {
    std::vector<Plane> planes;
};

using Region = std::variant<BoundingBoxd, BoundingSphered, ConvexVolume>;
using Triangle = std::array<Vec3d, 3>;

/// What a camera sees, at any distance. `aspect` is width over height.
ConvexVolume frustumOf(const View& view, double aspect);

/// Sharing a point is enough. A convex volume is tested plane by plane, so a box just off one of its edges may count.
bool touches(const Region& region, const BoundingBoxd& box);
bool touches(const Region& region, const Triangle& triangle);

/// The first place that lies in the box.
std::optional<double> firstHit(const Ray& ray, const BoundingBoxd& box);
/// From either side. No ray slips between two triangles that share an edge.
std::optional<double> firstHit(const Ray& ray, const Triangle& triangle);

}  // namespace osgserial
#pragma GCC visibility pop
