#pragma once

#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/node.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// The update callback that moves the node; null if there is none, if it is paused or has no points, or if paths
/// do not move nodes of this class.
const AnimationPathCallback* pathCallbackOf(const Node& node);

/// Seconds until the motion repeats or ends.
double durationOf(const AnimationPathCallback& callback);

/// Between its points, at a time of the path's own. Beyond them, the first or the last holds.
AnimationPath::ControlPoint controlPointAt(const AnimationPath& path, double time);

/// What the callback sets its transform's matrix to, at one of its points or at a time.
Matrix matrixAt(const AnimationPathCallback& callback, const AnimationPath::ControlPoint& point);
Matrix matrixAt(const AnimationPathCallback& callback, double time);

}  // namespace osgserial
#pragma GCC visibility pop
