#pragma once

#include <optional>

#include "common/scene_input.h"
#include "common/showing.h"

namespace osgserial::cli {

struct RenderRequest {
    std::string input;
    std::string output;
    SceneInput reader;
    Showing showing;
    std::optional<Vec2i> size;
    std::optional<double> until;
    std::optional<double> framesPerSecond;
    Vec4f background = FrameSettings().background;
    std::optional<double> smallestFeature;
    int samples = 4;
    int timedFrames = 0;

    /// All but those of `reader` and `showing`.
    std::vector<Option> options();

    RenderOptions renderOptions(const Vec2i& usualSize) const;
};

}  // namespace osgserial::cli
