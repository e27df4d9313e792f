#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "viewer/model/orbit_camera.h"
#include "viewer/model/walker.h"

namespace osgserial::viewer {

/// Keeps an orbiting eye above the ground. Beyond the ground's edge, the ground counts as going on level.
class GroundGuard {
public:
    /// Gives a point in the ground that a view shows, if there is any.
    using GroundFinder = std::function<std::optional<Vec3d>(const View&)>;

    /// `cast` finds only what is ground.
    GroundGuard(RayCaster cast, GroundFinder findGround) : cast_(std::move(cast)), findGround_(std::move(findGround)) {}

    /// For a view that did not come from orbiting. It stays as it is, and if it is underground, as in a cave, the
    /// camera is free until it has come up.
    void allow(const View& view) { allowed_ = latest_ = view; }
    const View& latestView() const { return latest_; }
    void forgetGround() { level_.reset(); }
    /// After the camera has moved, or finer ground has arrived. An orbit is tilted up; any other move is lifted.
    void correct(OrbitCamera& camera);

private:
    std::optional<double> groundLevelAt(const Vec3d& point, const View& view) const;
    /// How far the eye must rise; negative if it is clear.
    double shortfallOf(const View& view);

    RayCaster cast_;
    GroundFinder findGround_;
    View latest_;
    std::optional<View> allowed_;
    std::optional<double> level_;  ///< Of the ground that was found last.
};

}  // namespace osgserial::viewer
