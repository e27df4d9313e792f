#include "tree_summary.h"

#include <osgserial/platform/process.h>

#include "cli/table.h"

namespace osgserial::cli {
namespace {

std::optional<std::string> shardName(const ConvertRequest& request) {
    const std::optional<Shard>& shard = request.tree.shard;
    return shard ? std::optional(shard->name()) : std::nullopt;
}

}  // namespace

double TreeSummary::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string TreeSummary::toText(const ConvertRequest& request, const BatchReport& batch) const {
    const bool isPlan = request.tree.dryRun;
    std::string text = printable(request.input);
    if (const auto shard = shardName(request)) text += ", shard " + *shard;
    const auto verb = [&](const std::string& stem, const char* done) { return isPlan ? " to " + stem : done; };
    const std::string other = request.newSecret ? verb("rekey", " rekeyed")
                              : request.encrypt ? verb("encrypt", " encrypted")
                              : request.decrypt ? verb("decrypt", " decrypted")
                                                : verb("copy", " copied");
    text += ": " + counted(converted, "scene") + (request.newSecret ? other : verb("convert", " converted"));
    if (copied > 0) text += ", " + counted(copied, "other file") + other;
    if (skipped > 0) text += ", " + grouped(skipped) + " skipped as done";
    if (batch.failures.size() > 0) text += ", " + grouped(batch.failures.size()) + (isPlan ? " would fail" : " failed");
    if (isPlan) return text + "; nothing was written\n";
    text += "\n" + byteSize(bytesRead) + " became " + byteSize(bytesWritten) + " in " + duration(seconds()) + "\n";
    if (isAskedToStop()) return text + "Stopped early; the same command with --resume does the rest\n";
    const bool isPartlyEdited = request.editsInPlace() && batch.failures.size() > 0;
    return text + (isPartlyEdited
                       ? "Not every scene has the edit; mend what failed, and the same command does the rest\n"
                       : "");
}

Json TreeSummary::toJson(const ConvertRequest& request, const BatchReport& batch) const {
    return Json::object({{"input", request.input},
                         {"output", request.output.empty() ? request.input : request.output},
                         {"shard", shardName(request)},
                         {"dryRun", request.tree.dryRun},
                         {"interrupted", isAskedToStop()},
                         {"converted", converted},
                         {"copied", copied},
                         {"skipped", skipped.load()},
                         {"failed", batch.failures.size()},
                         {"bytesRead", bytesRead},
                         {"bytesWritten", bytesWritten},
                         {"seconds", seconds()},
                         {"failures", failuresAsJson(batch)},
                         {"warnings", warningsAsJson(batch)}});
}

}  // namespace osgserial::cli
