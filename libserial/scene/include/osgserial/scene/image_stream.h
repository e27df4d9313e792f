#pragma once

#include <osgserial/core/image.h>

#include <limits>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A sound track, and a device that plays one. Files hold no sound.
struct AudioStream : Object {};
struct AudioSink : Object {};

/// An image that changes with time, such as a video. A texture stores it as a plain Image, without these members.
struct ImageStream : Image {
    enum class LoopingMode { NoLooping = 0, Looping = 1 };

    ImageStream() { dataVariance = DataVariance::Dynamic; }

    LoopingMode loopingMode = LoopingMode::Looping;
    std::vector<Ref<AudioStream>> audioStreams;
};

/// Shows still images one after another.
struct ImageSequence : ImageStream {
    /// When the frames are loaded, and whether they stay in memory.
    enum class Mode {
        PreloadAll = 0,
        PageAndRetain = 1,
        PageAndDiscard = 2,
        LoadOnUpdateAndRetain = 3,
        LoadOnUpdateAndDiscard = 4,
    };

    double referenceTime = std::numeric_limits<double>::max();  ///< When playing began; the largest double if not yet.
    double timeMultiplier = 1;
    Mode mode = Mode::PreloadAll;
    double length = 1;                   ///< Seconds for all frames.
    std::vector<std::string> fileNames;  ///< One for each frame; empty for a frame that came from no file.
    std::vector<Ref<Image>> images;      ///< Frames stored with the sequence.
};

}  // namespace osgserial
#pragma GCC visibility pop
