#pragma once

// The matrices that depend on the time or on the eye.

#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/transform.h>

namespace osgserial::gl {

/// The update callback that moves the node; null if there is none, if it is paused or has no points, or if paths
/// do not move nodes of this class.
const AnimationPathCallback* pathCallbackOf(const Node& node);

/// What the callback sets its transform's matrix to, at one of its points or at a time.
Matrix matrixAt(const AnimationPathCallback& callback, const AnimationPath::ControlPoint& point);
Matrix matrixAt(const AnimationPathCallback& callback, double time);

/// Turns a drawable at `position` to the eye. `modelView` leads from the billboard's coordinates to the eye's.
Matrix facingMatrix(const Billboard& billboard, const Vec3d& position, const Matrix& modelView);

/// `unitsPerPixel` is measured at the transform's position, in its parent's coordinates.
Matrix facingMatrix(const AutoTransform& transform, const Matrix& modelView, double unitsPerPixel);

/// Where the eye is, in the coordinates that `modelView` leads from.
Vec3d eyeOf(const Matrix& modelView);

}  // namespace osgserial::gl
