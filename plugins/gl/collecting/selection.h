#pragma once

// Which children the nodes that choose among them show.

#include "collecting/draw_graph.h"

namespace osgserial {
struct LOD;
}  // namespace osgserial

namespace osgserial::gl {

/// As the pose says, or else a Switch or MultiSwitch. Any other node shows all.
bool showsChild(const DrawNode& parent, const NodePose& pose, std::size_t slot, const FrameSettings& settings);

/// `measure` is the distance or the size on screen, as the range mode calls for.
bool showsLevel(const LOD& levels, std::size_t slot, double measure);

}  // namespace osgserial::gl
