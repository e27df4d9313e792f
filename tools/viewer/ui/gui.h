#pragma once

#include <functional>

#include "viewer/ui/fonts.h"
#include "viewer/ui/window.h"

namespace osgserial::viewer {

/// Joins Dear ImGui to the window and to OpenGL. Debian's package of it has no compiled back ends.
class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// One event for each layOut(), or a press and its release would cancel out.
    void feed(const InputEvent& event);
    /// Runs the widgets, which is cheap. Nothing is drawn.
    void layOut(double time, const std::function<void()>& widgets);
    /// Draws the latest layout over what the framebuffer holds, and leaves OpenGL's state as it was.
    void draw() const;

private:
    void loadFonts();

    const Window& window_;
    FontChoice fonts_;
    unsigned fontTexture_ = 0;
    double time_ = 0;
};

}  // namespace osgserial::viewer
