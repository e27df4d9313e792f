#include "viewer/model/navigator.h"

#include <osgserial/core/text.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>
#include <utility>

namespace osgserial::viewer {
namespace {

struct SteeringKey {
    std::string_view name;
    Vec3d push;  ///< To the right, forwards and up.
    double turn = 0;
};

constexpr SteeringKey steeringKeys[] = {
    {"w", {0, 1, 0}}, {"up", {0, 1, 0}}, {"s", {0, -1, 0}}, {"down", {0, -1, 0}}, {"a", {-1, 0, 0}},
    {"d", {1, 0, 0}}, {"q", {0, 0, -1}}, {"e", {0, 0, 1}},  {"left", {}, 1},      {"right", {}, -1},
};

}  // namespace

View Navigator::view() const {
    return path_ ? path_->viewAt(timeline_.time, camera_.view().fieldOfView) : camera_.view();
}

OrbitCamera Navigator::levelCamera() const {
    OrbitCamera camera = camera_;
    if (const View now = view(); path_) camera.standAt(now.eye, now.center - now.eye);
    return camera;
}

OrbitCamera& Navigator::grab() {
    camera_ = levelCamera();
    path_.reset();
    return camera_;
}

OrbitCamera& Navigator::lift() {
    if (mode_ == Mode::Walk) setMode(Mode::Trackball);
    return grab();
}

void Navigator::fitTo(const BoundingBoxd& scene) {
    // Units are taken for metres, unless the scene would then be a toy.
    const double size = isEmpty(scene) ? 0 : lengthOf(scene.maximum - scene.minimum);
    walker_.height = size > 0 ? std::min(Walker().height, size / 6) : Walker().height;
}

// Straight down if there is ground, or else before the first thing from the middle of the picture downwards.
std::optional<Vec3d> Navigator::landingPlace() const {
    const Vec3d eye = camera_.view().eye;
    if (const std::optional<Vec3d> below = walker_.standingBelow(eye)) return below;
    for (int tenths = 0; tenths <= 10; ++tenths) {
        const Vec3d sight = normalized(camera_.directionThrough({0, tenths / -10.0}));
        const std::optional<Contact> ahead = walker_.cast(eye, sight, HUGE_VAL);
        if (!ahead) continue;
        for (const double heightsBefore : {4.0, 0.1}) {
            const double distance = std::max(ahead->distance - heightsBefore * walker_.height, 0.0);
            if (const std::optional<Vec3d> place = walker_.standingBelow(eye + sight * distance)) return place;
        }
    }
    return std::nullopt;
}

bool Navigator::land() {
    const View from = camera_.view();
    const Vec3d forward = camera_.directionThrough({});
    walker_.up = from.up;
    const std::optional<Vec3d> eye = landingPlace();
    if (!eye) return false;
    constexpr double walkersFieldOfView = 60;
    fieldOfViewBeforeWalk_ = from.fieldOfView;
    camera_.standAt(*eye, forward - from.up * dot(forward, from.up));
    // Not with the face to a wall. After a whole turn, it is as it was.
    for (int eighths = 0; eighths < 8 && walker_.cast(*eye, camera_.directionThrough({}), walker_.height); ++eighths)
        camera_.turn(std::numbers::pi / 4, 0);
    camera_.setFieldOfView(std::max(from.fieldOfView, walkersFieldOfView));
    return true;
}

bool Navigator::setMode(Mode mode) {
    grab();
    if (mode == mode_) return true;
    if (mode == Mode::Walk && !land()) return false;
    if (mode_ == Mode::Walk) camera_.setFieldOfView(fieldOfViewBeforeWalk_);
    mode_ = mode;
    heldKeys_.clear();
    isFalling_ = false;
    const Vec3d eye = camera_.view().eye, forward = camera_.directionThrough({});
    if (mode == Mode::Trackball) {
        if (const auto ahead = walker_.cast(eye, forward, HUGE_VAL))
            camera_.focusAsDeepAs(eye + forward * ahead->distance);
    }
    speed_ = mode == Mode::Walk ? 2 * walker_.height : camera_.distance() / 4;
    return true;
}

double Navigator::scaleHeight(double factor) {
    scaleSpeed(factor);
    isFalling_ = mode_ == Mode::Walk;
    return walker_.height *= factor;
}

bool Navigator::press(const std::string& key, bool isDown) {
    const std::string name = lowerCase(key);
    const bool steers = name == "shift" || std::ranges::count(steeringKeys, name, &SteeringKey::name) > 0;
    if (mode_ == Mode::Trackball || !steers) return false;
    if (isDown) {
        heldKeys_.insert(name);
    } else {
        heldKeys_.erase(name);
    }
    return true;
}

bool Navigator::isSteered() const { return heldKeys_.size() > heldKeys_.count("shift"); }

void Navigator::steer(double seconds) {
    constexpr double radiansPerSecond = 1.2;
    Vec3d push;
    for (const SteeringKey& key : steeringKeys) {
        if (!heldKeys_.contains(std::string(key.name))) continue;
        push = push + key.push;
        if (key.turn != 0) grab().turn(key.turn * radiansPerSecond * seconds, 0);
    }
    const View view = grab().view();
    const Vec3d sight = camera_.directionThrough({}), right = normalized(cross(sight, view.up));
    const double length = speed_ * seconds * (heldKeys_.contains("shift") ? 4 : 1);
    if (mode_ == Mode::Fly)
        return camera_.shift(normalized(right * push.x + sight * push.y + view.up * push.z) * length);
    const Vec3d movement = normalized(right * push.x + cross(view.up, right) * push.y) * length;
    camera_.shift(walker_.walked(view.eye, movement) - view.eye);
}

void Navigator::advance(double seconds) {
    // After a stall, the user has not seen where the keys lead.
    const double steeredSeconds = std::min(seconds, 0.5);
    if (isSteered()) steer(steeredSeconds);
    if (mode_ == Mode::Walk && !path_) {
        const Vec3d eye = camera_.view().eye, settled = walker_.settled(eye, steeredSeconds);
        isFalling_ = settled != eye;
        if (isFalling_) camera_.shift(settled - eye);
    }
    if (recording_) {
        recordedSeconds_ += seconds;
        if (recordedSeconds_ >= recording_->duration() + 1.0 / 60) recording_->add(recordedSeconds_, view());
    }
}

void Navigator::play(CameraPath path) {
    path_ = std::move(path);
    isFalling_ = false;
}

void Navigator::startRecording() {
    recordedSeconds_ = 0;
    recording_.emplace().add(0, view());
}

CameraPath Navigator::finishRecording() {
    recording_->add(recordedSeconds_, view());
    return *std::exchange(recording_, std::nullopt);
}

}  // namespace osgserial::viewer
