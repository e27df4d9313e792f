#pragma once

// Small animated scenes.

#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include "rendering/studio.h"

namespace osgserial::test {

inline bool isNear(const Vec3d& a, const Vec3d& b, double tolerance = 1e-5) { return lengthOf(a - b) < tolerance; }

/// From one value at time 0 to another at time 1.
template <class Value>
animation::Curve ramp(const Value& from, const Value& to) {
    return animation::LinearCurve<Value>{{{0, from}, {1, to}}};
}

/// It holds its last pose.
Ref<animation::Animation> clipOf(const std::string& name, std::vector<animation::Channel> channels);
/// A group with a manager of the clips.
Ref<Group> managed(std::vector<Ref<animation::Animation>> clips, const std::vector<Ref<Node>>& children);

/// Names the transform and its updater, which has the elements "move", "turn" and "roll" (about z).
void addUpdater(MatrixTransform& transform, const std::string& name, const Vec3f& restPosition = {});
Ref<MatrixTransform> updatedTransform(const std::string& name, const std::vector<Ref<Node>>& children = {});

/// A skeleton with the bone "hip" at the origin and its child "knee" at x = 1.
Ref<animation::Skeleton> legWith(Ref<Node> skin);

}  // namespace osgserial::test
