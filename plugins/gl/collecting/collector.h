#pragma once

#include "gl/collecting/draw_graph.h"
#include "gl/collecting/draw_list.h"
#include "gl/renderer.h"

namespace osgserial::gl {

/// Walks the graph, and lists what the view shows. It makes no OpenGL call.
DrawList collect(const DrawGraph& graph, const View& view, const FrameSettings& settings, StateTree& states,
                 Problems& problems, const ItemListener& listener = {});

}  // namespace osgserial::gl
