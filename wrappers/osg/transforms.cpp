// Nodes that place their children.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/transform.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"
#include "osg/shared_names.h"

namespace osgserial {
namespace {

constexpr auto autoRotateModes = names<AutoTransform::AutoRotateMode>({
    {"NO_ROTATION", AutoTransform::AutoRotateMode::NoRotation},
    {"ROTATE_TO_SCREEN", AutoTransform::AutoRotateMode::RotateToScreen},
    {"ROTATE_TO_CAMERA", AutoTransform::AutoRotateMode::RotateToCamera},
});

constexpr auto fieldOfViewModes = names<CameraView::FieldOfViewMode>({
    {"UNCONSTRAINED", CameraView::FieldOfViewMode::Unconstrained},
    {"HORIZONTAL", CameraView::FieldOfViewMode::Horizontal},
    {"VERTICAL", CameraView::FieldOfViewMode::Vertical},
});

constexpr auto billboardModes = names<Billboard::Mode>({
    {"POINT_ROT_EYE", Billboard::Mode::PointRotationEye},
    {"POINT_ROT_WORLD", Billboard::Mode::PointRotationWorld},
    {"AXIAL_ROT", Billboard::Mode::AxialRotation},
});

OSGSERIAL_WRAPPER(transformWrapper, Transform, "osg::Transform", "osg::Object osg::Node osg::Group osg::Transform",
    OSGSERIAL_ENUM(ReferenceFrame, referenceFrame, referenceFrames));

OSGSERIAL_WRAPPER(matrixTransformWrapper, MatrixTransform, "osg::MatrixTransform",
    "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform",
    OSGSERIAL_MATRIX(Matrix, matrix));

OSGSERIAL_WRAPPER(positionAttitudeWrapper, PositionAttitudeTransform, "osg::PositionAttitudeTransform",
    "osg::Object osg::Node osg::Group osg::Transform osg::PositionAttitudeTransform",
    OSGSERIAL_VEC3D(Position, position),
    OSGSERIAL_QUAT(Attitude, attitude),
    OSGSERIAL_VEC3D(Scale, scale),
    OSGSERIAL_VEC3D(PivotPoint, pivotPoint));

OSGSERIAL_WRAPPER(autoTransformWrapper, AutoTransform, "osg::AutoTransform",
    "osg::Object osg::Node osg::Group osg::Transform osg::AutoTransform",
    OSGSERIAL_DOUBLE(MinimumScale, minimumScale),
    OSGSERIAL_DOUBLE(MaximumScale, maximumScale),
    OSGSERIAL_VEC3D(Position, position),
    OSGSERIAL_VEC3D(Scale, scale),
    OSGSERIAL_VEC3D(PivotPoint, pivotPoint),
    OSGSERIAL_FLOAT(AutoUpdateEyeMovementTolerance, autoUpdateEyeMovementTolerance),
    OSGSERIAL_ENUM(AutoRotateMode, autoRotateMode, autoRotateModes),
    OSGSERIAL_BOOL(AutoScaleToScreen, autoScaleToScreen),
    OSGSERIAL_QUAT(Rotation, rotation),
    OSGSERIAL_FLOAT(AutoScaleTransitionWidthRatio, autoScaleTransitionWidthRatio));

OSGSERIAL_WRAPPER(cameraViewWrapper, CameraView, "osg::CameraView",
    "osg::Object osg::Node osg::Group osg::Transform osg::CameraView",
    OSGSERIAL_VEC3D(Position, position),
    OSGSERIAL_QUAT(Attitude, attitude),
    OSGSERIAL_DOUBLE(FieldOfView, fieldOfView),
    OSGSERIAL_ENUM(FieldOfViewMode, fieldOfViewMode, fieldOfViewModes),
    OSGSERIAL_DOUBLE(FocalLength, focalLength));

OSGSERIAL_WRAPPER(projectionWrapper, Projection, "osg::Projection", "osg::Object osg::Node osg::Group osg::Projection",
    OSGSERIAL_MATRIX(Matrix, matrix));

OSGSERIAL_WRAPPER(ellipsoidWrapper, EllipsoidModel, "osg::EllipsoidModel", "osg::Object osg::EllipsoidModel",
    OSGSERIAL_DOUBLE(RadiusEquator, radiusEquator),
    OSGSERIAL_DOUBLE(RadiusPolar, radiusPolar));

OSGSERIAL_WRAPPER(coordinateSystemWrapper, CoordinateSystemNode, "osg::CoordinateSystemNode",
    "osg::Object osg::Node osg::Group osg::CoordinateSystemNode",
    OSGSERIAL_STRING(Format, format),
    OSGSERIAL_STRING(CoordinateSystem, coordinateSystem),
    OSGSERIAL_OBJECT(EllipsoidModel, ellipsoidModel));

OSGSERIAL_WRAPPER(billboardWrapper, Billboard, "osg::Billboard", "osg::Object osg::Node osg::Geode osg::Billboard",
    OSGSERIAL_ENUM(Mode, mode, billboardModes),
    OSGSERIAL_VEC3F(Axis, axis),
    OSGSERIAL_VEC3F(Normal, normal),
    OSGSERIAL_USER(PositionList, positions, layouts::list));

}  // namespace

void addTransformWrappers(Registry& registry) {
    registry.add({transformWrapper, matrixTransformWrapper, positionAttitudeWrapper, autoTransformWrapper,
                  cameraViewWrapper, projectionWrapper, ellipsoidWrapper, coordinateSystemWrapper, billboardWrapper});
}

}  // namespace osgserial
