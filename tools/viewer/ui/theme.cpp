#include "viewer/ui/theme.h"

#include <initializer_list>

namespace osgserial::viewer {

void applyTheme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {8, 0};
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.PopupRounding = style.GrabRounding = 4;
    style.WindowMinSize = {1, 1};
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(colors::text, {ImGuiCol_Text});
    paint(colors::faint, {ImGuiCol_TextDisabled});
    paint(colors::bar, {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(colors::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(colors::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                            ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
    paint(colors::selected, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(colors::link, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip, ImGuiCol_ModalWindowDimBg});
}

}  // namespace osgserial::viewer
