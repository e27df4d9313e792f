#include "viewer/model/ground.h"

#include <osgserial/math/boxes.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/paged_grid.h>

#include <algorithm>
#include <cmath>

namespace osgserial::viewer {

bool holdsGround(const SceneFiles& files, bool isPaged, const BoundingBoxd& bounds) {
    constexpr double smallestGlobe = 5e6;
    const auto isOnMapOrTiled = [](const std::shared_ptr<SceneFile>& file) {
        return file->georeference || !file->index.all<terrain::TerrainTile>().empty();
    };
    return (isPaged || std::ranges::any_of(files, isOnMapOrTiled)) && !isEmpty(bounds) &&
           lengthOf(bounds.maximum - bounds.minimum) < smallestGlobe;
}

bool isGround(const Node* node, const SceneFiles& files) {
    return dynamic_cast<const PagedLOD*>(node) != nullptr || dynamic_cast<const PagedGrid*>(node) != nullptr ||
           dynamic_cast<const terrain::TerrainTile*>(node) != nullptr ||
           std::ranges::any_of(files, [&](const auto& file) { return file->georeference && file->root.get() == node; });
}

std::optional<Vec3d> nearestGroundIn(Renderer& renderer, const View& view, const FrameSettings& settings,
                                     const SceneFiles& files) {
    std::optional<Vec3d> nearest;  // From the eye.
    renderer.forEachMeshInView(view, settings, [&](const DrawnMesh& mesh) {
        if (isEmpty(mesh.box)) return;
        const Vec3d middle = transformPoint(middleOf(mesh.box), mesh.modelView);
        if (lengthOf(middle) < (nearest ? lengthOf(*nearest) : HUGE_VAL) &&
            std::ranges::any_of(mesh.path, [&](const Node* node) { return isGround(node, files); }))
            nearest = middle;
    });
    if (!nearest) return std::nullopt;
    return transformPoint(*nearest, inverseOf(viewMatrixOf(view)).value_or(Matrix()));
}

}  // namespace osgserial::viewer
