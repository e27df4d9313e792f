#include "viewer/model/solids.h"

#include <osgserial/scene/particle/particle.h>
#include <osgserial/scene/text.h>
#include <osgserial/sky.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::viewer {
namespace {

bool isSolid(const Node* node) {
    return dynamic_cast<const Sky*>(node) == nullptr &&
           dynamic_cast<const particle::ParticleSystem*>(node) == nullptr &&
           dynamic_cast<const text::Text*>(node) == nullptr;
}

/// `toMesh` leads from the world to the coordinates that the normal is in.
Vec3d normalInWorld(const Vec3d& normal, const Matrix& toMesh) {
    const auto along = [&](const Vec3d& axis) { return dot(transformDirection(axis, toMesh), normal); };
    return normalized(Vec3d{along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})});
}

}  // namespace

SceneManager& Solids::managerOf(const Geometry& geometry) {
    Mesh& mesh = meshes_[{&geometry, geometry.vertexArray.get()}];
    if (!mesh.scene) {
        const auto bare = make<Geometry>();
        bare->vertexArray = geometry.vertexArray;
        bare->primitiveSets = geometry.primitiveSets;
        bare->oldStyleUses = geometry.oldStyleUses;
        mesh.scene = std::make_unique<ManagedScene>(registry_, bare);
        mesh.manager = &mesh.scene->createManager("generic");
    }
    mesh.latestRay = rayCount_;
    return *mesh.manager;
}

std::optional<Contact> Solids::cast(Renderer& renderer, FrameSettings settings, double fieldOfView, const Ray& ray,
                                    const std::function<bool(const Node*)>& counts) {
    constexpr std::uint64_t raysToRemember = 1000;
    if (++rayCount_ % raysToRemember == 0)
        std::erase_if(meshes_, [&](const auto& each) { return each.second.latestRay + raysToRemember < rayCount_; });

    // One pixel of the picture, turned along the ray.
    const Vec3d across = std::abs(ray.direction.z) < 0.9 ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0};
    const View view{ray.origin, ray.origin + ray.direction, across, fieldOfView / settings.height};
    if (!isValid(view)) return std::nullopt;
    settings.width = settings.height = 1;
    settings.smallestFeature = 0;

    std::optional<Contact> nearest;
    renderer.forEachMeshInView(view, settings, [&](const DrawnMesh& mesh) {
        const std::optional<Matrix> toMesh = inverseOf(mesh.modelView);
        if (!toMesh) return;
        const Ray local{transformPoint({}, *toMesh), transformDirection({0, 0, -1}, *toMesh),
                        nearest ? nearest->distance : ray.end};
        if (!isFinite(local.origin) || !std::isnormal(lengthOf(local.direction)) || !firstHit(local, mesh.box)) return;
        if (!std::ranges::all_of(mesh.path, isSolid) || (counts && std::ranges::none_of(mesh.path, counts))) return;
        for (const RayHit& hit : managerOf(mesh.geometry).castRay(local, {}, 1))
            nearest = {hit.distance / lengthOf(local.direction),
                       normalInWorld(hit.normal, viewMatrixOf(view) * *toMesh)};
    });
    return nearest;
}

}  // namespace osgserial::viewer
