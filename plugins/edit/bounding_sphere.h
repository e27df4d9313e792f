#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>

namespace osgserial::edit {

/// The sphere that OpenSceneGraph puts around a scene. It is built up from the spheres of the nodes, so its centre is
/// not that of the scene's box.
BoundingSphered boundingSphereOf(const Ref<Object>& root);

}  // namespace osgserial::edit
