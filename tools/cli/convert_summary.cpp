// What the command says while it converts a folder, and afterwards.

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/process.h>

#include <chrono>

#include "batch.h"
#include "common/table.h"
#include "convert.h"

namespace osgserial::cli {
namespace {

std::string summaryAsText(const ConvertRequest& request, bool rekeys, const FolderReport& report, double seconds) {
    const bool isPlan = request.folder.dryRun;
    std::string text = printable(request.input);
    if (request.folder.shard) text += ", shard " + request.folder.shard->name();
    const auto verb = [&](const std::string& stem, const char* done) { return isPlan ? " to " + stem : done; };
    const bool isTileset = !report.heightReferences.empty();
    const std::string other = rekeys                          ? verb("rekey", " rekeyed")
                              : request.encrypt               ? verb("encrypt", " encrypted")
                              : request.options.write.decrypt ? verb("decrypt", " decrypted")
                              : request.options.inPlace       ? verb("change", " changed")
                                                              : verb("copy", " copied");
    text += ": " + counted(report.converted, "scene") + (rekeys ? other : verb("convert", " converted"));
    if (report.copied > 0) text += ", " + counted(report.copied, "other file") + other;
    if (report.skipped > 0) text += ", " + grouped(report.skipped) + " skipped as done";
    if (!report.failures.empty()) text += ", " + grouped(report.failures.size()) + (isPlan ? " would fail" : " failed");
    if (isPlan) return text + "; nothing was written\n";

    text += "\n" + byteSize(report.bytesRead) + " became " + byteSize(report.bytesWritten) + " in " +
            duration(seconds) + "\n";
    if (report.wasCancelled) return text + "Stopped early; the same command with --resume does the rest\n";
    if (isTileset) text += "Heights were taken as: " + printable(join(report.heightReferences, "; ")) + "\n";
    if (isTileset && request.folder.shard && request.folder.shard->count > 1)
        text += "After all shards, the same command with --resume and without --shard writes tileset.json\n";
    if (request.options.inPlace && request.options.edits != edit::Edits() && !report.failures.empty())
        text += "Not every scene has the edit; mend what failed, and the same command does the rest\n";
    return text;
}

Json summaryAsJson(const ConvertRequest& request, const FolderReport& report, double seconds) {
    const std::optional<Shard>& shard = request.folder.shard;
    return Json::object({{"input", request.input},
                         {"output", request.output.empty() ? request.input : request.output},
                         {"shard", shard ? Json(shard->name()) : Json()},
                         {"dryRun", request.folder.dryRun},
                         {"interrupted", report.wasCancelled},
                         {"converted", report.converted},
                         {"copied", report.copied},
                         {"skipped", report.skipped},
                         {"failed", report.failures.size()},
                         {"bytesRead", report.bytesRead},
                         {"bytesWritten", report.bytesWritten},
                         {"heightReferences", report.heightReferences},
                         {"seconds", seconds},
                         {"failures", failuresAsJson(report)},
                         {"warnings", warningsAsJson(report)}});
}

}  // namespace

int reportOnFolder(const ConvertRequest& request, bool rekeys,
                   const std::function<FolderReport(const FolderOptions&)>& run) {
    if (request.input == pipeName || request.output == pipeName)
        refuse("many files cannot go through standard input or output");
    const DeferredStop deferredStop;
    FolderOptions folder = request.folder;
    folder.batch = batchOptions(request.reader.jobs);
    if (folder.dryRun && !request.wantsJson) {
        folder.onFile = [&names = request.reader.names](const ConvertedFile& file) {
            const std::string action = file.isScene ? "convert " : "copy ";
            printResult(printable(action + shownPath(file.input, names) + " to " + shownPath(file.output, names)) +
                        "\n");
        };
    }
    folder.onReport = [&, start = std::chrono::steady_clock::now()](const FolderReport& report) {
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        printWarnings(report);
        printResult(request.wantsJson ? summaryAsJson(request, report, seconds).toText()
                                      : summaryAsText(request, rekeys, report, seconds));
    };
    return statusUnlessFailed(run(folder), exitSuccess);
}

}  // namespace osgserial::cli
