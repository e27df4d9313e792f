#pragma once

// The scale bar, the north arrow and what is being measured, drawn over the scene.

#include "viewer/model/measuring_tool.h"
#include "viewer/ui/overlays.h"

namespace osgserial::viewer {

/// At the bottom, left of the compass. Both lengths are in the window's units.
void drawScaleBar(const PictureArea& area, float length, const std::string& label);
float longestScaleBar(const PictureArea& area);

/// In the upper right corner, turned clockwise by so many radians. Returns whether it is under the pointer.
bool drawNorthArrow(const PictureArea& area, double angle);

/// `next` is where a click would add a point.
void drawMeasuring(const PictureArea& area, const View& view, const MeasuringTool& tool,
                   const std::optional<Vec3d>& next);

}  // namespace osgserial::viewer
