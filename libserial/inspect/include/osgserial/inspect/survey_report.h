#pragma once

// `info` and `check` for a folder of tiles. Each reads every tile, on all cores, and holds few at a time. A tile
// that cannot be read stops no other, and is among `scan.report.failures`.

#include <osgserial/assets/survey_scan.h>
#include <osgserial/inspect/check.h>
#include <osgserial/inspect/map_info.h>
#include <osgserial/inspect/scene_counts.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct TileTotals {
    std::uint64_t tiles = 0;
    std::uint64_t fileBytes = 0;
    std::uint64_t images = 0;
    std::uint64_t imageBytes = 0;  ///< Of those that are embedded.
    Counts stored = {};
};

/// A tile that is there in two encodings counts once.
struct SurveyInfo {
    SurveyScan scan;  ///< The roots, the georeference, the missing tiles, and each tile's level.
    TileTotals all = {};
    std::vector<TileTotals> levels = {};                                ///< The roots come first.
    TileTotals orphaned = {};                                           ///< The tiles that no root leads to.
    std::map<std::pair<std::string, int>, std::uint64_t> formats = {};  ///< Tiles by format and file version.
    BoundingBoxd contentBounds = {};                                    ///< In the survey's coordinates.
    /// The unknown classes that could change the totals, the bounds, the levels and the orphans.
    ClassNames dependsOnUnknown = {};
    std::optional<MapInfo> map = {};  ///< If it has a georeference.
};

struct SurveyCheck {
    SurveyScan scan;
    CheckReport findings = {};  ///< Each names its file.
};

/// Both throw Error if a secret is missing or wrong.
SurveyInfo surveyInfo(const Registry& registry, const std::filesystem::path& folder,
                      const SurveyScanOptions& options = {});
SurveyCheck checkSurvey(const Registry& registry, const std::filesystem::path& folder,
                        const SurveyScanOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
