#pragma once

// Input events and what responds to them. A key is its character code, or an X11 keysym if it has no character.

#include <osgserial/scene/node.h>
#include <osgserial/scene/node_visitor_settings.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::ga {

/// One input event, and the state of the pointer and keyboard when it happened.
struct GuiEventAdapter : Object {
    enum class EventType {
        NoEvent = 0,
        Push = 0x1,
        Release = 0x2,
        DoubleClick = 0x4,
        Drag = 0x8,
        Move = 0x10,
        KeyDown = 0x20,
        KeyUp = 0x40,
        Frame = 0x80,
        Resize = 0x100,
        Scroll = 0x200,
        PenPressure = 0x400,
        PenOrientation = 0x800,
        PenProximityEnter = 0x1000,
        PenProximityLeave = 0x2000,
        CloseWindow = 0x4000,
        QuitApplication = 0x8000,
        User = 0x10000,
    };
    enum class YOrientation { IncreasingUpwards = 0, IncreasingDownwards = 1 };
    enum class ScrollingMotion { Still = 0, Left = 1, Right = 2, Up = 3, Down = 4, BothAxes = 5 };

    double time = 0;  ///< Seconds.
    EventType eventType = EventType::NoEvent;
    std::int32_t key = 0;
    std::int32_t unmodifiedKey = 0;  ///< The key as it would be with no modifier held.
    std::int32_t modifierKeyMask = 0;
    YOrientation mouseYOrientation = YOrientation::IncreasingDownwards;

    // The range of the pointer's coordinates, and its position within that range.
    float xMinimum = -1;
    float xMaximum = 1;
    float yMinimum = -1;
    float yMaximum = 1;
    float x = 0;
    float y = 0;

    std::int32_t button = 0;      ///< The one that changed.
    std::int32_t buttonMask = 0;  ///< All that are held.
    ScrollingMotion scrollingMotion = ScrollingMotion::Still;
    float scrollingDeltaX = 0;
    float scrollingDeltaY = 0;
};

/// Stands for the points of a multi-touch event, which files do not hold.
struct TouchData : Object {};

/// The traversal that delivers events to a scene.
struct EventVisitorSettings : NodeVisitorSettings {
    EventVisitorSettings() {
        traversalMode = TraversalMode::ActiveChildren;
        visitorType = VisitorType::Event;
    }
};

/// A callback that responds to input. Files have no place for the `nestedCallback` of any handler.
struct GuiEventHandler : NodeCallback {};

// Ways of steering a camera. A file names the kind and holds none of its state.
struct AnimationPathManipulator : GuiEventHandler {};
struct DriveManipulator : GuiEventHandler {};
struct FlightManipulator : GuiEventHandler {};
struct TerrainManipulator : GuiEventHandler {};
struct TrackballManipulator : GuiEventHandler {};
struct MultiTouchTrackballManipulator : TrackballManipulator {};
struct UfoManipulator : GuiEventHandler {};

/// Lets a key press choose among camera manipulators.
struct KeySwitchMatrixManipulator : GuiEventHandler {
    struct Binding {
        std::int32_t key = 0;
        std::string name;
        Ref<GuiEventHandler> manipulator;
        bool operator==(const Binding&) const = default;
    };
    struct KeyMap {
        std::int32_t active = -1;  ///< An index into `bindings`, or -1.
        std::vector<Binding> bindings;
        bool operator==(const KeyMap&) const = default;
    };

    KeyMap keyMap;
};

/// Lets key presses change how a scene is drawn.
struct StateSetManipulator : GuiEventHandler {
    std::int32_t toggleBackfaceCullingKey = 'b';
    std::int32_t toggleLightingKey = 'l';
    std::int32_t toggleTexturingKey = 't';
    std::int32_t cyclePolygonModeKey = 'w';
};

/// A part of the scene that can take the input focus.
struct Widget : Group {
    enum class FocusBehaviour { ClickToFocus = 0, FollowsPointer = 1, NotEventDriven = 2 };

    FocusBehaviour focusBehaviour = FocusBehaviour::FollowsPointer;
    bool hasEventFocus = false;
    BoundingBoxf extents;
};

}  // namespace osgserial::ga
#pragma GCC visibility pop
