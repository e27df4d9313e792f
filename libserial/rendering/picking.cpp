#include <osgserial/rendering/picking.h>
#include <osgserial/spatial/picking.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>
#include <numbers>

namespace osgserial {

std::optional<Pick> pickAt(Renderer& renderer, const View& view, const FrameSettings& settings, const Vec2d& place) {
    constexpr double reachInPixels = 4;
    const double halfHeight = std::tan(view.fieldOfView * std::numbers::pi / 360);
    const PickingRay fromEye{
        {}, {place.x * halfHeight, place.y * halfHeight, -1}, reachInPixels * 2 * halfHeight / settings.height};
    const Matrix toWorld = inverseOf(viewMatrixOf(view)).value_or(Matrix());

    double nearest = HUGE_VAL;
    std::optional<Pick> pick;
    renderer.forEachMeshInView(view, settings, [&](const DrawnMesh& mesh) {
        const std::optional<Matrix> toMesh = inverseOf(mesh.modelView);
        if (!toMesh) return;
        const PickingRay ray = transformRay(fromEye, *toMesh);
        const std::optional<double> hit = mayHit(ray, mesh.box) ? firstHit(ray, mesh.geometry) : std::nullopt;
        if (!hit || *hit >= nearest) return;
        nearest = *hit;
        pick = {mesh.path, transformPoint(fromEye.at(nearest), toWorld), {mesh.box, mesh.modelView * toWorld}};
    });
    if (!pick) return pick;
    for (auto node = pick->path.rbegin(); node != pick->path.rend() && !pick->pagedNode; ++node)
        pick->pagedNode = renderer.retain(*node);
    for (auto node = pick->path.rbegin(); node != pick->path.rend() && pick->file.empty(); ++node)
        pick->file = renderer.fileOf(*node);
    return pick;
}

}  // namespace osgserial
