#pragma once

#include <vector>

#include "viewer/model/scene_map.h"

namespace osgserial::viewer {

/// The points that have been clicked for measuring, in the scene's coordinates.
struct MeasuringTool {
    enum class Mode { Off, Distance, Area };

    bool isOn() const { return mode != Mode::Off; }
    /// A point within `tolerance` of the last is a double click, and one at the start of an area closes what is closed
    /// already. Neither is added.
    void add(const Vec3d& point, double tolerance);
    /// Empty while it is off. `up` is for a scene that is not on the Earth.
    Figures figures(const SceneMap& map, const Vec3d& up) const;

    Mode mode = Mode::Off;
    std::vector<Vec3d> points = {};
};

}  // namespace osgserial::viewer
