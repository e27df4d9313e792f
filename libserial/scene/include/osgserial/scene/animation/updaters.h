#pragma once

// The callbacks that apply animated values to a scene. A Channel finds its callback by name.

#include <osgserial/core/math.h>
#include <osgserial/scene/callback.h>

#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::animation {

/// One factor of an animated matrix. Its value holds until a channel of the same name drives it.
struct StackedTransformElement : Object {};

struct StackedMatrixElement : StackedTransformElement {
    Matrix matrix;
};

struct StackedQuaternionElement : StackedTransformElement {
    Quat quaternion;
};

struct StackedRotateAxisElement : StackedTransformElement {
    Vec3f axis{1, 0, 0};
    double angle = 0;  ///< Radians.
};

struct StackedScaleElement : StackedTransformElement {
    Vec3f scale{1, 1, 1};
};

struct StackedTranslateElement : StackedTransformElement {
    Vec3f translation;
};

/// Sets the matrix of a MatrixTransform.
struct UpdateMatrixTransform : NodeCallback {
    std::vector<Ref<StackedTransformElement>> stackedTransforms;  ///< The last is the first to act on a vertex.
};

struct UpdateBone : UpdateMatrixTransform {};
struct UpdateSkeleton : NodeCallback {};

/// Sets the weights of the MorphGeometry drawables of a Geode.
struct UpdateMorph : NodeCallback {
    std::vector<std::string> targetNames;
};

struct UpdateMorphGeometry : UpdateCallback {};
struct UpdateRigGeometry : UpdateCallback {};

/// Sets the diffuse colour of a Material.
struct UpdateMaterial : Callback {};

struct UpdateFloatUniform : UniformCallback {};
struct UpdateVec2fUniform : UniformCallback {};
struct UpdateVec3fUniform : UniformCallback {};
struct UpdateVec4fUniform : UniformCallback {};
struct UpdateMatrixfUniform : UniformCallback {};

}  // namespace osgserial::animation
#pragma GCC visibility pop
