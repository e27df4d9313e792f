#include "viewpoint.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::portal {

Window overlapOf(const Window& first, const Window& second) {
    return {std::max(first.left, second.left),       std::min(first.right, second.right),
            std::max(first.bottom, second.bottom),   std::min(first.top, second.top),
            std::max(first.nearest, second.nearest), std::min(first.farthest, second.farthest)};
}

Window hullOf(const Window& first, const Window& second) {
    return {std::min(first.left, second.left),       std::max(first.right, second.right),
            std::min(first.bottom, second.bottom),   std::max(first.top, second.top),
            std::min(first.nearest, second.nearest), std::max(first.farthest, second.farthest)};
}

Viewpoint::Viewpoint(const Vec3d& eye, const Vec3d& forward, const Vec3d& up)
    : eye_(eye), forward_(normalized(forward)), right_(normalized(cross(forward_, up))), up_(cross(right_, forward_)) {}

Window Viewpoint::windowOn(std::span<const Vec3d> points) const {
    const auto seen = [&](const Vec3d& point) {
        return Vec3d{dot(point - eye_, right_), dot(point - eye_, up_), dot(point - eye_, forward_)};
    };
    Window window{HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL};
    bool passesEye = false;
    for (const Vec3d& point : points) {
        const Vec3d front = seen(point);
        passesEye = passesEye || front.z <= 0;
        if (front.z <= 0) continue;
        const double x = front.x / front.z, y = front.y / front.z;
        window = hullOf(window, {x, x, y, y, front.z, front.z});
    }
    if (!passesEye || window.isEmpty()) return window;

    // A line to a point behind the eye runs out of the picture, on the side where it passes the eye.
    window.nearest = 0;
    for (const Vec3d& first : points) {
        for (const Vec3d& second : points) {
            const Vec3d front = seen(first), back = seen(second);
            if (front.z <= 0 || back.z > 0) continue;
            const Vec3d beside = back * front.z - front * back.z;
            if (beside.x <= 0) window.left = -HUGE_VAL;
            if (beside.x >= 0) window.right = HUGE_VAL;
            if (beside.y <= 0) window.bottom = -HUGE_VAL;
            if (beside.y >= 0) window.top = HUGE_VAL;
        }
    }
    return window;
}

ConvexVolume Viewpoint::volumeOf(const Window& window) const {
    const auto plane = [&](const Vec3d& inward, double distance) {
        return Plane{inward.x, inward.y, inward.z, -dot(inward, eye_) - distance};
    };
    return {{plane(right_ - forward_ * window.left, 0), plane(forward_ * window.right - right_, 0),
             plane(up_ - forward_ * window.bottom, 0), plane(forward_ * window.top - up_, 0),
             plane(forward_, window.nearest)}};
}

}  // namespace osgserial::portal
