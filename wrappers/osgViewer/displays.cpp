// osgViewer: display arrangements and keystone correction.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/viewer.h>

#include "namespaces.h"

namespace osgserial {
namespace {

using namespace viewer;

OSGSERIAL_WRAPPER(keystoneWrapper, Keystone, "osgViewer::Keystone", "osg::Object osgViewer::Keystone",
    OSGSERIAL_BOOL(KeystoneEditingEnabled, editingEnabled),
    OSGSERIAL_VEC4F(GridColor, gridColor),
    OSGSERIAL_VEC2D(BottomLeft, bottomLeft),
    OSGSERIAL_VEC2D(BottomRight, bottomRight),
    OSGSERIAL_VEC2D(TopLeft, topLeft),
    OSGSERIAL_VEC2D(TopRight, topRight));

OSGSERIAL_WRAPPER(viewConfigWrapper, ViewConfig, "osgViewer::ViewConfig", "osg::Object osgViewer::ViewConfig");

OSGSERIAL_WRAPPER(acrossAllScreensWrapper, AcrossAllScreens, "osgViewer::AcrossAllScreens",
    "osg::Object osgViewer::AcrossAllScreens");

OSGSERIAL_WRAPPER(singleScreenWrapper, SingleScreen, "osgViewer::SingleScreen",
    "osg::Object osgViewer::ViewConfig osgViewer::SingleScreen",
    OSGSERIAL_UINT(ScreenNum, screen));

OSGSERIAL_WRAPPER(singleWindowWrapper, SingleWindow, "osgViewer::SingleWindow",
    "osg::Object osgViewer::ViewConfig osgViewer::SingleWindow",
    OSGSERIAL_INT(X, x),
    OSGSERIAL_INT(Y, y),
    OSGSERIAL_INT(Width, width),
    OSGSERIAL_INT(Height, height),
    OSGSERIAL_UINT(ScreenNum, screen),
    OSGSERIAL_BOOL(WindowDecoration, windowDecoration),
    OSGSERIAL_BOOL(OverrideRedirect, overrideRedirect));

OSGSERIAL_WRAPPER(sphericalDisplayWrapper, SphericalDisplay, "osgViewer::SphericalDisplay",
    "osg::Object osgViewer::ViewConfig osgViewer::SphericalDisplay",
    OSGSERIAL_DOUBLE(Radius, radius),
    OSGSERIAL_DOUBLE(Collar, collar),
    OSGSERIAL_UINT(ScreenNum, screen),
    OSGSERIAL_IMAGE(IntensityMap, intensityMap),
    OSGSERIAL_MATRIX(ProjectionMatrix, projectionMatrix));

OSGSERIAL_WRAPPER(panoramicDisplayWrapper, PanoramicSphericalDisplay, "osgViewer::PanoramicSphericalDisplay",
    "osg::Object osgViewer::ViewConfig osgViewer::PanoramicSphericalDisplay",
    OSGSERIAL_DOUBLE(Radius, radius),
    OSGSERIAL_DOUBLE(Collar, collar),
    OSGSERIAL_UINT(ScreenNum, screen),
    OSGSERIAL_IMAGE(IntensityMap, intensityMap),
    OSGSERIAL_MATRIX(ProjectionMatrix, projectionMatrix));

OSGSERIAL_WRAPPER(wowVxDisplayWrapper, WowVxDisplay, "osgViewer::WoWVxDisplay",
    "osg::Object osgViewer::ViewConfig osgViewer::WoWVxDisplay",
    OSGSERIAL_UINT(ScreenNum, screen),
    OSGSERIAL_FLOAT(DisparityZD, disparityZd),
    OSGSERIAL_FLOAT(DisparityVZ, disparityVz),
    OSGSERIAL_FLOAT(DisparityM, disparityM),
    OSGSERIAL_FLOAT(DisparityC, disparityC));

}  // namespace

void addViewerWrappers(Registry& registry) {
    registry.add({keystoneWrapper, viewConfigWrapper, acrossAllScreensWrapper, singleScreenWrapper, singleWindowWrapper,
                  sphericalDisplayWrapper, panoramicDisplayWrapper, wowVxDisplayWrapper});
}

}  // namespace osgserial
