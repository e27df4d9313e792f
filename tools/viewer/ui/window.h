#pragma once

#include <osgserial/core/math.h>

#include <deque>
#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace osgserial::viewer {

struct InputEvent {
    enum class Kind { Move, Scroll, Button, Key, Character, Drop, Redraw };

    Kind kind = Kind::Redraw;
    int code = 0;  ///< GLFW's number for the button or key, or the character's code point.
    bool isDown = false;
    int modifiers = 0;
    Vec2d value = {};  ///< The pointer's place, or how far the wheel has turned.
    std::vector<std::string> paths = {};
    double time = 0;
};

/// A window with a current OpenGL compatibility context. It starts hidden.
class Window {
public:
    /// Throws Error if there is no display, or no OpenGL on it.
    Window(Vec2i size, const std::string& title);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void show();
    void hide();
    void close();
    bool isClosed() const;
    void setTitle(const std::string& title);
    void toggleFullScreen();
    bool isFullScreen() const { return placeBeforeFullScreen_.has_value(); }

    /// In the units of the pointer.
    Vec2i size() const;
    Vec2i pixelSize() const;
    /// How much larger than usual text should be, in the units of the pointer.
    float textScale() const;

    /// Returns when there is input, when wake() is called, or after that long.
    void waitForEvents(double seconds);
    /// From any thread.
    static void wake();
    static double now();
    /// In the order in which they came, so that none is lost while a slow frame is drawn.
    std::optional<InputEvent> nextEvent();

    void present();

private:
    void listen();

    GLFWwindow* window_ = nullptr;
    std::deque<InputEvent> events_;
    std::string title_;
    std::optional<Vec4i> placeBeforeFullScreen_;
};

}  // namespace osgserial::viewer
