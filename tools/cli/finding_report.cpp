#include "finding_report.h"

#include <osgserial/core/text.h>

#include "table.h"

namespace osgserial::cli {

std::vector<WordedFinding> findingsOf(const inspect::ObjectIndex& index, const FileFinder& finder) {
    const inspect::Findings findings = checkScene(index, finder);
    std::vector<WordedFinding> worded;
    for (const auto* list : {&findings.problems, &findings.notes}) {
        for (const inspect::Finding& finding : *list) {
            worded.push_back({.isProblem = list == &findings.problems,
                              .kind = finding.kind,
                              .message = finding.message,
                              .label = index.labelOf(*finding.object),
                              .path = index.pathOf(*finding.object),
                              .className = index.classOf(*finding.object),
                              .name = finding.object->name});
        }
    }
    return worded;
}

void FindingReport::add(WordedFinding finding) {
    List& list = finding.isProblem ? problems_ : notes_;
    ++list.total;
    if (++list.counts[finding.kind] <= mostOfKind_) list.shown.push_back(std::move(finding));
}

void FindingReport::addTo(Json& report) const {
    const auto describe = [](const WordedFinding& finding) {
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
    for (const WordedFinding& finding : list.shown) {
        text += printable(lead(severity) + lead(finding.file) + lead(finding.label) + finding.message) + "\n";
        if (!finding.label.empty()) text += "  at " + printable(finding.path) + "\n";
    }
    for (const auto& [kind, count] : list.counts) {
        if (count <= mostOfKind_) continue;
        text += "... and " + grouped(count - mostOfKind_) + " more of the kind " + std::string(kind) +
                "; --all lists them\n";
    }
    return text;
}

}  // namespace osgserial::cli
