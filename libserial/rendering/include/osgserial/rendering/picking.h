#pragma once

// What is under the pointer. Switches, levels of detail, billboards and animation count as the frame shows them.

#include <osgserial/rendering/renderer.h>

#pragma GCC visibility push(default)
namespace osgserial {

struct Pick {
    std::vector<const Node*> path;    ///< As in DrawnMesh. Any frame may free the nodes of pages.
    Vec3d point;                      ///< In the world.
    OrientedBox box = {};             ///< Of the mesh.
    Ref<const Node> pagedNode = {};   ///< The last of the path that is in a page, which this keeps alive.
    std::filesystem::path file = {};  ///< That holds the mesh; empty if the scene itself does.
};

/// The nearest triangle at a place in the picture, or a line or a point within four pixels of it. `place` is 0 in the
/// middle and 1 at the top edge, with the same scale to the right.
std::optional<Pick> pickAt(Renderer& renderer, const View& view, const FrameSettings& settings, const Vec2d& place);

}  // namespace osgserial
#pragma GCC visibility pop
