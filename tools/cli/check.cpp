#include <map>

#include "inspect/findings.h"
#include "json.h"
#include "report_request.h"
#include "table.h"

namespace osgserial::cli {
namespace {

using namespace inspect;

Json asJson(const ReportRequest& request, const ObjectIndex& index, const Findings& findings) {
    const auto describe = [&](const Finding& finding) {
        return Json::object({{"kind", finding.kind},
                             {"message", finding.message},
                             {"path", index.pathOf(*finding.object)},
                             {"class", index.classOf(*finding.object)},
                             {"name", finding.object->name}});
    };
    return Json::object({{"file", request.input},
                         {"problems", Json::array(findings.problems, describe)},
                         {"notes", Json::array(findings.notes, describe)}});
}

/// The first few of each kind, so that one common finding does not bury the others.
std::string listed(const std::vector<Finding>& findings, const std::string& severity, const ObjectIndex& index,
                   std::size_t mostOfKind) {
    std::string text;
    std::map<std::string_view, std::size_t> counts;
    for (const Finding& finding : findings) {
        if (++counts[finding.kind] > mostOfKind) continue;
        text += printable(severity + ": " + index.labelOf(*finding.object) + ": " + finding.message) + "\n";
        text += "  at " + printable(index.pathOf(*finding.object)) + "\n";
    }
    for (const auto& [kind, count] : counts) {
        if (count <= mostOfKind) continue;
        text += "... and " + grouped(count - mostOfKind) + " more of the kind " + std::string(kind) +
                "; --all lists them\n";
    }
    return text;
}

std::string asText(const ReportRequest& request, const ObjectIndex& index, const Findings& findings) {
    const std::size_t mostOfKind = request.rowLimit(10);
    return listed(findings.problems, "problem", index, mostOfKind) + listed(findings.notes, "note", index, mostOfKind) +
           printable(inputName(request.input)) + ": " +
           (findings.problems.empty() ? "no problems" : counted(findings.problems.size(), "problem")) +
           (findings.notes.empty() ? "" : ", " + counted(findings.notes.size(), "note")) + "\n";
}

int check(const Registry& registry, const ReportRequest& request) {
    int status = exitSuccess;
    request.report(registry, [&](const Document& document) {
        const ObjectIndex index(registry, document.root);
        const Findings findings = checkScene(index, request.finder());
        if (!findings.problems.empty()) status = exitNo;
        return request.wantsJson ? asJson(request, index, findings).toText() : asText(request, index, findings);
    });
    return status;
}

}  // namespace

Command checkCommand() {
    const auto request = std::make_shared<ReportRequest>();
    return {"check",
            "Look for missing files, broken meshes and cycles. The status is 1 if there are any.",
            {"osgserial check pier.osgb", "OSG_FILE_PATH=textures osgserial check pier.osgb --json"},
            request->options({request->allOption()}),
            [request](const ExtendedRegistry& host) { return check(host.registry(), *request); }};
}

}  // namespace osgserial::cli
