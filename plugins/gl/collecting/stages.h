#pragma once

// What cameras and ClearNodes do to the stages of a frame.

#include "collecting/cull_state.h"

namespace osgserial {
struct ClearNode;
struct Projection;
}  // namespace osgserial

namespace osgserial::gl {

/// Starts a stage with the frustum's viewport. The caller puts it before or after another.
void startStage(DrawList& list, CullState& inner);

// These return whether the node's children are to be drawn.
bool enterCamera(const Camera& camera, const Matrix& viewMatrix, DrawList& list, CullState& inner);
bool enterProjection(const Projection& node, DrawList& list, CullState& inner);

void enterClearNode(const ClearNode& node, const DrawList& list, const FrameSettings& settings, CullState& inner);

}  // namespace osgserial::gl
