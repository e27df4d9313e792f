#pragma once

// Lights that are seen as points and illuminate nothing, such as those along a runway.

#include <osgserial/scene/node.h>
#include <osgserial/scene/sim/sector.h>

#include <limits>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::sim {

/// A clock that keeps blink sequences in step.
struct SequenceGroup : Object {
    double baseTime = 0;  ///< Seconds.
};

/// A repeating pattern of colours.
struct BlinkSequence : Object {
    struct Pulse {
        double seconds = 0;
        Vec4f color;
        bool operator==(const Pulse&) const = default;
    };

    double phaseShift = 0;  ///< Seconds.
    std::vector<Pulse> pulses;
    Ref<SequenceGroup> sequenceGroup;
};

struct LightPoint {
    enum class Blending { Additive = 0, Blended = 1 };

    Vec3f position;
    Vec4f color{1, 1, 1, 1};
    bool on = true;
    Blending blending = Blending::Blended;
    float intensity = 1;
    float radius = 1;
    Ref<Sector> sector;                ///< Null if it is seen from everywhere.
    Ref<BlinkSequence> blinkSequence;  ///< Null if it is steady.
    bool operator==(const LightPoint&) const = default;
};

/// Dims and animates all the light point nodes that share it.
struct LightPointSystem : Object {
    enum class AnimationState { On = 0, Off = 1, Random = 2 };

    float intensity = 1;
    AnimationState animationState = AnimationState::On;
};

struct LightPointNode : Node {
    std::vector<LightPoint> lightPoints;
    float minimumPixelSize = 0;
    float maximumPixelSize = 30;
    float maximumVisibleDistanceSquared = std::numeric_limits<float>::max();
    Ref<LightPointSystem> lightPointSystem;
    bool usesPointSprites = false;
};

}  // namespace osgserial::sim
#pragma GCC visibility pop
