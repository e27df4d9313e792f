#pragma once

#include <string>
#include <utility>
#include <vector>

#include "viewer/model/workspace.h"

namespace osgserial::viewer {

/// Names and values. One without a value is a heading.
using Figures = std::vector<std::pair<std::string, std::string>>;

/// The statistics of a frame, and of the files that it shows.
Figures figuresOf(const gl::FrameStatistics& frame, double secondsToDraw, const SceneFiles& files);

}  // namespace osgserial::viewer
