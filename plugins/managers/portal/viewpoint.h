#pragma once

#include <osgserial/spatial/regions.h>

#include <span>

namespace osgserial::portal {

/// A part of what a viewpoint sees: a rectangle in its picture at depth 1, and a range of depths.
struct Window {
    double left = 0, right = 0, bottom = 0, top = 0;
    double nearest = 0, farthest = std::numeric_limits<double>::infinity();

    bool isEmpty() const { return !(left <= right && bottom <= top && nearest <= farthest); }
    double area() const { return (right - left) * (top - bottom); }
    bool operator==(const Window&) const = default;
};

Window overlapOf(const Window& first, const Window& second);
Window hullOf(const Window& first, const Window& second);

/// An eye or a light, and the half of the world that it faces.
class Viewpoint {
public:
    /// `forward` must not be zero, nor along `up`.
    Viewpoint(const Vec3d& eye, const Vec3d& forward, const Vec3d& up);

    const Vec3d& eye() const { return eye_; }
    /// Around all that lies between the points. It is unbounded where they pass the eye.
    Window windowOn(std::span<const Vec3d> points) const;
    /// For a bounded rectangle. It has no far plane.
    ConvexVolume volumeOf(const Window& window) const;

private:
    Vec3d eye_, forward_, right_, up_;
};

}  // namespace osgserial::portal
