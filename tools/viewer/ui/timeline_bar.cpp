#include "viewer/ui/timeline_bar.h"

#include <osgserial/core/text.h>

#include <algorithm>

#include "common/table.h"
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

void showClipRows(Preview& preview, const NameEncoding& names) {
    const std::vector<ClipSummary> clips = preview.clips();  // A click replaces the list.
    const auto showClip = [&](std::size_t number) {
        ListRow row(number, preview.isPlaying(clips[number].name));
        row.text(ems(0.5F), row.width() - ems(4.5F), printable(names.shown(clips[number].name)), colors::text);
        row.text(row.width() - ems(4), row.width(), cli::duration(clips[number].seconds), colors::faint);
        if (!row.isClicked()) return;
        preview.chooseClip(clips[number].name, ImGui::GetIO().KeyCtrl);
        if (!ImGui::GetIO().KeyCtrl) ImGui::CloseCurrentPopup();
    };
    const auto rows = static_cast<float>(std::min<std::size_t>(clips.size(), 14));
    showList("clips", clips.size(), showClip, SIZE_MAX, rows * ListRow::height());
    showText("Ctrl+click blends several.", colors::faint);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

void showClipList(Preview& preview, const NameEncoding& names) {
    const ImVec2 start = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextItemWidth(width);
    ImGui::SetNextWindowSizeConstraints({ems(18), 0}, {ems(18), ems(30)});
    if (ImGui::BeginCombo("##clips", nullptr)) {
        showClipRows(preview, names);
        ImGui::EndCombo();
    }
    std::vector<std::string> playing;
    for (const ClipSummary& clip : preview.clips()) {
        if (preview.isPlaying(clip.name)) playing.push_back(names.shown(clip.name));
    }
    // Not as the box's own label, in which ## means something.
    ImGui::SetCursorScreenPos({start.x + padding.x, start.y + padding.y});
    ImGui::PushClipRect(start, {start.x + width - ImGui::GetFrameHeight(), start.y + ImGui::GetFrameHeight()}, true);
    showText(playing.empty() ? "No clip" : printable(join(playing, " + ")));
    ImGui::PopClipRect();
}

}  // namespace

float timelineBarHeight() { return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y; }

void showTimelineBar(Preview& preview, const NameEncoding& names) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    showPanel("timeline", timelineBarHeight(), [&] {
        showPlayButton(preview.timeline);
        ImGui::SameLine();
        const float clipsWidth = preview.clips().empty() ? 0 : ems(11);
        showTimeSlider(preview.timeline, ImGui::GetContentRegionAvail().x - ems(4.5F) - clipsWidth);
        ImGui::SameLine();
        const float clipsStart = ImGui::GetCursorPosX() + ems(4.5F);
        ImGui::AlignTextToFramePadding();
        showText(cli::decimal(preview.timeline.time, 2) + " s", colors::faint);
        if (preview.clips().empty()) return;
        ImGui::SameLine(clipsStart);
        showClipList(preview, names);
    });
}

}  // namespace osgserial::viewer
