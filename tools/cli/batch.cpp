#include "batch.h"

#include <osgserial/core/encryption.h>
#include <osgserial/platform/process.h>

#include <algorithm>
#include <set>

#include "common/table.h"

namespace osgserial::cli {
namespace {

/// The rate and the time left go by bytes, since tiles differ in size.
std::string progressBarOf(const BatchProgress& progress) {
    const auto& [total, done, skipped, seconds] = progress;
    if (done.files == 0) return "found " + counted(total.files, "file");
    constexpr std::size_t width = 16;
    const std::uint64_t bytes = std::max({total.bytes, done.bytes, std::uint64_t{1}});
    const std::size_t filled = width * done.bytes / bytes;
    std::string bar = "[" + std::string(filled, '#') + std::string(width - filled, '-') + "] " + grouped(done.files) +
                      "/" + grouped(total.files);

    const double rate = static_cast<double>(done.bytes - skipped.bytes) / seconds;
    if (!(rate > 0)) return bar;
    return bar + ", " + decimal(static_cast<double>(done.files - skipped.files) / seconds, 0) + " files/s, " +
           byteSize(static_cast<std::uint64_t>(rate)) + "/s, " +
           duration(static_cast<double>(bytes - done.bytes) / rate) + " left";
}

}  // namespace

Option jobsOption(unsigned& jobs) {
    const auto set = [&jobs](const std::string& text) {
        constexpr int most = 1024;
        const int number = wholeNumber(text).value_or(0);
        if (number < 1 || number > most)
            refuse("--jobs cannot be " + inQuotes(text) + "; give a number from 1 to " + std::to_string(most));
        jobs = static_cast<unsigned>(number);
    };
    return option("--jobs", "N", set, "Use N threads; in a folder, work on N files at once (default: all cores)");
}

BatchOptions batchOptions(unsigned jobs) {
    BatchOptions options{.jobs = jobs, .isCancelled = isAskedToStop};
    // The fault of a secret is printed for its first file only.
    options.onFailure = [faults = std::set<std::string>()](const FileFailure& failure) mutable {
        if (!isAboutSecret(failure.error) || faults.insert(failure.error.diagnostic().message).second)
            printError(describeFailure(failure.error));
    };
    if (Progress::isShown()) {
        options.onProgress = [line = std::make_shared<Progress>()](const BatchProgress& progress) {
            line->setStep(progressBarOf(progress));
        };
    }
    return options;
}

void printWarnings(const BatchReport& report) {
    for (auto [warning, count] : report.warnings) {
        if (count > 1) warning.message += " (and " + grouped(count - 1) + " more like this)";
        printWarning(warning);
    }
}

Json failuresAsJson(const BatchReport& report) {
    return Json::array(report.failures, [](const FileFailure& failure) {
        return Json::object({{"file", failure.name}, {"error", describeFailure(failure.error)}});
    });
}

Json warningsAsJson(const BatchReport& report) {
    return Json::array(report.warnings, [](const WarningKind& kind) {
        return Json::object({{"file", kind.first.file}, {"message", kind.first.message}, {"count", kind.count}});
    });
}

int statusUnlessFailed(const BatchReport& report, int status) { return report.failures.empty() ? status : exitFailure; }

}  // namespace osgserial::cli
