#pragma once

// Plain geometry for what only the renderer draws.

#include <osgserial/meaning/substitutes.h>

#include "scene_files.h"

namespace osgserial::sim {
struct SphereSegment;
}

namespace osgserial::gl {

Ref<Node> substituteFor(const sim::SphereSegment& segment);

/// The root of a file as a node: itself, an upright picture for an image, or a drawable for a shape. Else null.
Ref<Node> nodeShowing(const Ref<Object>& root, SceneFiles& files);

}  // namespace osgserial::gl
