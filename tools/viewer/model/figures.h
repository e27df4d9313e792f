#pragma once

#include <string>
#include <utility>
#include <vector>

#include "viewer/model/workspace.h"

namespace osgserial::viewer {

/// Names and values. One without a value is a heading.
using Figures = std::vector<std::pair<std::string, std::string>>;

/// The statistics of a frame, and of the files that it shows.
Figures figuresOf(const FrameStatistics& frame, double secondsToDraw, const SceneFiles& files);
/// What the scene manager has counted; nothing if there is none.
Figures cullingFiguresOf(const FrameStatistics& frame);

/// For the clipboard: a line each, with a tab between name and value.
std::string toText(const Figures& figures);
/// Coordinates in one line: `E 500012.000   N 3400020.000   H 8.500`.
std::string abbreviated(const Figures& coordinates);

/// `Pages: 12 loaded (3.1 MB), 2 pending`, for all of them together.
std::string describePages(const std::vector<PagerStatistics>& pagers);

}  // namespace osgserial::viewer
