#pragma once

#include <optional>

#include "gl/frame.h"
#include "scene_input.h"

namespace osgserial::cli {

struct RenderRequest {
    std::string input;
    std::string output;
    SceneInput reader;
    std::optional<Vec2i> size;
    std::optional<Vec3d> eye;
    std::optional<Vec3d> center;
    std::optional<Vec3d> up;
    double fieldOfView = View().fieldOfView;
    double time = 0;
    Vec4f background = gl::FrameSettings().background;
    std::optional<double> smallestFeature;
    int samples = 4;
    int timedFrames = 0;

    /// All but those of `reader`.
    std::vector<Option> options();

    gl::FrameSettings frameSettings(const Vec2i& usualSize) const;
    /// What is not given frames the box. Throws Error if what is given makes no view.
    View viewOf(const BoundingBoxd& box, double aspect) const;
};

}  // namespace osgserial::cli
