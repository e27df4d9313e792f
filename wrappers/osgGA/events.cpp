// osgGA: input events, their handlers, and the widget that takes the focus.

#include <osgserial/core/registry.h>
#include <osgserial/scene/ga.h>
#include <osgserial/wrappers/layouts.h>

#include "namespaces.h"
#include "osgGA/focus.h"

namespace osgserial {
namespace {

using namespace ga;
using EventType = GuiEventAdapter::EventType;
using YOrientation = GuiEventAdapter::YOrientation;
using ScrollingMotion = GuiEventAdapter::ScrollingMotion;

constexpr auto eventTypes = names<EventType>({
    {"NONE", EventType::NoEvent},
    {"PUSH", EventType::Push},
    {"RELEASE", EventType::Release},
    {"DOUBLECLICK", EventType::DoubleClick},
    {"DRAG", EventType::Drag},
    {"MOVE", EventType::Move},
    {"KEYDOWN", EventType::KeyDown},
    {"KEYUP", EventType::KeyUp},
    {"FRAME", EventType::Frame},
    {"RESIZE", EventType::Resize},
    {"SCROLL", EventType::Scroll},
    {"PEN_PRESSURE", EventType::PenPressure},
    {"PEN_ORIENTATION", EventType::PenOrientation},
    {"PEN_PROXIMITY_ENTER", EventType::PenProximityEnter},
    {"PEN_PROXIMITY_LEAVE", EventType::PenProximityLeave},
    {"CLOSE_WINDOW", EventType::CloseWindow},
    {"QUIT_APPLICATION", EventType::QuitApplication},
    {"USER", EventType::User},
});

constexpr auto yOrientations = names<YOrientation>({
    {"Y_INCREASING_UPWARDS", YOrientation::IncreasingUpwards},
    {"Y_INCREASING_DOWNWARDS", YOrientation::IncreasingDownwards},
});

constexpr auto scrollingMotions = names<ScrollingMotion>({
    {"SCROLL_NONE", ScrollingMotion::Still},
    {"SCROLL_LEFT", ScrollingMotion::Left},
    {"SCROLL_RIGHT", ScrollingMotion::Right},
    {"SCROLL_UP", ScrollingMotion::Up},
    {"SCROLL_DOWN", ScrollingMotion::Down},
    {"SCROLL_2D", ScrollingMotion::BothAxes},
});

constexpr auto keyBindings = [](auto& io, auto& keyMap) {
    io.items(keyMap.active);
    io.list(keyMap.bindings, [&](auto& binding) { io.line(binding.key, word(binding.name), binding.manipulator); });
};

OSGSERIAL_WRAPPER(eventWrapper, GuiEventAdapter, "osgGA::GUIEventAdapter", "osg::Object osgGA::GUIEventAdapter",
    OSGSERIAL_DOUBLE(Time, time),
    OSGSERIAL_ENUM(EventType, eventType, eventTypes),
    OSGSERIAL_INT(Key, key),
    OSGSERIAL_INT(UnmodifiedKey, unmodifiedKey),
    OSGSERIAL_INT(ModKeyMask, modifierKeyMask),
    OSGSERIAL_ENUM(MouseYOrientation, mouseYOrientation, yOrientations),
    OSGSERIAL_FLOAT(Xmin, xMinimum),
    OSGSERIAL_FLOAT(Xmax, xMaximum),
    OSGSERIAL_FLOAT(Ymin, yMinimum),
    OSGSERIAL_FLOAT(Ymax, yMaximum),
    OSGSERIAL_FLOAT(X, x),
    OSGSERIAL_FLOAT(Y, y),
    OSGSERIAL_INT(Button, button),
    OSGSERIAL_INT(ButtonMask, buttonMask),
    OSGSERIAL_ENUM(ScrollingMotion, scrollingMotion, scrollingMotions),
    OSGSERIAL_FLOAT(ScrollingDeltaX, scrollingDeltaX),
    OSGSERIAL_FLOAT(ScrollingDeltaY, scrollingDeltaY));

OSGSERIAL_WRAPPER(touchDataWrapper, TouchData, "osgGA::GUIEventAdapter::TouchData",
    "osg::Object osgGA::GUIEventAdapter::TouchData");

OSGSERIAL_WRAPPER(eventVisitorWrapper, EventVisitorSettings, "osgGA::EventVisitor",
    "osg::Object osg::NodeVisitor osgGA::EventVisitor");

OSGSERIAL_WRAPPER(handlerWrapper, GuiEventHandler, "osgGA::GUIEventHandler",
    "osg::Object osg::Callback(never) osgGA::GUIEventHandler");

OSGSERIAL_WRAPPER(animationPathManipulatorWrapper, AnimationPathManipulator, "osgGA::AnimationPathManipulator",
    "osg::Object osg::Callback(never) osgGA::AnimationPathManipulator");

OSGSERIAL_WRAPPER(driveWrapper, DriveManipulator, "osgGA::DriveManipulator",
    "osg::Object osg::Callback(never) osgGA::DriveManipulator");

OSGSERIAL_WRAPPER(flightWrapper, FlightManipulator, "osgGA::FlightManipulator",
    "osg::Object osg::Callback(never) osgGA::FlightManipulator");

OSGSERIAL_WRAPPER(terrainManipulatorWrapper, TerrainManipulator, "osgGA::TerrainManipulator",
    "osg::Object osg::Callback(never) osgGA::TerrainManipulator");

OSGSERIAL_WRAPPER(trackballWrapper, TrackballManipulator, "osgGA::TrackballManipulator",
    "osg::Object osg::Callback(never) osgGA::TrackballManipulator");

OSGSERIAL_WRAPPER(multiTouchTrackballWrapper, MultiTouchTrackballManipulator, "osgGA::MultiTouchTrackballManipulator",
    "osg::Object osg::Callback(never) osgGA::MultiTouchTrackballManipulator");

OSGSERIAL_WRAPPER(ufoWrapper, UfoManipulator, "osgGA::UFOManipulator",
    "osg::Object osg::Callback(never) osgGA::UFOManipulator");

OSGSERIAL_WRAPPER(keySwitchWrapper, KeySwitchMatrixManipulator, "osgGA::KeySwitchMatrixManipulator",
    "osg::Object osg::Callback(never) osgGA::KeySwitchMatrixManipulator",
    OSGSERIAL_USER(KeyManipMap, keyMap, keyBindings));

OSGSERIAL_WRAPPER(stateSetManipulatorWrapper, StateSetManipulator, "osgGA::StateSetManipulator",
    "osg::Object osg::Callback(never) osgGA::StateSetManipulator",
    OSGSERIAL_INT(KeyEventToggleBackfaceCulling, toggleBackfaceCullingKey),
    OSGSERIAL_INT(KeyEventToggleLighting, toggleLightingKey),
    OSGSERIAL_INT(KeyEventToggleTexturing, toggleTexturingKey),
    OSGSERIAL_INT(KeyEventCyclePolygonMode, cyclePolygonModeKey));

OSGSERIAL_WRAPPER(widgetWrapper, Widget, "osgGA::Widget", "osg::Object osg::Node osg::Group osgGA::Widget",
    OSGSERIAL_ENUM(FocusBehaviour, focusBehaviour, focusBehaviours),
    OSGSERIAL_BOOL(HasEventFocus, hasEventFocus),
    OSGSERIAL_BOXF(Extents, extents));

}  // namespace

void addGaWrappers(Registry& registry) {
    registry.add({eventWrapper, touchDataWrapper, eventVisitorWrapper, handlerWrapper, animationPathManipulatorWrapper,
                  driveWrapper, flightWrapper, terrainManipulatorWrapper, trackballWrapper, multiTouchTrackballWrapper,
                  ufoWrapper, keySwitchWrapper, stateSetManipulatorWrapper, widgetWrapper});
}

}  // namespace osgserial
