#include "finding_report.h"

#include <osgserial/core/text.h>

#include "table.h"

namespace osgserial::cli {

void FindingReport::add(const CheckReport& report) {
    const auto addAll = [&](const std::vector<Finding>& findings, List& list) {
        list.total += findings.size();
        for (const Finding& finding : findings) {
            if (++list.counts[finding.kind] <= mostOfKind_) list.shown.push_back(finding);
        }
    };
    addAll(report.problems, problems_);
    addAll(report.notes, notes_);
}

void FindingReport::addTo(Json& report) const {
    const auto describe = [](const Finding& finding) {
        Json json = Json::object({{"kind", finding.kind},
                                  {"message", finding.message},
                                  {"path", finding.path},
                                  {"class", finding.className},
                                  {"name", finding.name}});
        if (!finding.file.empty()) json.add("file", finding.file);
        return json;
    };
    report.add("problems", Json::array(problems_.shown, describe));
    report.add("notes", Json::array(notes_.shown, describe));
}

std::string FindingReport::toText(const std::string& subject, std::size_t unreadableFiles) const {
    std::vector<std::string> faults;
    if (unreadableFiles > 0) faults.push_back(counted(unreadableFiles, "unreadable file"));
    if (problems_.total > 0) faults.push_back(counted(problems_.total, "problem"));
    return listed(problems_, "problem") + listed(notes_, "note") + printable(subject) +
           (faults.empty() ? "no problems" : join(faults, ", ")) +
           (notes_.total == 0 ? "" : ", " + counted(notes_.total, "note")) + "\n";
}

std::string FindingReport::listed(const List& list, const std::string& severity) const {
    const auto lead = [](const std::string& part) { return part.empty() ? "" : part + ": "; };
    std::string text;
    for (const Finding& finding : list.shown) {
        const std::string label = finding.className + (finding.name.empty() ? "" : " " + inQuotes(finding.name));
        text += printable(lead(severity) + lead(finding.file) + lead(label) + finding.message) + "\n";
        if (!label.empty()) text += "  at " + printable(finding.path) + "\n";
    }
    for (const auto& [kind, count] : list.counts) {
        if (count <= mostOfKind_) continue;
        text += "... and " + grouped(count - mostOfKind_) + " more of the kind " + kind + "; --all lists them\n";
    }
    return text;
}

}  // namespace osgserial::cli
