#include <osgserial/assets/georeference.h>
#include <osgserial/core/sources.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/unknown_classes.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <set>
#include <utility>

#include "operations.h"

namespace osgserial::edit {
namespace {

/// A mirror image is wound the other way, and would be lit and culled from the inside.
void reverseWinding(const EditedScene& work, StateSet& top) {
    using enum FrontFace::Mode;
    for (const Ref<FrontFace>& face : work.all<FrontFace>())
        face->mode = face->mode == Clockwise ? CounterClockwise : Clockwise;
    const auto face = make<FrontFace>();
    face->mode = Clockwise;
    top.attributes.push_back({face});
}

/// Puts a copy of the transform above each part that loads no file, and moves the bounds that the other nodes state.
void translateContent(Document& document, const MatrixTransform& transform) {
    const Vec3d translation = transformPoint({}, transform.matrix);
    const auto moved = [&](const Ref<Node>& node) {
        const auto above = make<MatrixTransform>(transform);
        above->children = {node};
        return above;
    };
    const std::vector<Ref<Group>> holders = groupsLoadingFilesInPlace(document.root);
    const std::set<Ref<Node>> isHolder(holders.begin(), holders.end());
    for (const Ref<Group>& holder : holders) {
        if (holder->initialBound) holder->initialBound->center += translation;
        if (const auto lod = as<LOD>(holder)) lod->userBound.center += translation;
        if (const auto proxy = as<ProxyNode>(holder)) proxy->userBound.center += translation;
        for (Ref<Node>& child : holder->children) {
            if (child && !isHolder.contains(child)) child = moved(child);
        }
    }
    if (holders.empty()) document.root = moved(rootNodeOf(document));
}

/// A scene that is turned or scaled loses its place on the map, unless the user has said where its origin lies.
std::optional<Georeference> placeAfter(const EditedScene& work, const Matrix& matrix) {
    const Vec3d translation = transformPoint({}, matrix);
    const PlaceOverride& given = work.document.sources->place();
    if (matrix == Matrix::translation(translation)) {
        const std::optional<Georeference> before = georeferenceOf(work.document);
        return before ? std::optional(recentred(*before, translation)) : std::nullopt;
    }
    if (given == PlaceOverride()) return std::nullopt;
    if (given.system && given.origin) return recentred(georeferenceOf(work.document).value(), translation);
    throw Error(ErrorCode::Misuse,
                "a scene that is turned or scaled has no place but the one that --srs and --origin give; add both");
}

}  // namespace

void place(const EditedScene& work, const Placement& placement) {
    const Ref<Node> root = rootNodeOf(work.document);
    const auto transform = make<MatrixTransform>();
    transform->dataVariance = DataVariance::Static;

    if (placement.isAboutCenter) {
        reportCaveat(classNamesOf(unknownObjectsAffecting(Aspect::Geometry, NodeGraph(root))),
                     "move the centre that the scene is placed by", work.context.onWarning);
    }
    const Vec3d pivot = placement.isAboutCenter ? Extents().of(worldOf(root)).sphere.center : Vec3d();
    transform->matrix =
        Matrix::translation(-pivot) * placement.linear * Matrix::translation(placement.position.value_or(pivot));

    const std::optional<Georeference> georeference = placeAfter(work, transform->matrix);

    if (!isRigid(placement.linear)) {
        transform->stateSet = make<StateSet>();
        transform->stateSet->modes.push_back({GlEnum::Normalize});
        if (mirrors(placement.linear)) reverseWinding(work, *transform->stateSet);
    }
    if (placement.leavesFiles) {
        translateContent(work.document, *transform);
    } else if (const Ref<Camera> viewer = as<Camera>(root)) {  // Only at the root is it the viewer's own.
        transform->children = std::exchange(viewer->children, {transform});
    } else {
        transform->children = {root};
        work.document.root = transform;
    }
    work.document.header.content = ContentType::Scene;
    if (georeference) setGeoreference(work.document, georeference);
}

}  // namespace osgserial::edit
