// osgManipulator: draggers.

#include <osgserial/core/registry.h>
#include <osgserial/scene/manipulator.h>
#include <osgserial/wrappers/layouts.h>

#include "alternatives.h"
#include "namespaces.h"

// The start of every dragger's chain. Files have no place for a dragger's children.
#define OSGSERIAL_DRAGGER_LINKS \
    "osg::Object osg::Node osg::Group(never) osg::Transform osg::MatrixTransform osgManipulator::Dragger"

namespace osgserial {
namespace {

using namespace manipulator;

// Until development builds of about version 111, the three-axis draggers had no fields of their own.
constexpr LayoutVariant fixedSizeDraggers{
    .name = "fixed-size-draggers", .possible = {.last = 112}, .usual = {.last = 110}};

constexpr auto dragTargets = [](auto& io, auto& targets) {
    io.list(targets, [&](auto& target) {
        io.items(alternativeWord(target, "DraggerTransformCallback", "DraggerCallback"));
        io.block([&] {
            if (auto* transform = std::get_if<Ref<MatrixTransform>>(&target)) io.line(*transform);
        });
    });
};

OSGSERIAL_WRAPPER(antiSquishWrapper, AntiSquish, "osgManipulator::AntiSquish",
    "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform osgManipulator::AntiSquish",
    OSGSERIAL_VEC3D(Pivot, pivot),
    OSGSERIAL_VEC3D(Position, position));

OSGSERIAL_WRAPPER(draggerWrapper, Dragger, "osgManipulator::Dragger", OSGSERIAL_DRAGGER_LINKS,
    OSGSERIAL_BOOL(HandleEvents, handlesEvents),
    OSGSERIAL_BOOL(DraggerActive, active),
    OSGSERIAL_UINT(ActivationModKeyMask, activationModifierKeyMask),
    OSGSERIAL_INT(ActivationKeyEvent, activationKey),
    OSGSERIAL_USER(TransformUpdating, targets, dragTargets),
    OSGSERIAL_USER(DefaultGeometry, defaultGeometry, layouts::plain).always());

OSGSERIAL_WRAPPER(compositeWrapper, CompositeDragger, "osgManipulator::CompositeDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::CompositeDragger",
    OSGSERIAL_USER(Draggers, draggers, layouts::list));

OSGSERIAL_WRAPPER(rotateCylinderWrapper, RotateCylinderDragger, "osgManipulator::RotateCylinderDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::RotateCylinderDragger",
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_VEC4F(PickColor, pickColor));

OSGSERIAL_WRAPPER(rotateSphereWrapper, RotateSphereDragger, "osgManipulator::RotateSphereDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::RotateSphereDragger",
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_VEC4F(PickColor, pickColor));

OSGSERIAL_WRAPPER(translate1DWrapper, Translate1DDragger, "osgManipulator::Translate1DDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::Translate1DDragger",
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_VEC4F(PickColor, pickColor));

OSGSERIAL_WRAPPER(translate2DWrapper, Translate2DDragger, "osgManipulator::Translate2DDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::Translate2DDragger",
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_VEC4F(PickColor, pickColor));

OSGSERIAL_WRAPPER(scale1DWrapper, Scale1DDragger, "osgManipulator::Scale1DDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::Scale1DDragger",
    OSGSERIAL_DOUBLE(MinScale, minimumScale),
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_VEC4F(PickColor, pickColor),
    OSGSERIAL_USER(LeftHandleNode, leftHandle, layouts::plain),
    OSGSERIAL_USER(RightHandleNode, rightHandle, layouts::plain),
    OSGSERIAL_DOUBLE(LeftHandlePosition, leftHandlePosition),
    OSGSERIAL_DOUBLE(RightHandlePosition, rightHandlePosition));

OSGSERIAL_WRAPPER(scale2DWrapper, Scale2DDragger, "osgManipulator::Scale2DDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::Scale2DDragger",
    OSGSERIAL_VEC2D(MinScale, minimumScale),
    OSGSERIAL_VEC4F(Color, color),
    OSGSERIAL_VEC4F(PickColor, pickColor),
    OSGSERIAL_USER(TopLeftHandleNode, topLeftHandle, layouts::plain),
    OSGSERIAL_USER(BottomLeftHandleNode, bottomLeftHandle, layouts::plain),
    OSGSERIAL_USER(TopRightHandleNode, topRightHandle, layouts::plain),
    OSGSERIAL_USER(BottomRightHandleNode, bottomRightHandle, layouts::plain),
    OSGSERIAL_VEC2D(TopLeftHandlePosition, topLeftHandlePosition),
    OSGSERIAL_VEC2D(BottomLeftHandlePosition, bottomLeftHandlePosition),
    OSGSERIAL_VEC2D(TopRightHandlePosition, topRightHandlePosition),
    OSGSERIAL_VEC2D(BottomRightHandlePosition, bottomRightHandlePosition));

OSGSERIAL_WRAPPER(scaleAxisWrapper, ScaleAxisDragger, "osgManipulator::ScaleAxisDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::ScaleAxisDragger",
    OSGSERIAL_FLOAT(AxisLineWidth, axisLineWidth).notIn(fixedSizeDraggers),
    OSGSERIAL_FLOAT(BoxSize, boxSize).notIn(fixedSizeDraggers));

OSGSERIAL_WRAPPER(translateAxisWrapper, TranslateAxisDragger, "osgManipulator::TranslateAxisDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TranslateAxisDragger",
    OSGSERIAL_FLOAT(AxisLineWidth, axisLineWidth).notIn(fixedSizeDraggers),
    OSGSERIAL_FLOAT(PickCylinderRadius, pickCylinderRadius).notIn(fixedSizeDraggers),
    OSGSERIAL_FLOAT(ConeHeight, coneHeight).notIn(fixedSizeDraggers));

OSGSERIAL_WRAPPER(trackballWrapper, TrackballDragger, "osgManipulator::TrackballDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TrackballDragger",
    OSGSERIAL_FLOAT(AxisLineWidth, axisLineWidth).notIn(fixedSizeDraggers),
    OSGSERIAL_FLOAT(PickCylinderHeight, pickCylinderHeight).notIn(fixedSizeDraggers));

OSGSERIAL_WRAPPER(tabBoxWrapper, TabBoxDragger, "osgManipulator::TabBoxDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TabBoxDragger");

OSGSERIAL_WRAPPER(tabBoxTrackballWrapper, TabBoxTrackballDragger, "osgManipulator::TabBoxTrackballDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TabBoxTrackballDragger");

OSGSERIAL_WRAPPER(tabPlaneWrapper, TabPlaneDragger, "osgManipulator::TabPlaneDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TabPlaneDragger");

OSGSERIAL_WRAPPER(tabPlaneTrackballWrapper, TabPlaneTrackballDragger, "osgManipulator::TabPlaneTrackballDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TabPlaneTrackballDragger");

OSGSERIAL_WRAPPER(translatePlaneWrapper, TranslatePlaneDragger, "osgManipulator::TranslatePlaneDragger",
    OSGSERIAL_DRAGGER_LINKS " osgManipulator::TranslatePlaneDragger");

}  // namespace

void addManipulatorWrappers(Registry& registry) {
    registry.add({antiSquishWrapper, draggerWrapper, compositeWrapper, rotateCylinderWrapper, rotateSphereWrapper,
                  translate1DWrapper, translate2DWrapper, scale1DWrapper, scale2DWrapper, scaleAxisWrapper,
                  translateAxisWrapper, trackballWrapper, tabBoxWrapper, tabBoxTrackballWrapper, tabPlaneWrapper,
                  tabPlaneTrackballWrapper, translatePlaneWrapper});
}

}  // namespace osgserial
