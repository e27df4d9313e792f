#pragma once

// What is drawn over the scene, into the current window of Dear ImGui.

#include <imgui.h>
#include <osgserial/spatial/spatial_index.h>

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

void drawBox(const PictureArea& area, const View& view, const OrientedBox& box, ImU32 color, float thickness);

/// A colour for each kind, with a legend in the upper right corner.
void drawOutlines(const PictureArea& area, const View& view, const std::vector<DebugOutline>& outlines);

/// The axes of the world, in the lower right corner. Returns the end that is under the pointer, if any.
std::optional<Vec3d> drawCompass(const PictureArea& area, const View& view);

/// In the upper left corner.
void drawFigures(const PictureArea& area, const Figures& figures);

/// In the lower left corner.
void drawCaption(const PictureArea& area, const std::string& text);
void drawCentredNote(const PictureArea& area, const char* text);

}  // namespace osgserial::viewer
