#pragma once

#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/managed_scene.h>

#include <map>

#include <osgserial/rendering/renderer.h>
#include "viewer/model/walker.h"

namespace osgserial::viewer {

/// Casts rays at what would be drawn now, so that pages, holes, switches and animation count as they show, and no file
/// is waited for. The renderer finds the meshes along a ray, and a scene manager the triangle in each.
class Solids {
public:
    explicit Solids(const Registry& registry) : registry_(registry) {}

    /// The direction has length 1. `fieldOfView` is that of the picture, for levels that go by their size in it.
    /// With `counts`, only the meshes at or below a node that it accepts are hit.
    std::optional<Contact> cast(Renderer& renderer, FrameSettings settings, double fieldOfView, const Ray& ray,
                                const std::function<bool(const Node*)>& counts = {});

private:
    struct Mesh {
        std::unique_ptr<ManagedScene> scene;
        SceneManager* manager = nullptr;
        std::uint64_t latestRay = 0;
    };

    SceneManager& managerOf(const Geometry& geometry);

    const Registry& registry_;
    /// By the geometry and its vertices. Those are kept alive, so another mesh at the same address is told apart.
    std::map<std::pair<const void*, const void*>, Mesh> meshes_;
    std::uint64_t rayCount_ = 0;
};

}  // namespace osgserial::viewer
