#pragma once

#include <osgserial/spatial/view.h>

#include <optional>

namespace osgserial::viewer {

/// A place in the picture: 0 in the middle, 1 at the top edge, and the same scale to the right.
using PicturePoint = Vec2d;

/// Circles a point, and keeps the horizon level.
class OrbitCamera {
public:
    const View& view() const { return view_; }
    /// Through that place, and one unit deep.
    Vec3d directionThrough(const PicturePoint& point) const;

    /// The whole box, from three quarters. On the surface of the Earth, up is away from its centre.
    void goHome(const BoundingBoxd& box, double aspect);
    /// Moves without turning.
    void frame(const BoundingBoxd& box, double aspect);
    /// Goes round to that side of the point.
    void lookFrom(const Vec3d& direction);

    /// Radians, to the right and upwards. It stops just short of the poles.
    void orbit(double heading, double pitch);
    /// What is as far away as the point follows the pointer.
    void pan(const PicturePoint& movement);
    /// Multiplies the distance. What lies at `towards` stays there.
    void zoom(double factor, const PicturePoint& towards = {});
    /// Takes a point on the line of sight, as deep as this one. The picture stays the same.
    void focusAsDeepAs(const Vec3d& point);

private:
    double distance() const;
    void shift(const Vec3d& offset);
    void takeIfValid(const View& view);

    View view_ = overviewOf({}, 1);
};

}  // namespace osgserial::viewer
