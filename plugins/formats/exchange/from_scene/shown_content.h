#pragma once

// What a node shows, in a form that a model can hold.

#include <osgserial/core/losses.h>
#include <osgserial/scene/geometry.h>

namespace osgserial::terrain {
struct Terrain;
}

namespace osgserial::exchange {

struct ShownChild {
    Ref<Node> node;
    Vec3d offset = {};  ///< Where a billboard puts it.
};

/// Without hidden children, later frames and coarser levels of detail, which are losses.
std::vector<ShownChild> shownChildrenOf(const Node& node, Losses& losses);

/// The triangles of a ShapeDrawable or a terrain tile; null for any other node.
Ref<Geometry> tessellatedGeometryOf(const Node& node, const terrain::Terrain* terrain, Losses& losses);

/// Whether the node is a head-up display, or draws into a texture.
bool isOutsideTheWorld(const Node& node);

/// Whether a model has all that the node's class does, apart from the losses of the functions above.
bool hasPlaceInModel(const Node& node);

}  // namespace osgserial::exchange
