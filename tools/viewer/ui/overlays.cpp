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

void drawTextAround(const ImVec2& middle, ImU32 color, const char* text) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    ImGui::GetWindowDrawList()->AddText({middle.x - size.x / 2, middle.y - size.y / 2}, color, text);
}

}  // namespace

ImVec2 PictureArea::pointerAt(const PicturePoint& place) const {
    return {corner.x + (size.x + static_cast<float>(place.x) * size.y) / 2,
            corner.y + (1 - static_cast<float>(place.y)) * size.y / 2};
}

void drawBox(const PictureArea& area, const View& view, const PlacedBox& box, ImU32 color, float thickness) {
    // To where x / z and y / z are a place in the picture.
    const double focalLength = projectionMatrixOf(view, 1, 1, 2).rows[1].y;
    const Matrix toPicture = box.toWorld * viewMatrixOf(view) * scalingMatrix({focalLength, focalLength, -1});
    const std::array<Vec3d, 4> sides{{{1, 0, area.aspect()}, {-1, 0, area.aspect()}, {0, 1, 1}, {0, -1, 1}}};
    const auto corner = [&](unsigned bits) {
        const auto end = [&](unsigned bit) { return (bits & bit) != 0 ? box.box.maximum : box.box.minimum; };
        return transformPoint({end(1).x, end(2).y, end(4).z}, toPicture);
    };
    for (unsigned from = 0; from < 8; ++from) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((from & axis) != 0) continue;
            Vec3d a = corner(from);
            Vec3d b = corner(from | axis);
            const bool isInSight = std::ranges::all_of(sides, [&](const Vec3d& side) { return clipLine(a, b, side); });
            if (!isInSight || !(a.z > 0 && b.z > 0)) continue;
            ImGui::GetWindowDrawList()->AddLine(area.pointerAt({a.x / a.z, a.y / a.z}),
                                                area.pointerAt({b.x / b.z, b.y / b.z}), color, thickness);
        }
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
    requestCharacters(text);
    const float width = std::min(ImGui::CalcTextSize(text.c_str()).x, area.size.x - ems(3));
    const ImVec2 start(area.corner.x + ems(1.4F), area.corner.y + area.size.y - ems(2.2F));
    const ImVec2 end(start.x + width, start.y + ems(1));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({start.x - ems(0.6F), start.y - ems(0.35F)}, {end.x + ems(0.6F), end.y + ems(0.35F)},
                         colors::shade, ems(0.4F));
    // Of a long path, the end says most.
    canvas.PushClipRect(start, {end.x, end.y + ems(0.3F)}, true);
    canvas.AddText({end.x - ImGui::CalcTextSize(text.c_str()).x, start.y}, colors::text, text.c_str());
    canvas.PopClipRect();
}

void drawCentredNote(const PictureArea& area, const char* text) {
    drawTextAround(area.pointerAt({}), colors::faint, text);
}

}  // namespace osgserial::viewer
