#include "viewer/ui/actions.h"

#include <algorithm>
#include <span>

#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

constexpr std::pair<std::string_view, std::string_view> mouseUses[] = {
    {"Drag", "Orbit, or look around"},
    {"Middle drag", "Pan; also Shift+drag"},
    {"Right drag", "Zoom"},
    {"Wheel", "Zoom, or change speed"},
    {"Click", "Select, or measure"},
    {"Double click", "Frame what is there"},
    {"Drop files", "Add them to the scene"},
};

constexpr std::pair<std::string_view, std::string_view> steeringUses[] = {
    {"W A S D", "Move; also the arrows"},
    {"Q E", "Sink and rise"},
    {"Shift", "Hurry"},
};

bool canRun(const Action& action) { return !action.isAvailable || action.isAvailable(); }

void showHelpSection(const char* title, const std::function<void()>& showRows) {
    showHeading(title);
    if (!ImGui::BeginTable(title, 2, ImGuiTableFlags_SizingFixedFit)) return;
    showRows();
    ImGui::EndTable();
    ImGui::Spacing();
}

void showShortcutsOf(const Menu& menu) {
    showHelpSection(menu.title, [&] {
        for (const std::vector<Action>& section : menu.sections) {
            for (const Action& action : section) {
                if (!action.shortcut.empty()) showPair(action.shortcut, action.label, colors::link);
            }
        }
    });
}

}  // namespace

Action toggle(std::string_view label, std::string_view shortcut, bool& value) {
    return {label, shortcut, [&value] { value = !value; }, [&value] { return value; }};
}

bool runShortcut(const std::vector<Menu>& menus, std::string_view shortcut) {
    for (const Menu& menu : menus) {
        for (const std::vector<Action>& section : menu.sections) {
            const auto action = std::ranges::find_if(
                section, [&](const Action& each) { return each.shortcut == shortcut && canRun(each); });
            if (action == section.end()) continue;
            action->run();
            return true;
        }
    }
    return false;
}

void showMenus(const std::vector<Menu>& menus) {
    for (const Menu& menu : menus) {
        if (!ImGui::BeginMenu(menu.title)) continue;
        if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
        for (const std::vector<Action>& section : menu.sections) {
            if (&section != &menu.sections.front()) ImGui::Separator();
            for (const Action& action : section) {
                const bool isOn = action.isOn && action.isOn();
                if (ImGui::MenuItem(std::string(action.label).c_str(), std::string(action.shortcut).c_str(), isOn,
                                    canRun(action)))
                    action.run();
            }
        }
        ImGui::EndMenu();
    }
}

void showHelp(const std::vector<Menu>& menus) {
    if (!ImGui::BeginTable("help", 4)) return;
    ImGui::TableNextColumn();
    showHelpSection("Mouse", [] {
        for (const auto& [use, effect] : mouseUses) showPair(use, effect, colors::link);
    });
    showHelpSection("Flying and walking", [] {
        for (const auto& [use, effect] : steeringUses) showPair(use, effect, colors::link);
    });
    for (std::size_t i = 0; i < menus.size(); ++i) {
        if (i % 2 == 1) ImGui::TableNextColumn();
        showShortcutsOf(menus[i]);
    }
    ImGui::EndTable();
}

}  // namespace osgserial::viewer
