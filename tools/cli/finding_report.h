#pragma once

#include <osgserial/inspect/check.h>

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "json.h"
#include "report_request.h"

namespace osgserial::cli {

/// What `check` prints. Text has only the first few of each kind, so that one common finding does not bury the others.
class FindingReport {
public:
    explicit FindingReport(const ReportRequest& request)
        : mostOfKind_(request.wantsJson ? SIZE_MAX : request.rowLimit(10)) {}

    void add(const CheckReport& report);

    /// Adds the members `problems` and `notes`.
    void addTo(Json& report) const;
    /// Its last line starts with `subject`.
    std::string toText(const std::string& subject, std::size_t unreadableFiles = 0) const;
    int status() const { return problems_.total == 0 ? exitSuccess : exitNo; }

private:
    struct List {
        std::vector<Finding> shown;
        std::map<std::string, std::size_t> counts;
        std::size_t total = 0;
    };

    std::string listed(const List& list, const std::string& severity) const;

    std::size_t mostOfKind_;
    List problems_;
    List notes_;
};

}  // namespace osgserial::cli
