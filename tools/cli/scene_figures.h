#pragma once

// What the reports on a scene and on a survey have in common.

#include <osgserial/assets/georeference.h>
#include <osgserial/core/math.h>
#include <osgserial/inspect/map_info.h>
#include <osgserial/meaning/unknown_classes.h>

#include <array>
#include <cstdint>
#include <string>

#include <osgserial/inspect/scene_counts.h>
#include "json.h"

namespace osgserial::cli {

template <class Struct>
struct Figure {
    const char* key;
    std::uint64_t Struct::*member;
};

constexpr std::array<Figure<Counts>, 6> countFigures{{{"nodes", &Counts::nodes},
                                                      {"drawables", &Counts::drawables},
                                                      {"vertices", &Counts::vertices},
                                                      {"triangles", &Counts::triangles},
                                                      {"lines", &Counts::lines},
                                                      {"points", &Counts::points}}};

template <class Struct, std::size_t Count>
Json jsonOf(const Struct& values, const std::array<Figure<Struct>, Count>& figures) {
    Json json = Json::object();
    for (const Figure<Struct>& figure : figures) json.add(figure.key, values.*figure.member);
    return json;
}

/// Null, or nothing, for an empty box.
Json jsonOf(const BoundingBoxd& box);
std::string boundsSection(const std::string& title, const BoundingBoxd& box);

Json jsonOf(const std::optional<Georeference>& georeference);
Json jsonOf(const std::optional<MapInfo>& map);
std::string mapSection(const std::optional<Georeference>& georeference, const std::optional<MapInfo>& map);

Json nullIfEmpty(const std::string& text);

Json jsonOf(const ClassNames& classes);
/// `figures` is what the classes could change.
std::string unknownSection(const ClassNames& classes, const std::string& figures);

}  // namespace osgserial::cli
