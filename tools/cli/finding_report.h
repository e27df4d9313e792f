#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "inspect/findings.h"
#include "json.h"
#include "report_request.h"

namespace osgserial::cli {

/// A finding in words, which outlives its scene.
struct WordedFinding {
    bool isProblem = false;
    std::string_view kind;
    std::string message;
    std::string file = {};   ///< Only in a report on a folder.
    std::string label = {};  ///< This and the rest are empty if it is about the whole file.
    std::string path = {};
    std::string className = {};
    std::string name = {};
};

std::vector<WordedFinding> findingsOf(const inspect::ObjectIndex& index, const FileFinder& finder);

/// What `check` prints. Text has only the first few of each kind, so that one common finding does not bury the others.
class FindingReport {
public:
    explicit FindingReport(const ReportRequest& request)
        : mostOfKind_(request.wantsJson ? SIZE_MAX : request.rowLimit(10)) {}

    void add(WordedFinding finding);

    /// Adds the members `problems` and `notes`.
    void addTo(Json& report) const;
    /// Its last line starts with `subject`.
    std::string toText(const std::string& subject, std::size_t unreadableFiles = 0) const;
    int status() const { return problems_.total == 0 ? exitSuccess : exitNo; }

private:
    struct List {
        std::vector<WordedFinding> shown;
        std::map<std::string_view, std::size_t> counts;
        std::size_t total = 0;
    };

    std::string listed(const List& list, const std::string& severity) const;

    std::size_t mostOfKind_;
    List problems_;
    List notes_;
};

}  // namespace osgserial::cli
