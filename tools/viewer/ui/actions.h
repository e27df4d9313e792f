#pragma once

// What the user can ask for, as data. The menus, the keys and the help all come from it.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace osgserial::viewer {

struct Action {
    std::string_view label;
    std::string_view shortcut;  ///< As KeyNames spells it; empty for none.
    std::function<void()> run;
    std::function<bool()> isOn = {};         ///< For one that has a tick.
    std::function<bool()> isAvailable = {};  ///< Empty: always.
};

struct Menu {
    const char* title = "";
    std::vector<std::vector<Action>> sections;
};

/// Flips the value.
Action toggle(std::string_view label, std::string_view shortcut, bool& value);

/// Runs the first of its actions that is available, and returns whether there was one.
bool runShortcut(const std::vector<Menu>& menus, std::string_view shortcut);
void showMenus(const std::vector<Menu>& menus);
/// The shortcuts of all menus, and what the mouse does.
void showHelp(const std::vector<Menu>& menus);

}  // namespace osgserial::viewer
