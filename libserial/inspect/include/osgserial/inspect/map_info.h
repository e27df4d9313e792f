#pragma once

#include <osgserial/core/error.h>
#include <osgserial/core/math.h>

#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// In WGS 84. Across the 180th meridian `west` is the larger number.
struct DegreeBounds {
    double west = 0, south = 0, east = 0, north = 0;
};

/// Where a scene or a survey lies. What cannot be told is empty. See docs/map-coordinates.md.
struct MapInfo {
    std::string name = {};  ///< This and the next two are as MapProjection gives them.
    std::string heightReference = {};
    std::string datumShift = {};
    bool isInDegrees = false;
    BoundingBoxd extent = {};  ///< Easting, northing and height; or longitude, latitude and height.
    std::optional<DegreeBounds> degrees = {};
    bool isEstimate = false;  ///< The extent and the degrees are of the bounds that an index states, not of triangles.
    std::optional<double> area = {};  ///< The square metres of ground that its triangles cover, seen from above.
    std::vector<std::string> warnings = {};
    std::optional<Error> problem = {};  ///< Why it cannot be put on the Earth, unless its system is simply local.
};

}  // namespace osgserial
#pragma GCC visibility pop
