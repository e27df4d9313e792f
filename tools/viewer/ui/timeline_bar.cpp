#include "viewer/ui/timeline_bar.h"

#include <algorithm>

#include "cli/table.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

void showPlayButton(Timeline& timeline) {
    const float size = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::InvisibleButton("play", {size, size})) timeline.isPaused = !timeline.isPaused;
    const auto at = [&](float x, float y) { return ImVec2(corner.x + size * x, corner.y + size * y); };
    const ImU32 color = ImGui::IsItemHovered() ? colors::link : colors::text;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (timeline.isPaused) return canvas.AddTriangleFilled(at(0.3F, 0.22F), at(0.8F, 0.5F), at(0.3F, 0.78F), color);
    for (const float left : {0.28F, 0.56F}) canvas.AddRectFilled(at(left, 0.24F), at(left + 0.16F, 0.76F), color);
}

void showTimeSlider(Timeline& timeline, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight(), knob = ems(0.4F);
    const float start = corner.x + knob, length = std::max(width - 2 * knob, 1.0F);
    ImGui::InvisibleButton("time", {length + 2 * knob, height});
    if (ImGui::IsItemActive()) {
        timeline.isPaused = true;
        timeline.goTo(std::clamp((ImGui::GetMousePos().x - start) / length, 0.0F, 1.0F) * timeline.length);
    }
    const float now = start + length * static_cast<float>(timeline.placeInLap() / timeline.length);
    const float middle = corner.y + height / 2;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddLine({start, middle}, {start + length, middle}, colors::hovered, ems(0.2F));
    canvas.AddLine({start, middle}, {now, middle}, colors::link, ems(0.2F));
    canvas.AddCircleFilled({now, middle}, knob, ImGui::IsItemHovered() ? colors::text : colors::link);
}

}  // namespace

float timelineBarHeight() { return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y; }

void showTimelineBar(Preview& preview) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    showPanel("timeline", timelineBarHeight(), [&] {
        showPlayButton(preview.timeline);
        ImGui::SameLine();
        showTimeSlider(preview.timeline, ImGui::GetContentRegionAvail().x - ems(4.5F));
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        showText(cli::decimal(preview.timeline.time, 2) + " s", colors::faint);
    });
}

}  // namespace osgserial::viewer
