#pragma once

#include <osgserial/core/math.h>

#include <functional>
#include <optional>

namespace osgserial::viewer {

struct Contact {
    double distance = 0;
    Vec3d normal;  ///< Of length 1, on either side.
};

/// The first surface within `reach`. The direction has length 1.
using RayCaster = std::function<std::optional<Contact>(const Vec3d& origin, const Vec3d& direction, double reach)>;

/// A person in a scene, who is known by the place of their eye. They climb steps and slopes, slide along walls, drop
/// from ledges, and go nowhere that has no ground.
struct Walker {
    /// Where the eye is of one who stands on the ground below that point.
    std::optional<Vec3d> standingBelow(const Vec3d& point) const;
    /// After as much of a level movement as the scene allows.
    Vec3d walked(Vec3d eye, const Vec3d& movement) const;
    /// After falling for that long, or after rising out of ground that has grown.
    Vec3d settled(const Vec3d& eye, double seconds) const;

    RayCaster cast;
    Vec3d up{0, 0, 1};
    double height = 1.7;  ///< Of the eye.

private:
    std::optional<Vec3d> pushFromWall(const Vec3d& eye, const Vec3d& stride) const;
    Vec3d stepped(const Vec3d& eye, Vec3d stride) const;
};

}  // namespace osgserial::viewer
