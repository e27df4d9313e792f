#include <osgserial/folders/survey_index.h>
#include <osgserial/platform/process.h>

#include "batch.h"
#include "common/scene_input.h"
#include "common/table.h"

namespace osgserial::cli {
namespace {

struct IndexRequest {
    std::string survey;
    std::string output;
    bool overview = false;
    bool wantsJson = false;
    SceneInput reader;
};

std::string summaryOfIndex(const IndexRequest& request, const IndexReport& report) {
    if (request.wantsJson) {
        return Json::object({{"input", request.survey},
                             {"output", request.output},
                             {"roots", report.roots},
                             {"pages", report.pages},
                             {"failures", failuresAsJson(report)},
                             {"warnings", warningsAsJson(report)}})
            .toText();
    }
    return printable(request.output) + ": " + counted(report.roots, "root tile") +
           (request.overview ? " below " + counted(report.pages, "coarser page") : "") +
           (report.failures.empty() ? "" : ", " + grouped(report.failures.size()) + " failed") + "\n";
}

int runIndex(const Registry& registry, const IndexRequest& request) {
    if (request.survey.empty() || request.output.empty())
        refuse("index needs SURVEY and -o FILE, as in: osgserial index survey -o survey/site.osgb");
    const DeferredStop deferredStop;
    const SceneInput& reader = request.reader;
    const IndexReport report = writeIndex(
        registry, request.survey, request.output,
        {request.overview, reader.readOptions(printWarning, reader.newSources()), batchOptions(reader.jobs)});
    printWarnings(report);
    if (report.wasCancelled) refuse("interrupted, so the index is not written", request.output);
    printResult(summaryOfIndex(request, report));
    return statusUnlessFailed(report, exitSuccess);
}

}  // namespace

Command indexCommand() {
    const auto request = std::make_shared<IndexRequest>();
    Command command{
        "index",
        "Write the one file by which OpenSceneGraph opens a whole survey.",
        {"osgserial index survey -o survey/site.osgb", "osgserial index survey -o survey/site.osgb --overview"},
        {
            argument("SURVEY", request->survey, "A folder of tiles"),
            option("-o", "FILE", request->output, "The index; it replaces only an earlier one"),
            flag("--overview", request->overview, "Add coarser levels, so that the whole site shows from a few files"),
            jobsOption(request->reader.jobs),
            flag("--json", request->wantsJson, "Print the summary as JSON"),
        },
        [request](const ExtendedRegistry& host) { return runIndex(host.registry(), *request); }};
    command.addGroup("Place on the map", request->reader.placeOptions());
    command.addGroup("Reading", request->reader.options());
    return command;
}

}  // namespace osgserial::cli
