#pragma once

#include <imgui.h>

namespace osgserial::viewer {

namespace colors {

constexpr ImU32 bar = IM_COL32(22, 24, 29, 255);
constexpr ImU32 panel = IM_COL32(30, 33, 40, 255);
constexpr ImU32 raised = IM_COL32(43, 47, 57, 255);
constexpr ImU32 hovered = IM_COL32(56, 62, 75, 255);
constexpr ImU32 selected = IM_COL32(44, 78, 122, 255);
constexpr ImU32 text = IM_COL32(226, 229, 235, 255);
constexpr ImU32 faint = IM_COL32(140, 148, 163, 255);
constexpr ImU32 off = IM_COL32(92, 99, 113, 255);
constexpr ImU32 link = IM_COL32(116, 178, 255, 255);
constexpr ImU32 highlight = IM_COL32(255, 184, 64, 255);
constexpr ImU32 failure = IM_COL32(255, 118, 108, 255);
constexpr ImU32 green = IM_COL32(122, 204, 132, 255);
constexpr ImU32 violet = IM_COL32(190, 146, 245, 255);
constexpr ImU32 shade = IM_COL32(16, 18, 22, 200);
constexpr ImU32 veil = IM_COL32(0, 0, 0, 130);

}  // namespace colors

void applyTheme(float scale);

}  // namespace osgserial::viewer
