#include "viewer/ui/window.h"

#include <GLFW/glfw3.h>
#include <osgserial/core/error.h>

#include <algorithm>

#include "common/view_request.h"

namespace osgserial::viewer {
namespace {

[[noreturn]] void failToOpenWindow() {
    const char* description = nullptr;
    glfwGetError(&description);
    const std::string cause = description != nullptr ? description : "no reason given";
    glfwTerminate();
    cli::refuseWindow("cannot open a window (" + cause + ")");
}

}  // namespace

Window::Window(Vec2i size, const std::string& title) {
    if (glfwInit() == GLFW_FALSE) failToOpenWindow();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "osgserial");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "osgserial");
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        const GLFWvidmode& screen = *glfwGetVideoMode(monitor);
        size = {std::min(size.x, screen.width), std::min(size.y, screen.height)};
    }
    window_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (window_ == nullptr) failToOpenWindow();
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    listen();
}

Window::~Window() { glfwTerminate(); }

void Window::listen() {
    using enum InputEvent::Kind;
    static constexpr auto add = [](GLFWwindow* window, InputEvent event) {
        std::deque<InputEvent>& events = static_cast<Window*>(glfwGetWindowUserPointer(window))->events_;
        const bool isSuperseded = event.kind == Move || event.kind == Redraw;
        if (isSuperseded && !events.empty() && events.back().kind == event.kind) events.pop_back();
        event.time = now();
        events.push_back(std::move(event));
    };
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        add(window, {.kind = Move, .value = {x, y}});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        add(window, {.kind = Scroll, .value = {x, y}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        add(window, {Button, button, action == GLFW_PRESS, modifiers});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scanCode, int action, int modifiers) {
        // GLFW numbers keys by their place on an American keyboard, but Ctrl+Z means the key that says Z.
        const char* name =
            key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, scanCode) : nullptr;
        if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') key = GLFW_KEY_A + (name[0] - 'a');
        add(window, {Key, key, action != GLFW_RELEASE, modifiers});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        add(window, {Character, static_cast<int>(character)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        add(window, {.kind = Drop, .paths = {paths, paths + count}});
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { add(window, {}); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int /*width*/, int /*height*/) { add(window, {}); });
}

void Window::show() { glfwShowWindow(window_); }
void Window::hide() { glfwHideWindow(window_); }
void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }
bool Window::isClosed() const { return glfwWindowShouldClose(window_) != GLFW_FALSE; }
void Window::present() { glfwSwapBuffers(window_); }
void Window::wake() { glfwPostEmptyEvent(); }
double Window::now() { return glfwGetTime(); }

void Window::setTitle(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(window_, (title_ = title).c_str());
}

void Window::toggleFullScreen() {
    if (const std::optional<Vec4i> place = placeBeforeFullScreen_) {
        glfwSetWindowMonitor(window_, nullptr, place->x, place->y, place->z, place->w, GLFW_DONT_CARE);
        placeBeforeFullScreen_.reset();
        return;
    }
    Vec4i place{0, 0, size().x, size().y};
    glfwGetWindowPos(window_, &place.x, &place.y);
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    // Backwards, so that the primary monitor is taken if no other holds the middle of the window.
    while (count-- > 0) {
        const GLFWvidmode& screen = *glfwGetVideoMode(monitors[count]);
        Vec2i corner;
        glfwGetMonitorPos(monitors[count], &corner.x, &corner.y);
        const Vec2i middle{place.x + place.z / 2 - corner.x, place.y + place.w / 2 - corner.y};
        const bool holdsWindow = middle.x >= 0 && middle.x < screen.width && middle.y >= 0 && middle.y < screen.height;
        if (!holdsWindow && count > 0) continue;
        placeBeforeFullScreen_ = place;
        return glfwSetWindowMonitor(window_, monitors[count], 0, 0, screen.width, screen.height, GLFW_DONT_CARE);
    }
}

Vec2i Window::size() const {
    Vec2i size;
    glfwGetWindowSize(window_, &size.x, &size.y);
    return size;
}

Vec2i Window::pixelSize() const {
    Vec2i size;
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
}

float Window::textScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::max(1.0F, scale * static_cast<float>(size().x) / static_cast<float>(std::max(pixelSize().x, 1)));
}

void Window::waitForEvents(double seconds) {
    if (seconds > 0) return glfwWaitEventsTimeout(seconds);
    glfwPollEvents();
}

std::optional<InputEvent> Window::nextEvent() {
    if (events_.empty()) return std::nullopt;
    InputEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
}

}  // namespace osgserial::viewer
