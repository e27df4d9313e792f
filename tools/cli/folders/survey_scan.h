#pragma once

#include <functional>
#include <string>
#include <vector>

#include <osgserial/assets/file_finder.h>
#include <osgserial/inspect/object_index.h>
#include "batch.h"
#include "cli/report_request.h"
#include "tile_graph.h"

namespace osgserial::cli {

/// Reads every tile of a folder, for a report on the whole.
class SurveyScan {
public:
    struct Tile {
        const TreeEntry& file;
        const Document& document;
        const ObjectIndex& index;
        const FileFinder& finder;
    };
    /// Runs on any thread. Its conclusions run in the order of `graph.tiles`.
    using Examine = std::function<BatchConclusion(const Tile&)>;

    SurveyScan(const Registry& registry, const ReportRequest& request, const Examine& examine);

    /// Members for the report: `missingTiles`, `orphanedTiles`, `failures` and `warnings`.
    void addTo(Json& report) const;
    std::vector<std::string> orphans() const;
    std::size_t missingCount() const;

    BatchReport batch;
    TileGraph graph;  ///< Of the tiles that could be read.
    std::uint64_t otherFiles = 0;
    std::uint64_t otherBytes = 0;
};

/// `info` for a folder. Returns the exit status.
int describeSurvey(const Registry& registry, const ReportRequest& request);

}  // namespace osgserial::cli
