#pragma once

#include <osgserial/scene/animation/channel.h>
#include <osgserial/scene/callback.h>

#include <cstdint>
#include <limits>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::animation {

/// A clip: channels that play together.
struct Animation : Object {
    /// What happens at the end: it stops, holds its last pose, starts again, or runs backwards.
    enum class PlayMode { Once = 0, Stay = 1, Loop = 2, PingPong = 3 };

    double duration = 0;   ///< Seconds; 0 leaves it to the keys.
    float weight = 0;      ///< Its share in a blend of clips.
    double startTime = 0;  ///< Seconds.
    PlayMode playMode = PlayMode::Loop;
    std::vector<Channel> channels;
};

/// An update callback that plays clips on the nodes below its own.
struct AnimationManagerBase : NodeCallback {
    std::vector<Ref<Animation>> animations;
    bool automaticLink = true;  ///< Channels find their targets without being asked to.
};

struct BasicAnimationManager : AnimationManagerBase {};
struct TimelineAnimationManager : AnimationManagerBase {};

/// A stretch of a timeline. Files hold its length, but not the clips or actions that it plays.
struct Action : Object {
    std::uint32_t frameCount = 25;
    std::uint32_t loopCount = 1;  ///< 0 repeats for ever.
};

struct ActionAnimation : Action {};
struct ActionBlendIn : Action {};
struct ActionBlendOut : Action {};
struct ActionStripAnimation : Action {};

struct Timeline : Action {
    Timeline() {
        name = "Timeline";
        frameCount = std::numeric_limits<std::uint32_t>::max();
    }
};

}  // namespace osgserial::animation
#pragma GCC visibility pop
