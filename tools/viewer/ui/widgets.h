#pragma once

// Small parts that the panels share. Text is never taken as a format or as a widget's name.

#include <imgui.h>

#include <functional>
#include <string>
#include <string_view>

#include "viewer/ui/theme.h"

namespace osgserial::viewer {

/// So many times the height of the text.
inline float ems(float count) { return count * ImGui::GetFontSize(); }

void showText(std::string_view text, ImU32 color = colors::text);
void showWrapped(std::string_view text, ImU32 color = colors::text);
void showHeading(std::string_view text);
/// A row of a table with two columns.
void showPair(std::string_view name, std::string_view value, ImU32 nameColor = colors::faint);

/// A window with no frame, which stays behind the others.
void showFixedWindow(const char* id, ImVec2 corner, ImVec2 size, ImU32 color, ImVec2 padding,
                     const std::function<void()>& content);
/// A panel that fills the width that is left.
void showPanel(const char* id, float height, const std::function<void()>& content);

/// A row of a list, on which things are drawn at a distance from its left edge.
class ListRow {
public:
    ListRow(std::size_t number, bool isSelected);

    float width() const { return end_.x - start_.x; }
    bool isHovered() const { return isHovered_; }
    bool isClicked() const { return isHovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left); }
    bool isDoubleClicked() const { return isHovered_ && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left); }
    /// Whether the pointer is on the icon at that distance.
    bool pointsAt(float x) const;

    /// Ends in an ellipsis if it does not fit before `limit`. Returns where it ends.
    float text(float x, float limit, std::string_view text, ImU32 color);
    /// Shows the text at the pointer, if something in the row had to be cut.
    void explainIfCut(const std::string& text) const;

    // Icons are as wide as the row is high.
    void arrow(float x, bool isOpen) const;
    void dot(float x, ImU32 color, bool isFilled) const;
    void eye(float x, bool isOpen, ImU32 color) const;
    void lever(float x, bool isOn) const;

    static float height() { return static_cast<float>(static_cast<int>(ems(1.5F))); }

private:
    ImVec2 iconPoint(float x, float right = 0, float down = 0) const;

    ImVec2 start_;
    ImVec2 end_;
    bool isHovered_ = false;
    bool isCut_ = false;
};

/// A scrolling list that fills the panel. Only the rows in sight cost anything. It scrolls to `wantedRow` if that is
/// one of them.
void showList(const char* id, std::size_t rowCount, const std::function<void(std::size_t)>& showRow,
              std::size_t wantedRow = SIZE_MAX, float height = 0);

}  // namespace osgserial::viewer
