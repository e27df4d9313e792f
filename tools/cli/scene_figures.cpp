#include "scene_figures.h"

#include <osgserial/spatial/bounds.h>

#include <algorithm>
#include <cmath>

#include "common/table.h"

namespace osgserial::cli {

Json jsonOf(const BoundingBoxd& box) {
    const auto point = [](const Vec3d& corner) { return std::vector{corner.x, corner.y, corner.z}; };
    return isEmpty(box) ? Json() : Json::object({{"minimum", point(box.minimum)}, {"maximum", point(box.maximum)}});
}

std::string boundsSection(const std::string& title, const BoundingBoxd& box) {
    if (isEmpty(box)) return {};
    const Vec3d size{box.maximum.x - box.minimum.x, box.maximum.y - box.minimum.y, box.maximum.z - box.minimum.z};
    // Millimetres if the unit is the metre, and more digits for what is small, as a tile in degrees is.
    const double largest = std::max({size.x, size.y, size.z});
    const int digits = largest > 0 ? static_cast<int>(std::clamp(3 - std::floor(std::log10(largest)), 3.0, 12.0)) : 3;
    Table table("lrrr");
    table.add({"", "minimum", "maximum", "size"});
    for (const auto& [name, axis] : {std::pair("x", &Vec3d::x), {"y", &Vec3d::y}, {"z", &Vec3d::z}}) {
        table.add({name, decimal(box.minimum.*axis, digits), decimal(box.maximum.*axis, digits),
                   decimal(size.*axis, digits)});
    }
    return table.toSection(title);
}

Json jsonOf(const std::optional<Georeference>& georeference) {
    if (!georeference) return {};
    const auto& [system, origin] = *georeference;
    return Json::object({{"system", system}, {"origin", std::vector{origin.x, origin.y, origin.z}}});
}

std::string georeferenceSection(const std::optional<Georeference>& georeference) {
    if (!georeference) return {};
    const auto& [system, origin] = *georeference;
    Table table("ll");
    table.add({"system", inQuotes(system)});
    table.add({"origin", decimal(origin.x, 3) + ", " + decimal(origin.y, 3) + ", " + decimal(origin.z, 3)});
    return table.toSection("On the map");
}

Json jsonOf(const ClassNames& classes) { return std::vector<std::string>(classes.begin(), classes.end()); }

std::string unknownSection(const ClassNames& classes, const std::string& figures) {
    Table table("l");
    for (const std::string& name : classes) table.add({name});
    return table.toSection("The " + figures + " are not certain, since these classes are unknown");
}

}  // namespace osgserial::cli
