#include "viewer/ui/widgets.h"

#include <algorithm>
#include <climits>

#include "viewer/ui/fonts.h"

namespace osgserial::viewer {

void showText(std::string_view text, ImU32 color) {
    requestCharacters(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void showWrapped(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    showText(text, color);
    ImGui::PopTextWrapPos();
}

void showHeading(std::string_view text) {
    showText(text, colors::highlight);
    ImGui::Separator();
}

void showPair(std::string_view name, std::string_view value, ImU32 nameColor) {
    ImGui::TableNextColumn();
    showText(name, nameColor);
    ImGui::TableNextColumn();
    showText(value);
    ImGui::Spacing();
}

void showFixedWindow(const char* id, ImVec2 corner, ImVec2 size, ImU32 color, ImVec2 padding,
                     const std::function<void()>& content) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const bool isInSight =
        ImGui::Begin(id, nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                         ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (isInSight) content();
    ImGui::End();
}

void showPanel(const char* id, float height, const std::function<void()>& content) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::panel);
    ImGui::PushStyleColor(ImGuiCol_Border, colors::panel);  // Only a child with a border gets padding.
    const bool isInSight = ImGui::BeginChild(id, {0, height}, true);
    ImGui::PopStyleColor(2);
    if (isInSight) content();
    ImGui::EndChild();
}

ListRow::ListRow(std::size_t number, bool isSelected) : start_(ImGui::GetCursorScreenPos()) {
    end_ = {start_.x + std::max(ImGui::GetContentRegionAvail().x, 1.0F), start_.y + height()};
    ImGui::PushID(static_cast<int>(number));
    ImGui::InvisibleButton("row", {width(), height()});
    ImGui::PopID();
    isHovered_ = ImGui::IsItemHovered();
    if (isSelected || isHovered_)
        ImGui::GetWindowDrawList()->AddRectFilled(start_, end_, isSelected ? colors::selected : colors::raised, 3);
}

bool ListRow::pointsAt(float x) const {
    const float pointer = ImGui::GetMousePos().x - start_.x;
    return isHovered_ && pointer >= x && pointer < x + height();
}

float ListRow::text(float x, float limit, std::string_view text, ImU32 color) {
    if (text.empty()) return x;
    requestCharacters(text);
    const auto fit = [&](float room) {
        const char* end = nullptr;
        ImGui::GetFont()->CalcTextSizeA(ems(1), room, 0, text.data(), text.data() + text.size(), &end);
        return std::string(text.data(), end);
    };
    std::string shown = fit(limit - x);
    if (shown.size() < text.size()) {
        isCut_ = true;
        shown = limit - x > ems(1.5F) ? fit(limit - x - ems(1)) + "…" : "";
    }
    ImGui::GetWindowDrawList()->AddText({start_.x + x, start_.y + (height() - ems(1)) / 2}, color, shown.c_str());
    return x + ImGui::CalcTextSize(shown.c_str()).x;
}

void ListRow::explainIfCut(const std::string& text) const {
    constexpr std::size_t longestExplanation = 2000;
    if (!isHovered_ || !isCut_) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ems(40));
    showText(std::string_view(text).substr(0, longestExplanation));
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

ImVec2 ListRow::iconPoint(float x, float right, float down) const {
    return {start_.x + x + height() / 2 + ems(right), start_.y + height() / 2 + ems(down)};
}

void ListRow::arrow(float x, bool isOpen) const {
    const auto corner = [&](float along, float across) {
        return isOpen ? iconPoint(x, across, along) : iconPoint(x, along, across);
    };
    const ImVec2 corners[] = {corner(-0.12F, -0.25F), corner(0.13F, 0), corner(-0.12F, 0.25F)};
    ImGui::GetWindowDrawList()->AddPolyline(corners, 3, pointsAt(x) ? colors::text : colors::faint, 0, ems(0.1F));
}

void ListRow::dot(float x, ImU32 color, bool isFilled) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (isFilled) canvas.AddCircleFilled(iconPoint(x), ems(0.25F), color);
    canvas.AddCircle(iconPoint(x), ems(0.25F), color, 0, ems(0.1F));
}

void ListRow::eye(float x, bool isOpen, ImU32 color) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const float bulge : {-0.6F, 0.6F})
        canvas.AddBezierQuadratic(iconPoint(x, -0.48F), iconPoint(x, 0, bulge), iconPoint(x, 0.48F), color, ems(0.08F));
    if (isOpen) return canvas.AddCircleFilled(iconPoint(x), ems(0.16F), color);
    canvas.AddLine(iconPoint(x, -0.4F, 0.4F), iconPoint(x, 0.4F, -0.4F), color, ems(0.1F));
}

void ListRow::lever(float x, bool isOn) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(iconPoint(x, -0.7F, -0.38F), iconPoint(x, 0.7F, 0.38F), isOn ? colors::link : colors::off,
                         ems(0.38F));
    canvas.AddCircleFilled(iconPoint(x, isOn ? 0.32F : -0.32F), ems(0.28F), colors::panel);
}

void showList(const char* id, std::size_t rowCount, const std::function<void(std::size_t)>& showRow,
              std::size_t wantedRow, float height) {
    if (ImGui::BeginChild(id, {0, height})) {
        const float top = static_cast<float>(wantedRow) * ListRow::height();
        const float room = ImGui::GetWindowHeight() - ListRow::height();
        if (wantedRow < rowCount && (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room))
            ImGui::SetScrollY(std::max(top - room / 2, 0.0F));

        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 0});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(std::min<std::size_t>(rowCount, INT_MAX - 1)), ListRow::height());
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
                showRow(static_cast<std::size_t>(row));
        }
        ImGui::PopStyleVar();
    }
    ImGui::EndChild();
}

}  // namespace osgserial::viewer
