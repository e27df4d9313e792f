#include "finding_report.h"
#include "folders/survey_scan.h"
#include "table.h"

namespace osgserial::cli {
namespace {

int checkOneScene(const Registry& registry, const ReportRequest& request) {
    FindingReport report(request);
    request.report(registry, [&](const Document& document) {
        report.add(checkScene(registry, document));
        if (!request.wantsJson) return report.toText(inputName(request.input) + ": ");
        Json json = Json::object({{"file", request.input}});
        report.addTo(json);
        return json.toText();
    });
    return report.status();
}

int checkSurvey(const Registry& registry, const ReportRequest& request) {
    FindingReport report(request);
    const SurveyScan scan(registry, request, [&](const SurveyScan::Tile& tile) -> BatchConclusion {
        CheckReport found = checkScene(tile.index, tile.finder);
        for (auto* findings : {&found.problems, &found.notes}) {
            for (Finding& finding : *findings) finding.file = tile.file.name;
        }
        return [&report, found = std::move(found)] { report.add(found); };
    });
    for (const std::string& orphan : scan.orphans())
        report.add({{}, {{.kind = "orphaned-tile", .message = "no root tile leads to this orphan", .file = orphan}}});

    if (request.wantsJson) {
        Json json = Json::object({{"folder", request.input}, {"tiles", scan.graph.tiles.size()}});
        report.addTo(json);
        scan.addTo(json);
        printResult(json.toText());
    } else {
        printResult(report.toText(request.input + ": " + counted(scan.graph.tiles.size(), "tile") + " checked, ",
                                  scan.batch.failures.size()));
    }
    return statusUnlessFailed(scan.batch, report.status());
}

}  // namespace

Command checkCommand() {
    const auto request = std::make_shared<ReportRequest>();
    return {"check",
            "Look for missing files, broken meshes and portals, and cycles. The status is 1 if there are any.",
            {"osgserial check pier.osgb", "OSG_FILE_PATH=textures osgserial check pier.osgb --json",
             "osgserial check survey"},
            request->optionsWithFolders(),
            [request](const ExtendedRegistry& host) {
                return (isFolder(request->input) ? checkSurvey : checkOneScene)(host.registry(), *request);
            }};
}

}  // namespace osgserial::cli
