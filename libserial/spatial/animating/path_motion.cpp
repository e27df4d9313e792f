#include <osgserial/scene/camera.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial {
namespace {

using ControlPoint = AnimationPath::ControlPoint;

Quat turnBetween(const Quat& from, const Quat& to, double share) {
    const double cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    const auto weight = [&](double part) { return angle > 1e-4 ? std::sin(part * angle) / std::sin(angle) : part; };
    const double a = weight(1 - share), b = std::copysign(weight(share), cosine);
    return {a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z, a * from.w + b * to.w};
}

double timeOnPath(const AnimationPath& path, double time) {
    const double start = path.controlPoints.front().time, period = path.controlPoints.back().time - start;
    if (path.loopMode == AnimationPath::LoopMode::NoLooping || !(period > 0)) return time;
    const double laps = (time - start) / period;
    if (path.loopMode == AnimationPath::LoopMode::Loop) return start + (laps - std::floor(laps)) * period;
    return start + std::abs(std::remainder(laps, 2)) * period;
}

ControlPoint pointAt(const AnimationPath& path, double time) {
    const auto& points = path.controlPoints;
    const auto next = std::ranges::lower_bound(points, time, {}, &ControlPoint::time);
    if (next == points.begin()) return points.front();
    if (next == points.end()) return points.back();
    const ControlPoint& last = next[-1];
    const double share = (time - last.time) / (next->time - last.time);
    return {time, last.position + (next->position - last.position) * share,
            turnBetween(last.rotation, next->rotation, share), last.scale + (next->scale - last.scale) * share};
}

bool followsPaths(const Node& node) {
    return dynamic_cast<const MatrixTransform*>(&node) != nullptr ||
           dynamic_cast<const PositionAttitudeTransform*>(&node) != nullptr ||
           dynamic_cast<const Camera*>(&node) != nullptr || dynamic_cast<const CameraView*>(&node) != nullptr;
}

}  // namespace

const AnimationPathCallback* pathCallbackOf(const Node& node) {
    constexpr int longestChain = 64;  // A chain can be a ring.
    const Callback* callback = node.updateCallback.get();
    for (int i = 0; callback != nullptr && i < longestChain; ++i, callback = callback->nestedCallback.get()) {
        const auto* mover = dynamic_cast<const AnimationPathCallback*>(callback);
        if (mover && !mover->paused && mover->animationPath && !mover->animationPath->controlPoints.empty())
            return followsPaths(node) ? mover : nullptr;
    }
    return nullptr;
}

Matrix matrixAt(const AnimationPathCallback& callback, const ControlPoint& point) {
    const Matrix pose =
        scalingMatrix(point.scale) * rotationMatrix(point.rotation) * Matrix::translation(point.position);
    return Matrix::translation(-callback.pivotPoint) *
           (callback.useInverseMatrix ? inverseOf(pose).value_or(pose) : pose);
}

Matrix matrixAt(const AnimationPathCallback& callback, double time) {
    const AnimationPath& path = *callback.animationPath;
    return matrixAt(callback, pointAt(path, timeOnPath(path, (time - callback.timeOffset) * callback.timeMultiplier)));
}

}  // namespace osgserial
