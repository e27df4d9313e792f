// The callbacks that apply animated values, and the elements of an animated matrix.

#include <osgserial/core/registry.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/wrappers/layouts.h>

#include "osgAnimation/families.h"

namespace osgserial::animation {
namespace {

/// UpdateMorph gained TargetNames in development builds of version 145.
constexpr LayoutVariant withoutTargetNames{
    .name = "update-morph-without-target-names", .possible = {.last = 145}, .usual = {.last = 144}};

OSGSERIAL_WRAPPER(elementWrapper, StackedTransformElement, "osgAnimation::StackedTransformElement",
    "osg::Object osgAnimation::StackedTransformElement");

OSGSERIAL_WRAPPER(matrixElementWrapper, StackedMatrixElement, "osgAnimation::StackedMatrixElement",
    "osg::Object osgAnimation::StackedTransformElement osgAnimation::StackedMatrixElement",
    OSGSERIAL_MATRIX(Matrix, matrix));

OSGSERIAL_WRAPPER(quaternionElementWrapper, StackedQuaternionElement, "osgAnimation::StackedQuaternionElement",
    "osg::Object osgAnimation::StackedTransformElement osgAnimation::StackedQuaternionElement",
    OSGSERIAL_QUAT(Quaternion, quaternion));

OSGSERIAL_WRAPPER(rotateAxisElementWrapper, StackedRotateAxisElement, "osgAnimation::StackedRotateAxisElement",
    "osg::Object osgAnimation::StackedTransformElement osgAnimation::StackedRotateAxisElement",
    OSGSERIAL_VEC3F(Axis, axis),
    OSGSERIAL_DOUBLE(Angle, angle));

OSGSERIAL_WRAPPER(scaleElementWrapper, StackedScaleElement, "osgAnimation::StackedScaleElement",
    "osg::Object osgAnimation::StackedTransformElement osgAnimation::StackedScaleElement",
    OSGSERIAL_VEC3F(Scale, scale));

OSGSERIAL_WRAPPER(translateElementWrapper, StackedTranslateElement, "osgAnimation::StackedTranslateElement",
    "osg::Object osgAnimation::StackedTransformElement osgAnimation::StackedTranslateElement",
    OSGSERIAL_VEC3F(Translate, translation));

OSGSERIAL_WRAPPER(updateMatrixTransformWrapper, UpdateMatrixTransform, "osgAnimation::UpdateMatrixTransform",
    "osg::Object osg::Callback osg::NodeCallback osgAnimation::UpdateMatrixTransform",
    OSGSERIAL_USER(StackedTransforms, stackedTransforms, layouts::list));

OSGSERIAL_WRAPPER(updateBoneWrapper, UpdateBone, "osgAnimation::UpdateBone",
    "osg::Object osg::Callback osg::NodeCallback osgAnimation::UpdateMatrixTransform osgAnimation::UpdateBone");

OSGSERIAL_WRAPPER(updateSkeletonWrapper, UpdateSkeleton, "osgAnimation::UpdateSkeleton",
    "osg::Object osg::Callback osg::NodeCallback osgAnimation::UpdateSkeleton");

OSGSERIAL_WRAPPER(updateMorphWrapper, UpdateMorph, "osgAnimation::UpdateMorph",
    "osg::Object osg::Callback osg::NodeCallback osgAnimation::UpdateMorph",
    OSGSERIAL_VECTOR(TargetNames, targetNames, 1).notIn(withoutTargetNames));

OSGSERIAL_WRAPPER(updateMorphGeometryWrapper, UpdateMorphGeometry, "osgAnimation::UpdateMorphGeometry",
    "osg::Object osg::Callback osg::UpdateCallback osgAnimation::UpdateMorphGeometry");

OSGSERIAL_WRAPPER(updateRigGeometryWrapper, UpdateRigGeometry, "osgAnimation::UpdateRigGeometry",
    "osg::Object osg::Callback osg::UpdateCallback osgAnimation::UpdateRigGeometry");

OSGSERIAL_WRAPPER(updateMaterialWrapper, UpdateMaterial, "osgAnimation::UpdateMaterial",
    "osg::Object osg::Callback osgAnimation::UpdateMaterial");

OSGSERIAL_WRAPPER(updateFloatUniformWrapper, UpdateFloatUniform, "osgAnimation::UpdateFloatUniform",
    "osg::Object osg::Callback osg::UniformCallback osgAnimation::UpdateFloatUniform");

OSGSERIAL_WRAPPER(updateVec2fUniformWrapper, UpdateVec2fUniform, "osgAnimation::UpdateVec2fUniform",
    "osg::Object osg::Callback osg::UniformCallback osgAnimation::UpdateVec2fUniform");

OSGSERIAL_WRAPPER(updateVec3fUniformWrapper, UpdateVec3fUniform, "osgAnimation::UpdateVec3fUniform",
    "osg::Object osg::Callback osg::UniformCallback osgAnimation::UpdateVec3fUniform");

OSGSERIAL_WRAPPER(updateVec4fUniformWrapper, UpdateVec4fUniform, "osgAnimation::UpdateVec4fUniform",
    "osg::Object osg::Callback osg::UniformCallback osgAnimation::UpdateVec4fUniform");

OSGSERIAL_WRAPPER(updateMatrixfUniformWrapper, UpdateMatrixfUniform, "osgAnimation::UpdateMatrixfUniform",
    "osg::Object osg::Callback osg::UniformCallback osgAnimation::UpdateMatrixfUniform");

}  // namespace

void addUpdaterWrappers(Registry& registry) {
    registry.add({elementWrapper, matrixElementWrapper, quaternionElementWrapper, rotateAxisElementWrapper,
                  scaleElementWrapper, translateElementWrapper, updateMatrixTransformWrapper, updateBoneWrapper,
                  updateSkeletonWrapper, updateMorphWrapper, updateMorphGeometryWrapper, updateRigGeometryWrapper,
                  updateMaterialWrapper, updateFloatUniformWrapper, updateVec2fUniformWrapper,
                  updateVec3fUniformWrapper, updateVec4fUniformWrapper, updateMatrixfUniformWrapper});
}

}  // namespace osgserial::animation
