#pragma once

// What the viewer takes for ground: surveys and terrain, but no ordinary model.

#include "viewer/model/workspace.h"

namespace osgserial::viewer {

/// Whether there is any, in files with those bounds. A globe has no one vertical, and does not count.
bool holdsGround(const SceneFiles& files, bool isPaged, const BoundingBoxd& bounds);

/// Whether all below this node is ground. A sky dome or an aircraft beside it is not.
bool isGround(const Node* node, const SceneFiles& files);

/// The middle of the nearest mesh of ground in the picture.
std::optional<Vec3d> nearestGroundIn(Renderer& renderer, const View& view, const FrameSettings& settings,
                                     const SceneFiles& files);

}  // namespace osgserial::viewer
