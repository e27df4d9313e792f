#include "gl/collecting/placement.h"

#include <osgserial/scene/camera.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::gl {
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

Matrix turnAboutAxis(const Vec3d& axis, double radians) {
    const Vec3d part = normalized(axis) * std::sin(radians / 2);
    return rotationMatrix({part.x, part.y, part.z, std::cos(radians / 2)});
}

Matrix shortestTurn(const Vec3d& from, const Vec3d& to) {
    Vec3d axis = cross(from, to);
    const double angle = std::atan2(lengthOf(axis), dot(from, to));
    if (axis == Vec3d()) axis = cross(from, std::abs(from.z) < 0.9 ? Vec3d{0, 0, 1} : Vec3d{1, 0, 0});
    return turnAboutAxis(axis, angle);
}

Vec3d screenUpOf(const Matrix& modelView) { return {modelView.rows[0].y, modelView.rows[1].y, modelView.rows[2].y}; }

/// Turns +z to `towards`, and +y as near to `up` as that allows.
Matrix upright(const Vec3d& towards, const Vec3d& up) {
    const Vec3d z = normalized(towards), x = normalized(cross(up, z)), y = cross(z, x);
    return {{{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {0, 0, 0, 1}}}};
}

/// Follows `scale` until it is `width` from the limit, and then bends to meet that smoothly.
double easedInto(double limit, double width, double scale) {
    const double progress = (scale - limit + width) / (2 * width);
    if (!(progress < 1)) return scale;
    return progress > 0 ? limit + width * progress * progress : limit;
}

double limitedScale(const AutoTransform& transform, double scale) {
    const double low = transform.minimumScale, high = transform.maximumScale;
    const double ratio = transform.autoScaleTransitionWidthRatio;
    const bool hasHigh = high < std::numeric_limits<double>::max();
    if (ratio > 0 && low > 0) scale = easedInto(low, (hasHigh ? high - low : low) * ratio, scale);
    if (ratio > 0 && hasHigh) scale = easedInto(high, (low - high) * ratio, scale);
    return std::min(std::max(scale, low), high);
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

Vec3d eyeOf(const Matrix& modelView) { return transformPoint({}, inverseOf(modelView).value_or(Matrix())); }

Matrix facingMatrix(const Billboard& billboard, const Vec3d& position, const Matrix& modelView) {
    const Vec3d toEye = eyeOf(modelView) - position;
    const Vec3d normal = normalized(inDoubles(billboard.normal)), axis = inDoubles(billboard.axis);
    Matrix turn;
    if (billboard.mode == Billboard::Mode::PointRotationEye) {
        turn = shortestTurn(normal, {0, 0, 1}) * upright(toEye, screenUpOf(modelView));
    } else if (billboard.mode == Billboard::Mode::PointRotationWorld) {
        const bool standsOnZ = axis == Vec3d{0, 0, 1} && normal == Vec3d{0, -1, 0} && cross(axis, toEye) != Vec3d();
        turn = standsOnZ ? shortestTurn(normal, axis) * upright(toEye, axis) : shortestTurn(normal, toEye);
    } else {
        turn = turnAboutAxis(axis, std::atan2(dot(toEye, normalized(cross(axis, normal))), dot(toEye, normal)));
    }
    return turn * Matrix::translation(position);
}

Matrix facingMatrix(const AutoTransform& transform, const Matrix& modelView, double unitsPerPixel) {
    Matrix turn = rotationMatrix(transform.rotation);
    if (transform.autoRotateMode == AutoTransform::AutoRotateMode::RotateToScreen) {
        turn = upright({modelView.rows[0].z, modelView.rows[1].z, modelView.rows[2].z}, screenUpOf(modelView));
    } else if (transform.autoRotateMode == AutoTransform::AutoRotateMode::RotateToCamera) {
        turn = upright(eyeOf(modelView) - transform.position, screenUpOf(modelView));
    }
    constexpr double pixelsPerUnit = 1 / 0.96;  // As OpenSceneGraph has it.
    const Vec3d scale = transform.autoScaleToScreen
                            ? Vec3d{1, 1, 1} * limitedScale(transform, unitsPerPixel * pixelsPerUnit)
                            : transform.scale;
    return Matrix::translation(-transform.pivotPoint) * scalingMatrix(scale) * turn *
           Matrix::translation(transform.position);
}

}  // namespace osgserial::gl
