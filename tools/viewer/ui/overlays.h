#pragma once

// What is drawn over the scene, into the current window of Dear ImGui.

#include <imgui.h>
#include <osgserial/spatial/spatial_index.h>

#include <array>
#include <functional>
#include <span>
#include <string>

#include <osgserial/rendering/picking.h>
#include "viewer/model/figures.h"

namespace osgserial::viewer {

/// The part of the window that shows the scene.
struct PictureArea {
    ImVec2 corner = {0, 0};
    ImVec2 size = {1, 1};

    ImVec2 pointerAt(const PicturePoint& place) const;
    double aspect() const { return size.x / size.y; }
};

using Segment = std::array<Vec3d, 2>;

/// Visits the ends, in the window, of what the picture shows of each.
void forEachLineInSight(const PictureArea& area, const View& view, std::span<const Segment> lines,
                        const std::function<void(const ImVec2&, const ImVec2&)>& visit);
void drawLines(const PictureArea& area, const View& view, std::span<const Segment> lines, ImU32 color, float thickness);
void drawTextAround(const ImVec2& middle, ImU32 color, const char* text);
void drawBox(const PictureArea& area, const View& view, const OrientedBox& box, ImU32 color, float thickness);

/// A colour for each kind, with a legend on the right, below the north arrow.
void drawOutlines(const PictureArea& area, const View& view, const std::vector<DebugOutline>& outlines);

/// The axes of the world, in the lower right corner. Returns the end that is under the pointer, if any.
std::optional<Vec3d> drawCompass(const PictureArea& area, const View& view);

/// In the upper left corner.
void drawFigures(const PictureArea& area, const Figures& figures);

/// In the lower left corner.
void drawCaption(const PictureArea& area, const std::string& text);
void drawCentredNote(const PictureArea& area, const char* text);

}  // namespace osgserial::viewer
