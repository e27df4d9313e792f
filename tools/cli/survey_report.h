#pragma once

// What `info` and `check` have in common for a folder.

#include <osgserial/assets/survey_scan.h>

#include "json.h"
#include "report_request.h"

namespace osgserial::cli {

SurveyScanOptions scanOptionsOf(const ReportRequest& request);

/// Adds the members `missingTiles`, `orphanedTiles`, `failures` and `warnings`.
void addScan(Json& report, const SurveyScan& scan);

/// `info` for a folder. Returns the exit status.
int describeSurvey(const Registry& registry, const ReportRequest& request);

}  // namespace osgserial::cli
