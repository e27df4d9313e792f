#pragma once

#include <osgserial/assets/georeference.h>
#include <osgserial/inspect/check.h>
#include <osgserial/inspect/map_info.h>

#include <functional>

namespace osgserial {

/// Gives the area that a scene covers in x and y, once the matrix has turned it so that z is up.
using CoveredArea = std::function<std::optional<double>(const Matrix& upright)>;

/// Never throws for a system that cannot be used.
MapInfo mapInfo(const Georeference& georeference, const BoundingBoxd& bounds, const CoveredArea& coveredArea = {});

/// Adds what keeps content within `bounds` from its place on the Earth, unless the report has that already. `subject`
/// says whose findings they are.
void checkPlace(const Georeference& georeference, const BoundingBoxd& bounds, const Finding& subject,
                CheckReport& report);

}  // namespace osgserial
