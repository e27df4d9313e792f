#pragma once

// What cameras and ClearNodes do to the stages of a frame.

#include "gl/collecting/surroundings.h"

namespace osgserial {
struct ClearNode;
}

namespace osgserial::gl {

/// Starts a stage with the lens's viewport. The caller puts it before or after another.
void startStage(DrawList& list, Surroundings& inner);

/// Returns whether the camera's children are to be drawn.
bool enterCamera(const Camera& camera, const Matrix& viewMatrix, DrawList& list, Surroundings& inner,
                 Problems& problems);

void enterClearNode(const ClearNode& node, const DrawList& list, const FrameSettings& settings, Surroundings& inner);

}  // namespace osgserial::gl
