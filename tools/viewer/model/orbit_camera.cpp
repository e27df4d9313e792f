#include "viewer/model/orbit_camera.h"

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

namespace osgserial::viewer {
namespace {

constexpr double steepestPitch = std::numbers::pi / 2 - 1e-3;

Vec3d upwardsAt(const BoundingBoxd& box) {
    constexpr double earthRadius = 6.367e6;
    constexpr double leeway = 1e5;
    const Vec3d middle = middleOf(box);
    // Map coordinates can be as large, but then z is a height.
    const bool isOnEarth =
        !isEmpty(box) && std::abs(lengthOf(middle) - earthRadius) < leeway && std::abs(middle.z) > 1e4;
    return isOnEarth ? normalized(middle) : Vec3d{0, 0, 1};
}

Vec3d southFor(const Vec3d& up) {
    return normalized(cross(std::abs(up.x) < 0.9 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}, up));
}

}  // namespace

double OrbitCamera::distance() const { return lengthOf(view_.center - view_.eye); }

Vec3d OrbitCamera::directionThrough(const PicturePoint& point) const {
    const Vec3d forward = normalized(view_.center - view_.eye);
    const Vec3d right = normalized(cross(forward, view_.up));
    const double spread = std::tan(view_.fieldOfView * std::numbers::pi / 360);
    return forward + (right * point.x + cross(right, forward) * point.y) * spread;
}

void OrbitCamera::take(const View& view) {
    // Any closer, and the line of sight would be lost in the rounding of the coordinates.
    const double shortest = std::max(lengthOf(view.center) * 1e-11, 1e-30);
    if (isValid(view) && lengthOf(view.center - view.eye) > shortest)
        view_ = {view.eye, view.center, normalized(view.up), view.fieldOfView};
}

void OrbitCamera::setFieldOfView(double degrees) { take({view_.eye, view_.center, view_.up, degrees}); }

void OrbitCamera::goHome(const BoundingBoxd& box, double aspect, const std::optional<Vec3d>& vertical) {
    const Vec3d up = vertical.value_or(upwardsAt(box));
    take(framed({threeQuarterDirection(up), {}, up, view_.fieldOfView}, box, aspect));
}

void OrbitCamera::frame(const BoundingBoxd& box, double aspect) { take(framed(view_, box, aspect)); }

void OrbitCamera::lookFrom(const Vec3d& direction) {
    // From straight above or below, north is at the top.
    const Vec3d south = southFor(view_.up);
    const bool isVertical = std::abs(dot(normalized(direction), view_.up)) > std::sin(steepestPitch);
    const Vec3d side = normalized(isVertical ? normalized(direction) + south * std::cos(steepestPitch) : direction);
    take({view_.center + side * distance(), view_.center, view_.up, view_.fieldOfView});
}

void OrbitCamera::lookFrom(Side side) {
    const Vec3d south = southFor(view_.up);
    lookFrom(side == Side::Front ? south : side == Side::Right ? cross(view_.up, south) : view_.up);
}

void OrbitCamera::standAt(const Vec3d& eye, const Vec3d& sight) {
    lookFrom(-sight);
    shift(eye - view_.eye);
}

void OrbitCamera::turn(double heading, double pitch) {
    const Vec3d eye = view_.eye;
    orbit(heading, -pitch);
    shift(eye - view_.eye);
}

void OrbitCamera::orbit(double heading, double pitch) {
    const Vec3d back = normalized(view_.eye - view_.center);
    const Vec3d right = normalized(cross(view_.up, back));
    const Vec3d level = cross(right, view_.up) * std::cos(heading) + right * std::sin(heading);
    const double oldPitch = std::asin(std::clamp(dot(back, view_.up), -1.0, 1.0));
    const double newPitch = std::clamp(oldPitch + pitch, -steepestPitch, steepestPitch);
    const Vec3d offset = (level * std::cos(newPitch) + view_.up * std::sin(newPitch)) * distance();
    take({view_.center + offset, view_.center, view_.up, view_.fieldOfView});
}

void OrbitCamera::shift(const Vec3d& offset) {
    take({view_.eye + offset, view_.center + offset, view_.up, view_.fieldOfView});
}

void OrbitCamera::pan(const PicturePoint& movement) {
    shift((directionThrough({}) - directionThrough(movement)) * distance());
}

void OrbitCamera::zoom(double factor, const PicturePoint& towards) {
    const Vec3d fixed = view_.eye + directionThrough(towards) * distance();
    const auto scaled = [&](const Vec3d& point) { return fixed + (point - fixed) * factor; };
    take({scaled(view_.eye), scaled(view_.center), view_.up, view_.fieldOfView});
}

void OrbitCamera::focusAsDeepAs(const Vec3d& point) {
    const Vec3d forward = directionThrough({});
    const double depth = dot(point - view_.eye, forward);
    if (depth > 0) take({view_.eye, view_.eye + forward * depth, view_.up, view_.fieldOfView});
}

}  // namespace osgserial::viewer
