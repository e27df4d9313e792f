#include <osgserial/assets/georeference.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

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

}  // namespace

void place(const EditedScene& work, const Placement& placement) {
    const auto transform = make<MatrixTransform>();
    transform->children = {rootNodeOf(work.document)};
    transform->dataVariance = DataVariance::Static;

    const Vec3d pivot = placement.isAboutCenter ? Extents().of(transform->children.front()).sphere.center : Vec3d();
    transform->matrix =
        Matrix::translation(-pivot) * placement.linear * Matrix::translation(placement.position.value_or(pivot));

    const Vec3d translation = transformPoint({}, transform->matrix);
    std::optional<Georeference> georeference =
        transform->matrix == Matrix::translation(translation) ? georeferenceOf(work.document) : std::nullopt;
    if (georeference) georeference = recentred(*georeference, translation);

    if (!isRigid(placement.linear)) {
        transform->stateSet = make<StateSet>();
        transform->stateSet->modes.push_back({GlEnum::Normalize});
        if (mirrors(placement.linear)) reverseWinding(work, *transform->stateSet);
    }
    work.document.root = transform;
    work.document.header.content = ContentType::Scene;
    if (georeference) setGeoreference(work.document, georeference);
}

}  // namespace osgserial::edit
