// The Map menu, and the positions that the window shows.

#include "common/table.h"
#include "viewer/model/picked_file.h"
#include "viewer/ui/widgets.h"
#include "viewer/viewer.h"

namespace osgserial::viewer {

Menu Viewer::mapMenu() {
    using enum MeasuringTool::Mode;
    MeasuringTool& tool = preview_.measuring;
    const auto measure = [&](std::string_view label, std::string_view shortcut, MeasuringTool::Mode mode) {
        const auto flip = [this, &tool, mode] {
            if (tool.mode == mode) return void(tool = {});
            tool.mode = mode;
            log_.note("Click on points; Backspace takes one back, Esc ends");
        };
        return Action{label, shortcut, flip, [&tool, mode] { return tool.mode == mode; }};
    };
    const auto hasPoints = [&tool] { return !tool.points.empty(); };
    const auto copyMeasurement = [this] {
        ImGui::SetClipboardText(toText(preview_.measurement()).c_str());
        log_.note("Copied the measurement");
    };
    const auto hasNorth = [this] { return preview_.map().northIn(preview_.navigator.view()).has_value(); };
    return {"Map",
            {{measure("Measure distance and height", "d", Distance),
              measure("Measure area", "D", Area),
              {"Undo the last point", "Backspace", [&tool] { tool.points.pop_back(); }, {}, hasPoints},
              {"Clear the points", "Delete", [&tool] { tool.points.clear(); }, {}, hasPoints}},
             {{"Copy the position", "y", [this] { copyPosition(); }},
              {"Copy the measurement", "Y", copyMeasurement, {}, hasPoints}},
             {{"Face north", "N", [this] { preview_.faceNorth(); }, {}, hasNorth},
              toggle("Scale bar", "k", preview_.showsScaleBar)}}};
}

Figures Viewer::describePoint(const Vec3d& point, const std::string& file) const {
    Figures figures = preview_.map().coordinatesOf(point);
    std::ranges::copy(preview_.map().description(), std::back_inserter(figures));
    if (preview_.map().georeference()) {
        figures.emplace_back(
            "In the scene", cli::decimal(point.x, 3) + ',' + cli::decimal(point.y, 3) + ',' + cli::decimal(point.z, 3));
    }
    figures.emplace_back("File", file);
    return figures;
}

// In the menu the pointer is on no point, so the one that was clicked on is meant.
void Viewer::copyPosition() {
    const std::optional<Vec2d>& pixel = viewport_.pointedPixel();
    const std::optional<Pick> pick = pixel ? preview_.pick(*pixel) : std::nullopt;
    const Place* place = pick ? tree_.find(pick->path) : nullptr;
    const PickedPoint* clicked = preview_.picked();
    if (place == nullptr && clicked == nullptr) return log_.note("Point at the scene, or click on it first");
    const Figures figures = place != nullptr ? describePoint(pick->point, nameOfPickedFile(*pick, *place->file))
                                             : describePoint(clicked->point, clicked->file);
    ImGui::SetClipboardText(toText(figures).c_str());
    log_.note(place != nullptr ? "Copied the position under the pointer" : "Copied the position that was clicked on");
}

void Viewer::showPickedPoint() const {
    const PickedPoint* picked = preview_.picked();
    if (picked == nullptr || !ImGui::BeginTable("picked", 2)) return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, ems(6));
    for (const auto& [name, value] : describePoint(picked->point, picked->file)) {
        ImGui::TableNextColumn();
        showText(name, colors::faint);
        ImGui::TableNextColumn();
        showWrapped(value);
    }
    ImGui::EndTable();
    ImGui::Separator();
}

// It covers the end of a long message.
void Viewer::showPointerPosition() const {
    const SurfaceProbe& probe = viewport_.probe();
    if (!probe.pointed()) return;
    const std::string text = abbreviated(preview_.map().coordinatesOf(*probe.pointed()));
    const ImVec2 end = ImGui::GetIO().DisplaySize;
    const ImVec2 start(end.x - ImGui::CalcTextSize(text.c_str()).x - ems(0.7F), ImGui::GetWindowPos().y);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({start.x - ems(1.5F), start.y}, end, colors::bar);
    canvas.AddText({start.x, start.y + ImGui::GetStyle().FramePadding.y},
                   probe.isWaiting() ? colors::off : colors::text, text.c_str());
}

}  // namespace osgserial::viewer
