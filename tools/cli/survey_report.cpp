#include "survey_report.h"

#include <osgserial/inspect/survey_report.h>

#include "batch.h"
#include "common/table.h"
#include "scene_figures.h"

namespace osgserial::cli {
namespace {

/// A tileset's pages have only the default header.
bool hasVersion(const std::string& format) { return format != "3dtiles"; }

std::vector<std::string> namesOfTiles(const SurveyScan& scan, bool (*isWanted)(const SurveyScan::Tile&)) {
    std::vector<std::string> names;
    for (const SurveyScan::Tile& tile : scan.tiles) {
        if (isWanted(tile)) names.push_back(tile.name);
    }
    return names;
}

bool isRootTile(const SurveyScan::Tile& tile) { return tile.level == 0U; }
bool isOrphanedTile(const SurveyScan::Tile& tile) { return tile.isOrphan(); }

Json withTotals(Json report, const TileTotals& totals) {
    report.add("tiles", totals.tiles);
    report.add("fileBytes", totals.fileBytes);
    report.add("images", totals.images);
    report.add("imageBytes", totals.imageBytes);
    report.add("stored", jsonOf(totals.stored, countFigures));
    return report;
}

Json surveyAsJson(const SurveyInfo& info, const ReportRequest& request) {
    Json report = withTotals(Json::object({{"folder", request.input}}), info.all);
    report.add("otherFiles", info.scan.otherFiles);
    report.add("otherBytes", info.scan.otherBytes);
    report.add("formats", Json::array(info.formats, [](const auto& each) {
                   return Json::object({{"format", each.first.first},
                                        {"version", hasVersion(each.first.first) ? Json(each.first.second) : Json()},
                                        {"tiles", each.second}});
               }));
    report.add("georeference", jsonOf(info.scan.survey.georeference));
    report.add("map", jsonOf(info.map));
    report.add("contentBounds", jsonOf(info.contentBounds));
    report.add("dependsOnUnknown", jsonOf(info.dependsOnUnknown));
    Json levels = Json::array();
    for (std::size_t i = 0; i < info.levels.size(); ++i)
        levels.push(withTotals(Json::object({{"level", i}}), info.levels[i]));
    report.add("levels", std::move(levels));
    report.add("rootTiles", namesOfTiles(info.scan, isRootTile));
    addScan(report, info.scan);
    return report;
}

std::string levelSection(const SurveyInfo& info) {
    if (info.all.tiles == 0) return {};
    Table table("lrrrrr");
    table.add({"", "tiles", "vertices", "triangles", "images", "size"});
    const auto addRow = [&](std::string label, const TileTotals& totals) {
        table.add({std::move(label), grouped(totals.tiles), grouped(totals.stored.vertices),
                   grouped(totals.stored.triangles), grouped(totals.images), byteSize(totals.fileBytes)});
    };
    for (std::size_t i = 0; i < info.levels.size(); ++i) addRow(std::to_string(i), info.levels[i]);
    if (info.orphaned.tiles > 0) addRow("orphaned", info.orphaned);
    addRow("all", info.all);
    return table.toSection("Levels");
}

std::string surveyAsText(const SurveyInfo& info, const ReportRequest& request) {
    const SurveyScan& scan = info.scan;
    const std::size_t rows = request.rowLimit(12);
    std::string text =
        printable(request.input) + ": " + counted(info.all.tiles, "tile") + " of " + byteSize(info.all.fileBytes);
    if (scan.otherFiles > 0) text += ", " + counted(scan.otherFiles, "other file") + " of " + byteSize(scan.otherBytes);
    if (!scan.report.failures.empty()) text += ", " + grouped(scan.report.failures.size()) + " unreadable";

    Table formats("llr");
    for (const auto& [format, count] : info.formats) {
        const std::string version = hasVersion(format.first) ? "version " + std::to_string(format.second) : "";
        formats.add({format.first, version, grouped(count)});
    }
    Table missing("ll");
    for (const MissingTile& tile : scan.survey.missing) missing.add({tile.name, "named by " + tile.namedBy});
    missing.shortenTo(rows);
    const auto nameSection = [&](const std::vector<std::string>& names, std::string_view noun) {
        Table table("l");
        for (const std::string& name : names) table.add({name});
        table.shortenTo(rows);
        return table.toSection(counted(names.size(), noun));
    };
    return text + "\n" + formats.toSection("Formats") + levelSection(info) +
           mapSection(scan.survey.georeference, info.map) + boundsSection("Bounds", info.contentBounds) +
           unknownSection(info.dependsOnUnknown, "counts, bounds and levels") +
           nameSection(namesOfTiles(scan, isRootTile), "root tile") +
           missing.toSection(counted(scan.survey.missing.size(), "missing tile")) +
           nameSection(namesOfTiles(scan, isOrphanedTile), "orphaned tile");
}

}  // namespace

SurveyScanOptions scanOptionsOf(const ReportRequest& request) {
    const SceneInput& reader = request.reader;
    return {reader.readOptions({}, reader.newSources()), batchOptions(reader.jobs), request.roots};
}

void addScan(Json& report, const SurveyScan& scan) {
    report.add("missingTiles", Json::array(scan.survey.missing, [](const MissingTile& tile) {
                   return Json::object({{"name", tile.name}, {"namedBy", tile.namedBy}});
               }));
    report.add("orphanedTiles", namesOfTiles(scan, isOrphanedTile));
    report.add("failures", failuresAsJson(scan.report));
    report.add("warnings", warningsAsJson(scan.report));
}

int describeSurvey(const Registry& registry, const ReportRequest& request) {
    const SurveyInfo info = surveyInfo(registry, request.input, scanOptionsOf(request));
    printWarnings(info.scan.report);
    printResult(request.wantsJson ? surveyAsJson(info, request).toText() : surveyAsText(info, request));
    return statusUnlessFailed(info.scan.report, exitSuccess);
}

}  // namespace osgserial::cli
