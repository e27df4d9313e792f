#include <osgserial/math/quaternions.h>
#include <osgserial/scene/camera.h>
#include <osgserial/spatial/curves.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial {
namespace {

using ControlPoint = AnimationPath::ControlPoint;

double timeOnPath(const AnimationPath& path, double time) {
    const double start = path.controlPoints.front().time, period = path.controlPoints.back().time - start;
    if (path.loopMode == AnimationPath::LoopMode::NoLooping || !(period > 0)) return time;
    const double laps = (time - start) / period;
    if (path.loopMode == AnimationPath::LoopMode::Loop) return start + (laps - std::floor(laps)) * period;
    return start + std::abs(std::remainder(laps, 2)) * period;
}

bool followsPaths(const Node& node) {
    return dynamic_cast<const MatrixTransform*>(&node) != nullptr ||
           dynamic_cast<const PositionAttitudeTransform*>(&node) != nullptr ||
           dynamic_cast<const Camera*>(&node) != nullptr || dynamic_cast<const CameraView*>(&node) != nullptr;
}

}  // namespace

const AnimationPathCallback* pathCallbackOf(const Node& node) {
    for (const auto* mover : callbacksIn<AnimationPathCallback>(node.updateCallback.get())) {
        if (!mover->paused && mover->animationPath && !mover->animationPath->controlPoints.empty())
            return followsPaths(node) ? mover : nullptr;
    }
    return nullptr;
}

ControlPoint controlPointAt(const AnimationPath& path, double time) {
    const auto& points = path.controlPoints;
    const auto next = std::ranges::lower_bound(points, time, {}, &ControlPoint::time);
    if (next == points.begin()) return points.front();
    if (next == points.end()) return points.back();
    const ControlPoint& last = next[-1];
    const double share = (time - last.time) / (next->time - last.time);
    return {time, last.position + (next->position - last.position) * share, slerp(last.rotation, next->rotation, share),
            last.scale + (next->scale - last.scale) * share};
}

double durationOf(const AnimationPathCallback& callback) {
    const AnimationPath& path = *callback.animationPath;
    const double ways = path.loopMode == AnimationPath::LoopMode::Swing ? 2 : 1;
    const double start = path.loopMode == AnimationPath::LoopMode::NoLooping ? 0 : path.controlPoints.front().time;
    const double wait = path.loopMode == AnimationPath::LoopMode::NoLooping ? callback.timeOffset : 0;
    return wait + ways * (path.controlPoints.back().time - start) / std::abs(callback.timeMultiplier);
}

Matrix matrixAt(const AnimationPathCallback& callback, const ControlPoint& point) {
    const Matrix pose =
        scalingMatrix(point.scale) * rotationMatrix(point.rotation) * Matrix::translation(point.position);
    return Matrix::translation(-callback.pivotPoint) *
           (callback.useInverseMatrix ? inverseOf(pose).value_or(pose) : pose);
}

Matrix matrixAt(const AnimationPathCallback& callback, double time) {
    const AnimationPath& path = *callback.animationPath;
    return matrixAt(callback,
                    controlPointAt(path, timeOnPath(path, (time - callback.timeOffset) * callback.timeMultiplier)));
}

}  // namespace osgserial
