#pragma once

// Small scenes to search.

#include <osgserial/scene/shape.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include "support/scenes.h"

/// Runs the rest of the test once for each type of manager that is registered.
#define EACH_MANAGER GENERATE(from_range(managerTypes()))

namespace osgserial::test {

using Names = std::vector<std::string>;

inline Names managerTypes() {
    Names types;
    for (const auto* factory : standardRegistry().services<SceneManagerFactory>())
        types.emplace_back(factory->typeName());
    return types;
}

/// A scene with one manager.
struct Yard {
    explicit Yard(const Ref<Node>& root, const std::string& type = "octree")
        : scene(standardRegistry(), root), manager(scene.createManager(type)) {}

    ManagedScene scene;
    SceneManager& manager;
};

template <class T = Group>
Ref<T> holding(const std::vector<Ref<Node>>& children, const std::string& name = {}) {
    auto group = make<T>();
    group->name = name;
    group->children = children;
    return group;
}

inline Ref<MatrixTransform> placedAt(const Vec3d& position, const Ref<Node>& child, const std::string& name = {}) {
    auto transform = holding<MatrixTransform>({child}, name);
    transform->matrix = Matrix::translation(position);
    return transform;
}

/// Of side 1, unless it is a ball or another shape.
template <class Solid = Box>
Ref<ShapeDrawable> crate(std::string name, const Vec3f& center = {}) {
    auto solid = make<Solid>();
    solid->center = center;
    auto drawable = make<ShapeDrawable>();
    drawable->name = std::move(name);
    drawable->shape = solid;
    return drawable;
}

/// From (0, 0) to (10, 10), where the height is x.
inline Ref<HeightField> slopingField() {
    auto field = make<HeightField>();
    field->size = {2, 2};
    field->xInterval = field->yInterval = 10;
    field->heights = make<FloatArray>(std::vector<float>{0, 10, 0, 10});
    return field;
}

inline Ref<ShapeDrawable> slope() {
    Ref<ShapeDrawable> drawable = crate("slope");
    drawable->shape = slopingField();
    return drawable;
}

inline Names namesOf(const Instances& objects) {
    Names names;
    for (const Instance* object : objects) names.push_back(object->node->name);
    return names;
}

inline Names namesOf(const std::vector<RayHit>& hits) {
    Names names;
    for (const RayHit& hit : hits) names.push_back(hit.object->node->name);
    return names;
}

inline bool isNear(const Vec3d& a, const Vec3d& b) { return lengthOf(a - b) < 1e-6; }
inline bool isNear(double a, double b) { return std::abs(a - b) < 1e-6; }

inline const Region everywhere = ConvexVolume();

}  // namespace osgserial::test
