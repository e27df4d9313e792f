#include "reading/placing.h"

#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/node_graph.h>

namespace osgserial::tiles {
namespace {

bool isFarOut(const Vec3d& point) { return lengthOf(point) > 100'000; }

/// Null unless the node has just this class, and is not animated.
template <class T>
Ref<T> asPlain(const Ref<Node>& node) {
    const Node& object = *node;
    return typeid(object) == typeid(T) && !node->updateCallback ? as<T>(node) : nullptr;
}

/// Moves vertices that lie far out to around the origin, and returns where they were.
Vec3d recentre(Geode& geode) {
    BoundingBoxd box;
    for (const Ref<Drawable>& drawable : geode.drawables) {
        const auto mesh = asPlain<Geometry>(drawable);
        const auto vertices = mesh ? as<Vec3Array>(mesh->vertexArray) : nullptr;
        if (!vertices) return {};
        for (const Vec3f& vertex : vertices->elements) enclose(box, {inDoubles(vertex), inDoubles(vertex)});
    }
    if (isEmpty(box) || !isFarOut(middleOf(box))) return {};
    const Vec3f centre = inFloats(middleOf(box));
    for (Ref<Drawable>& drawable : geode.drawables) {
        // Copies, since other nodes may share them.
        const auto mesh = make<Geometry>(*as<Geometry>(drawable));
        const auto vertices = make<Vec3Array>(*as<Vec3Array>(mesh->vertexArray));
        for (Vec3f& vertex : vertices->elements) vertex -= centre;
        mesh->vertexArray = vertices;
        drawable = mesh;
    }
    return inDoubles(centre);
}

Ref<Node> below(const Ref<Node>& node, Matrix matrix) {
    Ref<MatrixTransform> transform = asPlain<MatrixTransform>(node);
    if (transform) matrix = transform->matrix * matrix;
    if (isFarOut(transformPoint({}, matrix))) {
        if (const Ref<Group> group = transform ? transform : asPlain<Group>(node)) {
            if (transform) transform->matrix = {};
            for (Ref<Node>& child : group->children) child = below(child, matrix);
            return group;
        }
        if (const auto geode = asPlain<Geode>(node)) matrix = Matrix::translation(recentre(*geode)) * matrix;
    }
    if (!transform && matrix == Matrix()) return node;
    if (!transform) (transform = make<MatrixTransform>())->children = {node};
    transform->matrix = matrix;
    return transform;
}

/// A mirror turns the winding over, and once more where the model has one of its own.
void turnWinding(const Ref<Node>& model, StateSet& above) {
    const NodeGraph graph(model);
    for (const NodeGraph::Entry& entry : graph.entries) {
        if (!entry.node->stateSet) continue;
        for (const StateSet::AttributeEntry& each : entry.node->stateSet->attributes) {
            if (const auto own = as<FrontFace>(each.attribute)) own->mode = FrontFace::Mode::CounterClockwise;
        }
    }
    const auto winding = make<FrontFace>();
    winding->mode = FrontFace::Mode::Clockwise;
    above.attributes = {{winding}};
}

}  // namespace

Ref<Node> placedModel(const Ref<Node>& model, const Matrix& matrix) {
    if (isRigid(matrix) && !mirrors(matrix)) return below(model, matrix);
    const auto scaled = make<Group>();
    scaled->stateSet = make<StateSet>();
    scaled->stateSet->modes = {{GlEnum::Normalize}};
    if (mirrors(matrix)) turnWinding(model, *scaled->stateSet);
    scaled->children = {below(model, matrix)};
    return scaled;
}

}  // namespace osgserial::tiles
