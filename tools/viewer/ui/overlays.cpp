#include "viewer/ui/overlays.h"

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>

#include "viewer/ui/fonts.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

/// Cuts a line down to where `inside` is not negative. Returns whether anything is left.
bool clipLine(Vec3d& a, Vec3d& b, const Vec3d& inside) {
    const double atA = dot(a, inside);
    const double atB = dot(b, inside);
    if (!(atA >= 0 || atB >= 0)) return false;
    if (atA < 0 || atB < 0) (atA < 0 ? a : b) = a + (b - a) * (atA / (atA - atB));
    return true;
}

/// Text that is too wide loses its start, since of a path the end says most.
void drawLabel(const ImVec2& start, float width, const std::string& text, ImU32 color) {
    requestCharacters(text);
    const ImVec2 end(start.x + std::max(width, 0.0F), start.y + ems(1));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({start.x - ems(0.6F), start.y - ems(0.35F)}, {end.x + ems(0.6F), end.y + ems(0.35F)},
                         colors::shade, ems(0.4F));
    canvas.PushClipRect(start, {end.x, end.y + ems(0.3F)}, true);
    canvas.AddText({end.x - ImGui::CalcTextSize(text.c_str()).x, start.y}, color, text.c_str());
    canvas.PopClipRect();
}

}  // namespace

ImVec2 PictureArea::pointerAt(const PicturePoint& place) const {
    return {corner.x + (size.x + static_cast<float>(place.x) * size.y) / 2,
            corner.y + (1 - static_cast<float>(place.y)) * size.y / 2};
}

void drawTextAround(const ImVec2& middle, ImU32 color, const char* text) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    ImGui::GetWindowDrawList()->AddText({middle.x - size.x / 2, middle.y - size.y / 2}, color, text);
}

void forEachLineInSight(const PictureArea& area, const View& view, std::span<const Segment> lines,
                        const std::function<void(const ImVec2&, const ImVec2&)>& visit) {
    // To where x / z and y / z are a place in the picture.
    const double focalLength = projectionMatrixOf(view, 1, 1, 2).rows[1].y;
    const Matrix toPicture = viewMatrixOf(view) * scalingMatrix({focalLength, focalLength, -1});
    const std::array<Vec3d, 4> sides{{{1, 0, area.aspect()}, {-1, 0, area.aspect()}, {0, 1, 1}, {0, -1, 1}}};
    for (const Segment& line : lines) {
        Vec3d a = transformPoint(line[0], toPicture);
        Vec3d b = transformPoint(line[1], toPicture);
        const bool isInSight = std::ranges::all_of(sides, [&](const Vec3d& side) { return clipLine(a, b, side); });
        if (isInSight && a.z > 0 && b.z > 0)
            visit(area.pointerAt({a.x / a.z, a.y / a.z}), area.pointerAt({b.x / b.z, b.y / b.z}));
    }
}

void drawLines(const PictureArea& area, const View& view, std::span<const Segment> lines, ImU32 color,
               float thickness) {
    forEachLineInSight(area, view, lines, [&](const ImVec2& a, const ImVec2& b) {
        ImGui::GetWindowDrawList()->AddLine(a, b, color, thickness);
    });
}

void drawBox(const PictureArea& area, const View& view, const OrientedBox& box, ImU32 color, float thickness) {
    DebugOutline outline;
    outline.addBox(box.box, box.toWorld);
    drawLines(area, view, outline.lines, color, thickness);
}

void drawOutlines(const PictureArea& area, const View& view, const std::vector<DebugOutline>& outlines) {
    constexpr std::size_t mostLines = 24'000;
    constexpr ImU32 palette[] = {colors::link, colors::green, colors::failure, colors::violet, colors::text};
    std::vector<std::string_view> kinds;
    std::size_t room = mostLines;
    for (const DebugOutline& outline : outlines) {
        const auto number = static_cast<std::size_t>(std::ranges::find(kinds, outline.kind) - kinds.begin());
        if (number == kinds.size()) kinds.emplace_back(outline.kind);
        const std::span lines = std::span(outline.lines).first(std::min(room, outline.lines.size()));
        room -= lines.size();
        drawLines(area, view, lines, palette[number % std::size(palette)], 1);
    }
    for (std::size_t number = 0; number < kinds.size(); ++number) {
        const std::string text(kinds[number]);
        const float width = ImGui::CalcTextSize(text.c_str()).x;
        const ImVec2 start(area.corner.x + area.size.x - width - ems(1.4F),
                           area.corner.y + ems(5.8F + 1.9F * static_cast<float>(number)));
        drawLabel(start, width, text, palette[number % std::size(palette)]);
    }
}

std::optional<Vec3d> drawCompass(const PictureArea& area, const View& view) {
    struct End {
        Vec3d direction;
        ImU32 color;
        const char* letter;
    };
    std::array<End, 6> ends{{{{1, 0, 0}, colors::failure, "X"},
                             {{0, 1, 0}, colors::green, "Y"},
                             {{0, 0, 1}, colors::link, "Z"},
                             {{-1, 0, 0}, colors::failure, nullptr},
                             {{0, -1, 0}, colors::green, nullptr},
                             {{0, 0, -1}, colors::link, nullptr}}};
    const Matrix toEye = viewMatrixOf(view);
    std::ranges::sort(ends, {}, [&](const End& end) { return transformDirection(end.direction, toEye).z; });

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 middle(area.corner.x + area.size.x - ems(3.8F), area.corner.y + area.size.y - ems(3.8F));
    const ImVec2 pointer = ImGui::GetMousePos();
    canvas.AddCircleFilled(middle, ems(3), colors::shade);
    std::optional<Vec3d> pointedAt;
    for (const End& end : ends) {
        const Vec3f reach = inFloats(transformDirection(end.direction, toEye)) * ems(2.1F);
        const ImVec2 tip(middle.x + reach.x, middle.y - reach.y);
        const bool isPointedAt = std::hypot(pointer.x - tip.x, pointer.y - tip.y) < ems(0.7F);
        if (isPointedAt) pointedAt = end.direction;
        const ImU32 color = isPointedAt ? colors::text : end.color;
        if (end.letter == nullptr) {
            canvas.AddCircle(tip, ems(0.3F), color, 0, ems(0.1F));
            continue;
        }
        canvas.AddLine(middle, tip, color, ems(0.12F));
        canvas.AddCircleFilled(tip, ems(0.62F), color);
        drawTextAround(tip, colors::bar, end.letter);
    }
    return pointedAt;
}

void drawFigures(const PictureArea& area, const Figures& figures) {
    if (figures.empty()) return;
    float width = ems(12);
    for (const auto& [name, value] : figures)
        width = std::max(width, ImGui::CalcTextSize((name + value).c_str()).x + ems(1));
    const float lineHeight = ems(1.3F);
    ImVec2 start(area.corner.x + ems(1.5F), area.corner.y + ems(1.4F));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(
        {start.x - ems(0.7F), start.y - ems(0.6F)},
        {start.x + width + ems(0.7F), start.y + lineHeight * static_cast<float>(figures.size()) + ems(0.3F)},
        colors::shade, ems(0.4F));
    for (const auto& [name, value] : figures) {
        canvas.AddText(start, value.empty() ? colors::highlight : colors::faint, name.c_str());
        canvas.AddText({start.x + width - ImGui::CalcTextSize(value.c_str()).x, start.y}, colors::text, value.c_str());
        start.y += lineHeight;
    }
}

void drawCaption(const PictureArea& area, const std::string& text) {
    if (text.empty()) return;
    drawLabel({area.corner.x + ems(1.4F), area.corner.y + area.size.y - ems(2.2F)},
              std::min(ImGui::CalcTextSize(text.c_str()).x, area.size.x - ems(9)), text, colors::text);
}

void drawCentredNote(const PictureArea& area, const char* text) {
    drawTextAround(area.pointerAt({}), colors::faint, text);
}

}  // namespace osgserial::viewer
