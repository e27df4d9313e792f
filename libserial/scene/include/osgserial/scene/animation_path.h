#pragma once

#include <osgserial/core/math.h>
#include <osgserial/scene/callback.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A placement that changes with time, interpolated between control points.
struct AnimationPath : Object {
    enum class LoopMode { Swing = 0, Loop = 1, NoLooping = 2 };

    struct ControlPoint {
        double time = 0;  ///< Seconds.
        Vec3d position;
        Quat rotation;
        Vec3d scale{1, 1, 1};
        bool operator==(const ControlPoint&) const = default;
    };

    std::vector<ControlPoint> controlPoints;  ///< Normally by ascending time.
    LoopMode loopMode = LoopMode::Loop;
};

/// Moves the transform that it updates along a path.
struct AnimationPathCallback : NodeCallback {
    Ref<AnimationPath> animationPath;
    Vec3d pivotPoint;
    bool useInverseMatrix = false;
    double timeOffset = 0;  ///< Seconds, taken from the elapsed time before it is multiplied.
    double timeMultiplier = 1;
    bool paused = false;
};

}  // namespace osgserial
#pragma GCC visibility pop
