#pragma once

#include <osgserial/scene/node.h>

#include "height_map.h"

namespace osgserial {
class Registry;
}

namespace osgserial::overview {

struct PageMesh {
    Ref<Node> node;
    BoundingBoxd box;
    double error = 0;  ///< The spacing of its grid, plus how far simplifying has moved the surface.
};

/// The covered parts of a map, textured with its colours. It has at most 16,384 triangles, and three more for each edge
/// of its outline. `isLit` leaves OpenGL's lighting on, although the mesh is a photograph.
PageMesh meshOfMap(const Registry& registry, const HeightMap& map, bool isLit);

}  // namespace osgserial::overview
