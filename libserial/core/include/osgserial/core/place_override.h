#pragma once

#include <osgserial/core/math.h>

#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// Where the input lies on the map, in place of what it states. See docs/map-coordinates.md.
struct PlaceOverride {
    std::optional<std::string> system = {};
    std::optional<Vec3d> origin = {};  ///< Easting, northing and height.
    double heightOffset = 0;           ///< Metres that are added to every height.
    bool operator==(const PlaceOverride&) const = default;
};

}  // namespace osgserial
#pragma GCC visibility pop
