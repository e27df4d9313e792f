// What IN and OUT mean.

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/files.h>
#include <osgserial/core/format.h>
#include <unistd.h>

#include <algorithm>

#include "convert.h"
#include "heap.h"

namespace osgserial::cli {
namespace {

void checkSchemaFile(const ConvertRequest& request) {
    const std::string& file = request.outputSchemaFile;
    if (isSameFile(file, request.output) || isSameFile(file, request.input))
        refuse("--write-schema needs a file of its own", file);
    if (::access(("." / std::filesystem::path(file)).parent_path().c_str(), W_OK) != 0)
        refuse("cannot write in that folder", file);
}

int convertOneFile(const Registry& registry, const ConvertRequest& request) {
    request.tree.refuseForOneFile();
    const std::string output = resolveOutput("convert", request.input, request.output, request.inPlace);
    const bool toPipe = output == pipeName;
    if (toPipe && request.format.empty())
        refuse("standard output has no extension to name its format; add --to osgb, osgt or osgx");
    if (toPipe && request.wantsSideFiles())
        refuse("--copy-assets and --images external put files beside OUT, so it cannot be standard output");
    const bool keepsFormat = request.inPlace && request.format.empty();
    const std::string format(keepsFormat ? "" : formatFor(registry, request.format, toPipe ? "" : output).name());

    const std::shared_ptr<Sources> sources = request.reader.newSources();
    if (request.inPlace) sources->allowReplacing(request.input, FileVersion::of(request.input));
    const auto checkOtherOutputs = [&](const auto&... /*written*/) {
        if (request.replacesSchemaFile(registry)) sources->requireReplaceable(request.outputSchemaFile);
    };
    checkOtherOutputs();

    // Held back, so that a failure is one line.
    std::vector<Warning> warnings;
    {
        Progress progress;
        keepUntilExit(convertScene(registry, request,
                                   {.input = request.input,
                                    .output = output,
                                    .format = format,
                                    .edits = request.editing.edits,
                                    .sources = sources,
                                    .onWarning = [&](const Warning& warning) { warnings.push_back(warning); },
                                    .onStep = [&](const std::string& step) { progress.setStep(step); },
                                    .beforeCommit = checkOtherOutputs}));
    }
    std::ranges::for_each(warnings, printWarning);
    return exitSuccess;
}

}  // namespace

bool ConvertRequest::replacesSchemaFile(const Registry& registry) const {
    return FileVersion::of(outputSchemaFile) && asText(readFile(outputSchemaFile)) != schemaFileFor(registry);
}

int convert(const Registry& registry, const ConvertRequest& request) {
    const bool writesSchema = !request.outputSchemaFile.empty();
    if (writesSchema) checkSchemaFile(request);
    const bool isTree = request.tree.recursive || (isFolder(request.input) && !request.editing.joinsFiles());
    const int status = isTree ? convertTree(registry, request) : convertOneFile(registry, request);
    if (writesSchema && !request.tree.dryRun) writeFile(request.outputSchemaFile, asBytes(schemaFileFor(registry)));
    return status;
}

}  // namespace osgserial::cli
