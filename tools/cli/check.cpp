#include <osgserial/assets/tilesets.h>
#include <osgserial/core/text.h>
#include <osgserial/inspect/survey_report.h>

#include <map>

#include "batch.h"
#include "common/table.h"
#include "survey_report.h"

namespace osgserial::cli {
namespace {

Json withFindings(Json report, const CheckReport& findings) {
    const auto describe = [](const Finding& finding) {
        Json json = Json::object({{"kind", finding.kind},
                                  {"message", finding.message},
                                  {"path", finding.path},
                                  {"class", finding.className},
                                  {"name", finding.name}});
        if (!finding.file.empty()) json.add("file", finding.file);
        return json;
    };
    report.add("problems", Json::array(findings.problems, describe));
    report.add("notes", Json::array(findings.notes, describe));
    return report;
}

/// Only the first few of each kind, so that one common finding does not bury the others.
std::string findingsAsText(const std::vector<Finding>& findings, const std::string& severity, std::size_t mostOfKind) {
    const auto lead = [](const std::string& part) { return part.empty() ? "" : part + ": "; };
    std::map<std::string, std::size_t> counts;
    std::string text;
    for (const Finding& finding : findings) {
        if (++counts[finding.kind] > mostOfKind) continue;
        const std::string label = finding.className + (finding.name.empty() ? "" : " " + inQuotes(finding.name));
        text += printable(lead(severity) + lead(finding.file) + lead(label) + finding.message) + "\n";
        if (!finding.path.empty()) text += "  at " + printable(finding.path) + "\n";
    }
    for (const auto& [kind, count] : counts) {
        if (count > mostOfKind)
            text += "... and " + grouped(count - mostOfKind) + " more of the kind " + printable(kind) +
                    "; --all lists them\n";
    }
    return text;
}

/// Its last line starts with `subject`.
std::string checkAsText(const CheckReport& findings, const ReportRequest& request, const std::string& subject,
                        std::size_t unreadableFiles) {
    const auto& [problems, notes] = findings;
    std::vector<std::string> faults;
    if (unreadableFiles > 0) faults.push_back(counted(unreadableFiles, "unreadable file"));
    if (!problems.empty()) faults.push_back(counted(problems.size(), "problem"));
    const std::size_t mostOfKind = request.rowLimit(10);
    return findingsAsText(problems, "problem", mostOfKind) + findingsAsText(notes, "note", mostOfKind) +
           printable(subject) + (faults.empty() ? "no problems" : join(faults, ", ")) +
           (notes.empty() ? "" : ", " + counted(notes.size(), "note")) + "\n";
}

int statusOfCheck(const CheckReport& findings) { return findings.problems.empty() ? exitSuccess : exitNo; }

int checkOneScene(const Registry& registry, const ReportRequest& request) {
    CheckReport findings;
    request.report(registry, [&](const Document& document) {
        findings = checkScene(registry, document);
        if (request.wantsJson) return withFindings(Json::object({{"file", request.input}}), findings).toText();
        return checkAsText(findings, request, inputName(request.input) + ": ", 0);
    });
    return statusOfCheck(findings);
}

int checkFolder(const Registry& registry, const ReportRequest& request) {
    const auto [scan, findings] = checkSurvey(registry, request.input, scanOptionsOf(request));
    printWarnings(scan.report);
    if (request.wantsJson) {
        Json json = withFindings(Json::object({{"folder", request.input}, {"tiles", scan.tiles.size()}}), findings);
        addScan(json, scan);
        printResult(json.toText());
    } else {
        const std::string subject = request.input + ": " + counted(scan.tiles.size(), "tile") + " checked, ";
        printResult(checkAsText(findings, request, subject, scan.report.failures.size()));
    }
    return statusUnlessFailed(scan.report, statusOfCheck(findings));
}

}  // namespace

Command checkCommand() {
    const auto request = std::make_shared<ReportRequest>();
    return {"check",
            "Look for missing files, and broken meshes, images and animation. The status is 1 if there are any.",
            {"osgserial check pier.osgb", "OSG_FILE_PATH=textures osgserial check pier.osgb --json",
             "osgserial check survey"},
            request->optionsWithFolders(),
            [request](const ExtendedRegistry& host) {
                const bool hasTiles = isFolder(request->input) || tilesetAt(host.registry(), request->input);
                return (hasTiles ? checkFolder : checkOneScene)(host.registry(), *request);
            }};
}

}  // namespace osgserial::cli
