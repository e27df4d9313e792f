// Compresses a survey tile by tile, and then joins it into one model.
//
//     convert-folder SURVEY PACKED MODEL.glb
//
// Ctrl-C stops after the files in hand. The same command then does the rest.

#include <osgserial/editing/editing.h>
#include <osgserial/folders/folders.h>
#include <osgserial/osgserial.h>

#include <atomic>
#include <csignal>
#include <iostream>

namespace {

using namespace osgserial;

std::atomic<bool> isInterrupted = false;

void showProgress(const BatchProgress& progress) {
    std::cerr << '\r' << progress.done.files << " of " << progress.total.files << " files";
}

void showWarning(const Warning& warning) { std::cerr << "warning: " << warning.toString() << '\n'; }

/// False if there is work left.
bool pack(const char* survey, const char* packed) {
    std::signal(SIGINT, [](int /*signal*/) { isInterrupted = true; });
    const FolderReport report = convertFolder(
        standardRegistry(), survey, packed, {.write = {.format = "osgb", .compressor = "zlib"}},
        {.batch = {.isCancelled = [] { return isInterrupted.load(); }, .onProgress = showProgress}, .resume = true});
    std::signal(SIGINT, SIG_DFL);

    std::cerr << '\n';
    for (const WarningKind& kind : report.warnings) showWarning(kind.first);
    for (const FileFailure& failure : report.failures) std::cerr << failure.error.what() << '\n';
    std::cout << report.converted << " converted, " << report.skipped << " done before\n";
    return report.isComplete();
}

void join(const char* survey, const char* model) {
    const ReadOptions reading{.onWarning = showWarning};
    Document site = edit::joinSurvey(standardRegistry(), survey, {.read = reading});
    edit::apply(standardRegistry(), site, {.maxTextureSize = 1024}, reading);
    write(site, model, {.onWarning = showWarning});
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::cerr << "usage: convert-folder SURVEY PACKED MODEL.glb\n";
        return 2;
    }
    if (!pack(argv[1], argv[2])) return 2;
    join(argv[2], argv[3]);
} catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
