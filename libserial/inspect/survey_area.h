#pragma once

#include <osgserial/assets/survey_scan.h>

#include <span>

namespace osgserial {

/// The area in x and y that a survey covers once `upright` has turned it. `tileBounds` go with SurveyScan::tiles, and
/// are in the survey's coordinates. It reads the coarsest tiles that draw each part again; empty if that fails.
std::optional<double> areaOfSurvey(const Registry& registry, const SurveyScan& scan,
                                   std::span<const BoundingBoxd> tileBounds, const Matrix& upright,
                                   const SurveyScanOptions& options);

}  // namespace osgserial
