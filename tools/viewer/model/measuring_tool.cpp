#include "viewer/model/measuring_tool.h"

#include <osgserial/spatial/vectors.h>

#include "common/table.h"

namespace osgserial::viewer {

void MeasuringTool::add(const Vec3d& point, double tolerance) {
    const auto isAt = [&](const Vec3d& other) { return lengthOf(point - other) <= tolerance; };
    if (points.empty() || !(isAt(points.back()) || (mode == Mode::Area && isAt(points.front()))))
        points.push_back(point);
}

Figures MeasuringTool::figures(const SceneMap& map, const Vec3d& up) const {
    if (!isOn()) return {};
    const bool isArea = mode == Mode::Area;
    const std::string title = isArea ? "Area" : "Distance";
    const std::size_t needed = isArea ? 3 : 2;
    if (points.size() < needed)
        return {{title, ""},
                {"Click on", cli::counted(needed - points.size(), points.empty() ? "point" : "more point")}};

    const auto [values, units] = map.measure(points, up);
    const bool isInMetres = units != SceneMap::Units::OfScene;
    const auto length = [&](double value) { return cli::decimal(value, 3) + (isInMetres ? " m" : ""); };
    const auto area = [&](const std::optional<double>& value) {
        return value ? cli::decimal(*value, 3) + (isInMetres ? " m²" : "") : "its outline crosses itself";
    };
    constexpr const char* unitNotes[] = {" on the ground", " on the map", " in the scene's units"};
    Figures figures{{title + unitNotes[static_cast<int>(units)], ""}};
    if (isArea) {
        figures.emplace_back("Horizontal", area(values.horizontalArea));
        figures.emplace_back("In its own plane", area(values.slopeArea));
        figures.emplace_back("Perimeter", length(values.perimeter));
        return figures;
    }
    figures.emplace_back("Straight", length(values.distance));
    figures.emplace_back("Horizontal", length(values.horizontalDistance));
    figures.emplace_back("Height difference", length(values.heightDifference));
    if (points.size() > 2) {
        figures.emplace_back("Along the points", length(values.length));
        figures.emplace_back("Along them, horizontal", length(values.horizontalLength));
    }
    return figures;
}

}  // namespace osgserial::viewer
