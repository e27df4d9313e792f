// `info` for a folder.

#include <osgserial/core/image.h>
#include <osgserial/spatial/bounds.h>

#include <algorithm>
#include <map>

#include "cli/scene_figures.h"
#include "cli/table.h"
#include "survey_scan.h"

namespace osgserial::cli {
namespace {

/// Of one tile, one level or the whole survey.
struct TileTotals {
    std::uint64_t tiles = 0;
    std::uint64_t fileBytes = 0;
    std::uint64_t images = 0;
    std::uint64_t imageBytes = 0;
    Counts stored = {};

    void add(const TileTotals& other) {
        tiles += other.tiles;
        fileBytes += other.fileBytes;
        images += other.images;
        imageBytes += other.imageBytes;
        for (const auto& [key, member] : countFigures) stored.*member += other.stored.*member;
    }

    void addTo(Json& report) const {
        report.add("tiles", tiles);
        report.add("fileBytes", fileBytes);
        report.add("images", images);
        report.add("imageBytes", imageBytes);
        report.add("stored", jsonOf(stored, countFigures));
    }

    std::vector<std::string> toRow(std::string label) const {
        return {std::move(label),          grouped(tiles),  grouped(stored.vertices),
                grouped(stored.triangles), grouped(images), byteSize(fileBytes)};
    }
};

class SurveyInfo {
public:
    SurveyInfo(const Registry& registry, const ReportRequest& request)
        : request_(request), scan_(registry, request, [this](const SurveyScan::Tile& tile) { return examine(tile); }) {
        for (std::size_t i = 0; i < perTile_.size(); ++i) {
            const std::optional<std::size_t> level = scan_.graph.tiles[i].level;
            if (level && *level >= levels_.size()) levels_.resize(*level + 1);
            (level ? levels_[*level] : orphaned_).add(perTile_[i]);
            whole_.add(perTile_[i]);
        }
    }

    int print() const {
        printResult(request_.wantsJson ? toJson().toText() : toText());
        return statusUnlessFailed(scan_.batch, exitSuccess);
    }

private:
    BatchConclusion examine(const SurveyScan::Tile& tile) {
        const NodeGraph nodes(tile.index.root());
        TileTotals totals{.tiles = 1, .fileBytes = tile.file.size, .stored = countScene(nodes).stored};
        for (const Image* image : tile.index.all<Image>()) {
            ++totals.images;
            totals.imageBytes += image->data.size();
        }
        const std::pair kind(tile.document.format, tile.document.header.version);
        return [this, totals, kind, bounds = worldBounds(nodes, BoundsOf::Content)] {
            perTile_.push_back(totals);
            ++kinds_[kind];
            for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
                bounds_.minimum.*axis = std::min(bounds_.minimum.*axis, bounds.minimum.*axis);
                bounds_.maximum.*axis = std::max(bounds_.maximum.*axis, bounds.maximum.*axis);
            }
        };
    }

    Json toJson() const {
        Json report = Json::object({{"folder", request_.input}});
        whole_.addTo(report);
        report.add("otherFiles", scan_.otherFiles);
        report.add("otherBytes", scan_.otherBytes);
        report.add("formats", Json::array(kinds_, [](const auto& kind) {
                       return Json::object(
                           {{"format", kind.first.first}, {"version", kind.first.second}, {"tiles", kind.second}});
                   }));
        report.add("contentBounds", jsonOf(bounds_));
        Json levels = Json::array();
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            Json level = Json::object({{"level", i}});
            levels_[i].addTo(level);
            levels.push(std::move(level));
        }
        report.add("levels", std::move(levels));
        report.add("rootTiles", roots());
        scan_.addTo(report);
        return report;
    }

    std::string toText() const {
        std::string text =
            printable(request_.input) + ": " + counted(whole_.tiles, "tile") + " of " + byteSize(whole_.fileBytes);
        if (scan_.otherFiles > 0)
            text += ", " + counted(scan_.otherFiles, "other file") + " of " + byteSize(scan_.otherBytes);
        if (!scan_.batch.failures.empty()) text += ", " + grouped(scan_.batch.failures.size()) + " unreadable";

        Table kinds("llr");
        for (const auto& [kind, count] : kinds_)
            kinds.add({kind.first, "version " + std::to_string(kind.second), grouped(count)});
        Table missing("ll");
        for (const TileGraph::Tile& tile : scan_.graph.tiles) {
            for (const std::string& name : tile.missing) missing.add({name, "named by " + tile.name});
        }
        missing.shortenTo(request_.rowLimit(12));
        return text + "\n" + kinds.toSection("Formats") + levelSection() + boundsSection("Bounds", bounds_) +
               nameSection(roots(), "root tile") + missing.toSection(counted(scan_.missingCount(), "missing tile")) +
               nameSection(scan_.orphans(), "orphaned tile");
    }

    std::string levelSection() const {
        if (whole_.tiles == 0) return {};
        Table table("lrrrrr");
        table.add({"", "tiles", "vertices", "triangles", "images", "size"});
        for (std::size_t i = 0; i < levels_.size(); ++i) table.add(levels_[i].toRow(std::to_string(i)));
        if (orphaned_.tiles > 0) table.add(orphaned_.toRow("orphaned"));
        table.add(whole_.toRow("all"));
        return table.toSection("Levels");
    }

    std::string nameSection(const std::vector<std::string>& names, std::string_view noun) const {
        Table table("l");
        for (const std::string& name : names) table.add({name});
        table.shortenTo(request_.rowLimit(12));
        return table.toSection(counted(names.size(), noun));
    }

    std::vector<std::string> roots() const {
        std::vector<std::string> names;
        for (const TileGraph::Tile& tile : scan_.graph.tiles) {
            if (tile.level == 0U) names.push_back(tile.name);
        }
        return names;
    }

    const ReportRequest& request_;
    std::vector<TileTotals> perTile_;
    std::map<std::pair<std::string, int>, std::uint64_t> kinds_;  ///< Tiles by format and version.
    BoundingBoxd bounds_;
    SurveyScan scan_;  ///< Fills those above.
    std::vector<TileTotals> levels_;
    TileTotals orphaned_;
    TileTotals whole_;
};

}  // namespace

int describeSurvey(const Registry& registry, const ReportRequest& request) {
    return SurveyInfo(registry, request).print();
}

}  // namespace osgserial::cli
