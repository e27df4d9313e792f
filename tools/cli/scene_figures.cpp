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

Json jsonOf(const std::optional<MapInfo>& map) {
    if (!map) return {};
    const auto [west, south, east, north] = map->degrees.value_or(DegreeBounds());
    const Json degrees = Json::object({{"west", west}, {"south", south}, {"east", east}, {"north", north}});
    return Json::object({{"name", nullIfEmpty(map->name)},
                         {"heights", nullIfEmpty(map->heightReference)},
                         {"datumShift", nullIfEmpty(map->datumShift)},
                         {"extent", jsonOf(map->extent)},
                         {"degrees", map->degrees ? degrees : Json()},
                         {"estimate", map->isEstimate},
                         {"area", map->area},
                         {"warnings", map->warnings},
                         {"problem", map->problem ? Json(map->problem->what()) : Json()}});
}

std::string mapSection(const std::optional<Georeference>& georeference, const std::optional<MapInfo>& map) {
    if (!map) return {};
    Table table("ll");
    const auto addRow = [&](const char* label, const std::string& text) {
        if (!text.empty()) table.add({label, text});
    };
    const auto addRange = [&](const char* label, double from, double to, int digits) {
        addRow(label, decimal(from, digits) + " to " + decimal(to, digits));
    };
    constexpr int degreeDigits = 7;
    if (georeference) {
        const auto& [system, origin] = *georeference;
        const int digits = map->isInDegrees ? degreeDigits : 3;
        // WKT is told by its name.
        const bool isTold = system == map->name || (!map->name.empty() && system.find('[') != std::string::npos);
        addRow("system", isTold ? map->name : inQuotes(system) + (map->name.empty() ? "" : ", " + map->name));
        addRow("origin", decimal(origin.x, digits) + ", " + decimal(origin.y, digits) + ", " + decimal(origin.z, 3));
    }
    addRow("heights from", map->heightReference);
    addRow("datum shift", map->datumShift);
    if (const auto& [low, high] = map->extent; !isEmpty(map->extent)) {
        if (!map->isInDegrees) {
            addRange("easting", low.x, high.x, 3);
            addRange("northing", low.y, high.y, 3);
        }
        addRange("height", low.z, high.z, 3);
    }
    if (const std::optional<DegreeBounds>& degrees = map->degrees) {
        addRange("longitude", degrees->west, degrees->east, degreeDigits);
        addRange("latitude", degrees->south, degrees->north, degreeDigits);
    }
    if (map->isEstimate) addRow("estimated", "from the bounds that it states; info on the folder of tiles is exact");
    if (const std::optional<double>& area = map->area) {
        const bool isWhole = *area >= 100 && *area < 1e18;
        addRow("area", (isWhole ? grouped(static_cast<std::uint64_t>(std::llround(*area))) : decimal(*area, 2)) +
                           " m2" + (*area >= 1e6 ? " (" + decimal(*area / 1e6, 2) + " km2)" : ""));
    }
    for (const std::string& warning : map->warnings) addRow("warning", warning);
    if (map->problem) addRow("problem", map->problem->what());
    return table.toSection("On the map");
}

Json nullIfEmpty(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json jsonOf(const ClassNames& classes) { return std::vector<std::string>(classes.begin(), classes.end()); }

std::string unknownSection(const ClassNames& classes, const std::string& figures) {
    Table table("l");
    for (const std::string& name : classes) table.add({name});
    return table.toSection("The " + figures + " are not certain, since these classes are unknown");
}

}  // namespace osgserial::cli
