#pragma once

#include <osgserial/spatial/view.h>

#include <optional>

namespace osgserial::viewer {

/// A place in the picture: 0 in the middle, 1 at the top edge, and the same scale to the right.
using PicturePoint = Vec2d;

/// Looks at a point, which it can circle, and keeps the horizon level.
class OrbitCamera {
public:
    enum class Side { Front, Right, Above };

    const View& view() const { return view_; }
    /// From the eye to the point.
    double distance() const;
    /// Through that place, and one unit deep.
    Vec3d directionThrough(const PicturePoint& point) const;

    /// Its `up` is the new vertical. Like every change, it is ignored if it leaves no valid view.
    void take(const View& view);
    void setFieldOfView(double degrees);

    /// The whole box, from three quarters. On the surface of the Earth, up is away from its centre, unless it is
    /// given.
    void goHome(const BoundingBoxd& box, double aspect, const std::optional<Vec3d>& vertical = {});
    /// Moves without turning.
    void frame(const BoundingBoxd& box, double aspect);
    /// Goes round to that side of the point.
    void lookFrom(const Vec3d& direction);
    void lookFrom(Side side);
    /// The point stays as far away.
    void standAt(const Vec3d& eye, const Vec3d& sight);

    /// Radians, to the right and upwards. It stops just short of the poles.
    void orbit(double heading, double pitch);
    /// The eye stays. Radians, to the left and upwards.
    void turn(double heading, double pitch);
    void shift(const Vec3d& offset);
    /// What is as far away as the point follows the pointer.
    void pan(const PicturePoint& movement);
    /// Multiplies the distance. What lies at `towards` stays there.
    void zoom(double factor, const PicturePoint& towards = {});
    /// Takes a point on the line of sight, as deep as this one. The picture stays the same.
    void focusAsDeepAs(const Vec3d& point);

private:
    View view_ = overviewOf({}, 1);
};

}  // namespace osgserial::viewer
