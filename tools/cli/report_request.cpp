#include "report_request.h"

#include <algorithm>

#include "batch.h"
#include "common/terminal.h"

namespace osgserial::cli {

std::vector<Option> ReportRequest::options(std::vector<Option> own) {
    Command holder;
    holder.options = {argument("IN", input, "The scene, recognised by its content; - is standard input")};
    std::ranges::move(own, std::back_inserter(holder.options));
    holder.options.push_back(flag("--json", wantsJson, "Print JSON"));
    holder.addGroup("Reading", reader.options());
    return holder.options;
}

std::vector<Option> ReportRequest::optionsWithFolders() {
    Command holder;
    holder.options = options({allOption()});
    holder.options.front().help = "The scene, recognised by its content, or a folder; - is standard input";
    holder.addGroup(
        "Folders", {jobsOption(reader.jobs),
                    repeatable("--root", "TILE", roots, "Count levels and find orphans from here (default: a guess)")});
    return holder.options;
}

Option ReportRequest::allOption() { return flag("--all", wantsAll, "Do not cut long lists short (JSON never does)"); }

void ReportRequest::report(const Registry& registry,
                           const std::function<std::string(const Document&)>& describe) const {
    if (input.empty()) refuse("name the scene to look into, or give - for standard input");
    // Held back, so that a failure is one line.
    std::vector<Warning> warnings;
    std::string result;
    {
        Progress progress;
        progress.setStep("reading " + inputName(input));
        const Document document =
            reader.read(registry, input, [&](const Warning& warning) { warnings.push_back(warning); });
        progress.setStep("looking through " + inputName(input));
        result = describe(document);
    }
    std::ranges::for_each(warnings, printWarning);
    printResult(result);
}

}  // namespace osgserial::cli
