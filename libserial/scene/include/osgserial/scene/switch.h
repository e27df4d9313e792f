#pragma once

#include <osgserial/scene/node.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Shows or hides each of its children.
struct Switch : Group {
    bool newChildDefaultValue = true;
    std::vector<bool> values;  ///< Whether the child at that position is shown.
};

/// Shows its children one after another, as the frames of an animation.
struct Sequence : Group {
    enum class LoopMode { Loop = 0, Swing = 1 };
    enum class Mode { Start = 0, Stop = 1, Pause = 2, Resume = 3 };

    std::vector<double> frameTimes;  ///< Seconds for which the child at that position is shown.
    LoopMode loopMode = LoopMode::Loop;
    std::int32_t begin = 0;        ///< The first frame; -1 is the last child.
    std::int32_t end = -1;         ///< The last frame; -1 is the last child.
    float speed = 0;               ///< 1 plays at the stated times.
    std::int32_t numRepeats = -1;  ///< -1 repeats for ever.
    double defaultTime = 1;        ///< Seconds for a child that has no frame time.
    double lastFrameTime = 0;      ///< Seconds for the last frame of the last repeat.
    Mode mode = Mode::Stop;
    bool sync = false;         ///< Skips frames to keep up with the clock.
    bool clearOnStop = false;  ///< Shows nothing once stopped.
};

}  // namespace osgserial
#pragma GCC visibility pop
