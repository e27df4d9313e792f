#include "viewer/ui/key_names.h"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace osgserial::viewer {
namespace {

constexpr std::pair<int, std::string_view> namedKeys[] = {
    {GLFW_KEY_SPACE, "Space"},
    {GLFW_KEY_ESCAPE, "Esc"},
    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_DOWN, "Down"},
    {GLFW_KEY_LEFT, "Left"},
    {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_ENTER, "Enter"},
    {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_HOME, "Home"},
    {GLFW_KEY_END, "End"},
    {GLFW_KEY_PAGE_UP, "PageUp"},
    {GLFW_KEY_PAGE_DOWN, "PageDown"},
    {GLFW_KEY_BACKSPACE, "Backspace"},
    {GLFW_KEY_DELETE, "Delete"},
    {GLFW_KEY_LEFT_SHIFT, "Shift"},
    {GLFW_KEY_RIGHT_SHIFT, "Shift"},
};

std::string nameOfPress(const InputEvent& event) {
    const auto isBetween = [&](int first, int last) { return event.code >= first && event.code <= last; };
    if (event.kind == InputEvent::Kind::Character)
        return isBetween('!', '~') ? std::string{static_cast<char>(event.code)} : "";
    if (event.kind != InputEvent::Kind::Key) return {};
    if ((event.modifiers & GLFW_MOD_CONTROL) != 0 && (isBetween('A', 'Z') || isBetween('0', '9')))
        return std::string("Ctrl+") + static_cast<char>(event.code);
    if (isBetween(GLFW_KEY_F1, GLFW_KEY_F12)) return 'F' + std::to_string(event.code - GLFW_KEY_F1 + 1);
    const auto* named = std::ranges::find(namedKeys, event.code, &std::pair<int, std::string_view>::first);
    return named != std::end(namedKeys) ? std::string(named->second) : "";
}

}  // namespace

std::optional<KeyEvent> KeyNames::read(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::Key && !event.isDown) {
        const auto held = heldKeys_.extract(event.code);
        return held ? std::optional(KeyEvent{held.mapped(), false}) : std::nullopt;
    }
    if (event.kind == InputEvent::Kind::Key) latestKey_ = event.code;
    const std::string name = nameOfPress(event);
    if (name.empty()) return std::nullopt;
    heldKeys_.try_emplace(latestKey_, name);
    return KeyEvent{name, true};
}

}  // namespace osgserial::viewer
