#include "animating/joint_motion.h"

#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace osgserial::animation {
namespace {

using sim::DofTransform;

struct Freedom {
    double start = 0;
    double speed = 0;
    double minimum = 0;
    double maximum = 0;
    bool isLimited = false;

    double at(double time) const {
        if (!isLimited) return start + speed * time;
        if (!(minimum < maximum)) return start;
        const double risen = std::clamp(start, minimum, maximum) - minimum + speed * time;
        // As in OpenSceneGraph, one that starts backwards stays at its minimum.
        if (speed < 0) return std::clamp(minimum + risen, minimum, maximum);
        return minimum + std::abs(std::remainder(risen, 2 * (maximum - minimum)));
    }

    double duration() const {
        const double seconds = 2 * (isLimited ? maximum - minimum : std::numbers::pi) / std::abs(speed);
        return std::isfinite(seconds) ? seconds : 0;
    }
};

/// In the order of the limitation flags, from the highest bit down: x, y, z; pitch, roll, heading; the scales.
void forEachFreedom(auto& joint, const auto& visit) {
    using Axes = std::array<float Vec3f::*, 3>;
    std::uint32_t flag = 0x8000'0000;
    const auto visitThree = [&](auto& value, const Vec3f& speed, const Vec3f& least, const Vec3f& most, Axes axes) {
        for (const auto axis : axes) {
            visit(value.*axis,
                  Freedom{value.*axis, speed.*axis, least.*axis, most.*axis, (joint.limitationFlags & flag) != 0});
            flag >>= 1;
        }
    };
    constexpr Axes inOrder{&Vec3f::x, &Vec3f::y, &Vec3f::z}, headingLast{&Vec3f::y, &Vec3f::z, &Vec3f::x};
    visitThree(joint.translation, joint.translationIncrement, joint.minimumTranslation, joint.maximumTranslation,
               inOrder);
    visitThree(joint.rotation, joint.rotationIncrement, joint.minimumRotation, joint.maximumRotation, headingLast);
    visitThree(joint.scale, joint.scaleIncrement, joint.minimumScale, joint.maximumScale, inOrder);
}

}  // namespace

const DofTransform* runningJointOf(const Node& node) {
    const auto* joint = dynamic_cast<const DofTransform*>(&node);
    return joint != nullptr && joint->animationOn ? joint : nullptr;
}

Matrix matrixOfJoint(const DofTransform& joint, double time) {
    DofTransform moved = joint;
    forEachFreedom(moved, [&](float& value, const Freedom& freedom) { value = static_cast<float>(freedom.at(time)); });
    return localMatrixOf(moved);
}

double durationOfJoint(const DofTransform& joint) {
    double longest = 0;
    forEachFreedom(joint, [&](float, const Freedom& freedom) { longest = std::max(longest, freedom.duration()); });
    return longest;
}

}  // namespace osgserial::animation
