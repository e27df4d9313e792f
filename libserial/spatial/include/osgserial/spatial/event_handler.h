#pragma once

// How a plugin takes part in the window of `osgserial view`. Every call comes from the window's thread.

#include <osgserial/core/registry.h>
#include <osgserial/scene/node.h>
#include <osgserial/spatial/view.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct KeyEvent {
    /// The character, such as `k` or `K`, or a name: `Ctrl+K`, `Space`, `Up`, `F1`. A release has that of its press.
    std::string name;
    bool isDown = true;  ///< A key that is held goes down again and again.
};

struct MouseEvent {
    enum class Kind { Move, Press, Release, Wheel };
    enum class Button { None, Left, Right, Middle };

    Kind kind = Kind::Move;
    Vec2d pixel = {};  ///< From the upper left corner of the picture.
    Button button = Button::None;
    double notches = 0;  ///< Of the wheel, away from the user.
};

/// What a handler may ask of the viewer, while it is being called.
class ViewerControls {
public:
    virtual View view() const = 0;
    /// One that is not valid is ignored.
    virtual void setView(const View& view) = 0;
    /// Of the animation, in seconds.
    virtual double time() const = 0;
    virtual void setTime(double seconds) = 0;

    /// The root of each open file.
    virtual std::vector<Ref<const Node>> scenes() const = 0;
    /// From a root down to the node that shows there; empty if none does. It ends where a page in another file begins.
    virtual std::vector<Ref<const Node>> pathAt(const Vec2d& pixel) = 0;
    /// In all its instances, as the eye in the graph does.
    virtual void setHidden(const Ref<const Node>& node, bool isHidden) = 0;

    /// In the status bar.
    virtual void say(std::string_view text) = 0;
    /// The viewer draws only when something has changed. This asks for one frame more.
    virtual void requestFrame() = 0;

protected:
    ~ViewerControls() = default;
};

/// A handler that throws is reported, and not called again.
class EventHandler {
public:
    virtual ~EventHandler() = default;

    /// Returning true keeps the event from later handlers, and from the viewer itself.
    virtual bool onKey(const KeyEvent& /*event*/, ViewerControls& /*viewer*/) { return false; }
    virtual bool onMouse(const MouseEvent& /*event*/, ViewerControls& /*viewer*/) { return false; }
    /// With the picture's size in pixels, before the first frame too.
    virtual void onResize(const Vec2i& /*size*/, ViewerControls& /*viewer*/) {}
    /// Before each frame. The seconds are the clock's since the one before, whether or not the animation is paused.
    virtual void onFrame(double /*seconds*/, ViewerControls& /*viewer*/) {}
};

/// What a plugin adds to the Registry. Each window asks it for one handler.
class EventHandlerFactory : public Service {
public:
    virtual std::unique_ptr<EventHandler> makeHandler() const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
