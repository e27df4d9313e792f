#include "viewer/model/ground_guard.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial::viewer {

// The rays start as far from the point as the eye is, so that they ask for no finer pages than the picture does.
std::optional<double> GroundGuard::groundLevelAt(const Vec3d& point, const View& view) const {
    constexpr int mostLayers = 16;
    const double gap = lengthOf(view.center - view.eye) * 1e-4;
    Vec3d start = point + view.up * lengthOf(view.eye - point);
    std::optional<double> top;
    for (int layer = 0; layer < mostLayers; ++layer) {
        const std::optional<Contact> above = cast_(start, view.up, HUGE_VAL);
        if (!above) break;
        top = dot(start, view.up) + above->distance;
        start += view.up * (above->distance + gap);
    }
    if (top) return top;
    const std::optional<Contact> below = cast_(start, -view.up, HUGE_VAL);
    return below ? std::optional(dot(start, view.up) - below->distance) : std::nullopt;
}

double GroundGuard::shortfallOf(const View& view) {
    constexpr int halvings = 8;
    const double height = dot(view.eye, view.up), clearance = lengthOf(view.center - view.eye) / 100;
    const auto findsGroundAt = [&](const Vec3d& point) {
        const std::optional<double> level = groundLevelAt(point, view);
        if (level) level_ = level;
        return level.has_value();
    };
    if (findsGroundAt(view.eye)) return *level_ + clearance - height;

    // The edge lies between the eye and the ground that it sees. That of a winding road may not be in the middle.
    std::optional<Vec3d> inside = view.center;
    if (!findsGroundAt(view.center)) {
        inside = findGround_(view);
        if (inside) level_ = dot(*inside, view.up);
    }
    Vec3d outside = view.eye;
    for (int i = 0; inside && i < halvings; ++i) {
        const Vec3d middle = lerp(*inside, outside, 0.5);
        (findsGroundAt(middle) ? *inside : outside) = middle;
    }
    return (level_ ? *level_ + clearance : dot(view.center, view.up)) - height;
}

void GroundGuard::correct(OrbitCamera& camera) {
    if (allowed_ && (camera.view() == *allowed_ || shortfallOf(*allowed_) > 0)) return allow(camera.view());
    allowed_.reset();

    const View moved = camera.view();
    const double distance = camera.distance(), tolerance = distance * 1e-6;
    const bool hasOrbited = moved.center == latest_.center && moved.eye != latest_.eye &&
                            std::abs(lengthOf(latest_.center - latest_.eye) - distance) < tolerance;
    const auto tiltUp = [&](double rise) {
        const double height = dot(camera.view().eye - moved.center, moved.up);
        const auto pitchAt = [&](double above) { return std::asin(std::clamp(above / distance, -1.0, 1.0)); };
        camera.orbit(0, pitchAt(height + rise) - pitchAt(height));
    };
    // Tilting takes the eye over other ground. If that never ends, lifting does.
    constexpr int mostTilts = 8;
    double shortfall = shortfallOf(moved);
    for (int tilts = 0; hasOrbited && shortfall > tolerance && tilts < mostTilts; ++tilts) {
        tiltUp(shortfall);
        shortfall = shortfallOf(camera.view());
    }
    if (shortfall > tolerance) camera.shift(moved.up * shortfall);
    latest_ = camera.view();
}

}  // namespace osgserial::viewer
