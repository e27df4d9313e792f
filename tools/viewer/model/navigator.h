#pragma once

#include <optional>
#include <set>
#include <string>

#include <osgserial/rendering/camera.h>
#include "viewer/model/orbit_camera.h"
#include "viewer/model/timeline.h"
#include "viewer/model/walker.h"

namespace osgserial::viewer {

/// Who moves the camera: the user, in one of three ways, or a path.
class Navigator {
public:
    enum class Mode { Trackball, Fly, Walk };

    /// A path follows the timeline, which must outlive this.
    Navigator(const Timeline& timeline, RayCaster cast) : timeline_(timeline), walker_{std::move(cast)} {}

    View view() const;
    /// Where the camera is now, but without the roll of a path.
    OrbitCamera levelCamera() const;
    /// For a change by the user, which takes the camera off its path.
    OrbitCamera& grab();
    /// For a change that a walker's feet could not follow.
    OrbitCamera& lift();

    /// Chooses a walker's height.
    void fitTo(const BoundingBoxd& scene);
    Mode mode() const { return mode_; }
    /// Returns false, and stays as it is, if there is no ground to walk on.
    bool setMode(Mode mode);

    /// Returns whether that key steers in this mode.
    bool press(const std::string& key, bool isDown);
    /// Both return the new value: units to a second, and the height of a walker's eye.
    double scaleSpeed(double factor) { return speed_ *= factor; }
    double scaleHeight(double factor);

    void advance(double seconds);
    /// Whether advance() has anything to do.
    bool isBusy() const { return isSteered() || isFalling_ || isRecording(); }

    void play(CameraPath path);
    /// Null unless one moves the camera.
    const CameraPath* path() const { return path_ ? &*path_ : nullptr; }
    void startRecording();
    bool isRecording() const { return recording_.has_value(); }
    CameraPath finishRecording();

private:
    bool isSteered() const;
    std::optional<Vec3d> landingPlace() const;
    bool land();
    void steer(double seconds);

    const Timeline& timeline_;
    OrbitCamera camera_;
    Mode mode_ = Mode::Trackball;
    Walker walker_;
    std::set<std::string> heldKeys_;
    double speed_ = 1;
    double fieldOfViewBeforeWalk_ = 0;
    bool isFalling_ = false;
    std::optional<CameraPath> path_;
    std::optional<CameraPath> recording_;
    double recordedSeconds_ = 0;
};

}  // namespace osgserial::viewer
