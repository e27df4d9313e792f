#pragma once

#include "collecting/draw_list.h"

namespace osgserial::gl {

struct Resources;

/// Draws the list into the bound framebuffer, and leaves OpenGL's state as it found it.
FrameStatistics paint(const DrawList& list, const View& view, double time, Resources& resources);

}  // namespace osgserial::gl
