#pragma once

// Questions about the picture, answered from what the renderer would draw, so that switches, levels of detail,
// billboards and animation count as they show.

#include <optional>
#include <span>
#include <vector>

#include "gl/renderer.h"
#include "viewer/model/orbit_camera.h"

namespace osgserial::viewer {

/// Head-up displays, what is drawn into textures and what leaves no colour are passed over.
void forEachItemInView(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings,
                       const gl::ItemListener& listener);

struct PlacedBox {
    BoundingBoxd box;
    Matrix toWorld;

    BoundingBoxd inWorld() const;
};

struct Pick {
    /// It starts and ends with nodes that the renderer may have added to the scene's. Any frame may free those of
    /// pages.
    std::vector<const Node*> path;
    Vec3d point;
    PlacedBox box = {};              ///< Of the drawable.
    Ref<const Node> pagedNode = {};  ///< The last of the path that is in a page, which this keeps alive.
};

/// What shows at that place of the picture.
std::optional<Pick> pickAt(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings,
                           const PicturePoint& place);

/// Of the drawables in sight: the `most` that look largest.
std::vector<PlacedBox> boxesInSight(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings,
                                    std::size_t most);

/// Of the node at the end of a path from the root of a file. Empty if it has no place in the world.
std::optional<PlacedBox> boxAt(const gl::Renderer& renderer, std::span<const Ref<Node>> path,
                               const gl::FrameSettings& settings);

}  // namespace osgserial::viewer
