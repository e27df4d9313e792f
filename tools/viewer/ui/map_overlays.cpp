#include "viewer/ui/map_overlays.h"

#include <algorithm>
#include <cmath>

#include "viewer/ui/widgets.h"

namespace osgserial::viewer {

float longestScaleBar(const PictureArea& area) { return std::min(ems(10), area.size.x / 3); }

void drawScaleBar(const PictureArea& area, float length, const std::string& label) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float width = std::max(length, ImGui::CalcTextSize(label.c_str()).x);
    const ImVec2 middle(area.corner.x + area.size.x - ems(8.2F) - width / 2, area.corner.y + area.size.y - ems(1.4F));
    canvas.AddRectFilled({middle.x - width / 2 - ems(0.6F), middle.y - ems(1.7F)},
                         {middle.x + width / 2 + ems(0.6F), middle.y + ems(0.6F)}, colors::shade, ems(0.4F));
    const float left = middle.x - length / 2, right = middle.x + length / 2, top = middle.y - ems(0.4F);
    const ImVec2 corners[] = {{left, top}, {left, middle.y}, {right, middle.y}, {right, top}};
    canvas.AddPolyline(corners, 4, colors::text, 0, ems(0.12F));
    drawTextAround({middle.x, middle.y - ems(0.9F)}, colors::text, label.c_str());
}

bool drawNorthArrow(const PictureArea& area, double angle) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 middle(area.corner.x + area.size.x - ems(2.8F), area.corner.y + ems(2.8F));
    const auto sine = static_cast<float>(std::sin(angle)), cosine = static_cast<float>(std::cos(angle));
    const auto at = [&](float right, float ahead) {
        return ImVec2(middle.x + ems(right * cosine + ahead * sine), middle.y + ems(right * sine - ahead * cosine));
    };
    const ImVec2 pointer = ImGui::GetMousePos();
    const bool isPointedAt = std::hypot(pointer.x - middle.x, pointer.y - middle.y) < ems(2);
    canvas.AddCircleFilled(middle, ems(2), isPointedAt ? colors::hovered : colors::shade);
    canvas.AddTriangleFilled(at(0, 0.75F), at(0, -0.85F), at(-0.6F, -1.35F), colors::text);
    canvas.AddTriangleFilled(at(0, 0.75F), at(0.6F, -1.35F), at(0, -0.85F), colors::failure);
    drawTextAround(at(0, 1.35F), colors::text, "N");
    return isPointedAt;
}

void drawMeasuring(const PictureArea& area, const View& view, const MeasuringTool& tool,
                   const std::optional<Vec3d>& next) {
    const std::vector<Vec3d>& points = tool.points;
    if (points.empty()) return;
    std::vector<Segment> lines;
    for (std::size_t i = 1; i < points.size(); ++i) lines.push_back({points[i - 1], points[i]});
    if (tool.mode == MeasuringTool::Mode::Area && points.size() > 2) lines.push_back({points.back(), points.front()});
    if (next) drawLines(area, view, std::vector<Segment>{{points.back(), *next}}, colors::text, 1);
    drawLines(area, view, lines, colors::bar, ems(0.3F));
    drawLines(area, view, lines, colors::highlight, ems(0.15F));
    for (const Vec3d& point : points) {
        forEachLineInSight(area, view, std::vector<Segment>{{point, point}}, [](const ImVec2& dot, const ImVec2&) {
            ImGui::GetWindowDrawList()->AddCircleFilled(dot, ems(0.38F), colors::bar);
            ImGui::GetWindowDrawList()->AddCircleFilled(dot, ems(0.28F), colors::highlight);
        });
    }
}

}  // namespace osgserial::viewer
