// What IN and OUT mean.

#include "convert.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/platform/process.h>

#include <algorithm>
#include <list>

namespace osgserial::cli {
namespace {

/// For a command that is about to end: freeing a large scene takes half as long as reading it.
void keepUntilExit(Document document) {
    static auto* const kept = new std::list<Document>;  // Reachable, so that no leak checker complains.
    kept->push_back(std::move(document));
}

ConvertOptions convertOptionsOf(const ConvertRequest& request, const SceneInput& reader) {
    ConvertOptions options = request.options;
    options.read = reader.readOptions({}, reader.newSources(request.reader.secret.forReading()));
    options.write = writeOptionsOf(request);
    options.secretFiles = request.reader.secret.files();
    return options;
}

/// A folder stays one, unless a level is joined or OUT is a model: `site.glb`, or a pipe in such a format.
bool makesFolder(const Registry& registry, const ConvertRequest& request) {
    const ConvertOptions& options = request.options;
    if (request.recursive || makesTileset(request.output, options)) return true;
    if (options.level || !request.mergeWith.empty()) return false;
    const std::optional<SceneName> named = parseSceneName(registry, request.output);
    const bool namesFolder = isFolder(request.output) || (!named && !options.write.format.empty());
    if (!isFolder(request.input))
        return namesFolder && request.output != pipeName && tilesetAt(registry, request.input);
    if (isFolder(request.output) || (!named && request.output != pipeName)) return true;
    const Format* format =
        named && options.write.format.empty() ? named->format : registry.findFormat(options.write.format);
    return format == nullptr || !traitsOf(*format).isForExchange;
}

void refuseFolderOptions(const ConvertRequest& request) {
    const FolderOptions& folder = request.folder;
    const std::pair<bool, std::string> options[] = {
        {folder.resume, "--resume"},   {folder.dryRun, "--dry-run"},           {folder.shard.has_value(), "--shard"},
        {request.wantsJson, "--json"}, {!folder.include.empty(), "--include"}, {!folder.exclude.empty(), "--exclude"}};
    for (const auto& [isGiven, name] : options) {
        if (isGiven) refuse(name + " needs a folder as IN and as OUT, or --recursive");
    }
}

void printScene(const Registry& registry, const WriteOptions& options, const Bytes& file) {
    const bool isPacked = isEncrypted(file) || options.compressor.value_or("none") != "none";
    if ((formatFor(registry, options.format).isBinary() || isPacked) && isTerminal(stdout))
        refuse(std::string("a terminal cannot show binary; redirect it, or choose --to osgt") +
               (isEncrypted(file) ? " and --decrypt" : ""));
    printResult(asText(file));
}

int convertOneFile(const Registry& registry, const ConvertRequest& request) {
    refuseFolderOptions(request);
    std::vector<Warning> warnings;  // Held back, so that a failure is one line.
    const auto hold = [&](const Warning& warning) { warnings.push_back(warning); };
    SceneInput reader = request.reader;
    reader.names = NameEncoding(reader.names.charset(), hold);
    ConvertOptions options = convertOptionsOf(request, reader);
    const bool toPipe = request.output == pipeName;
    if (toPipe && options.write.format.empty())
        refuse("standard output has no extension to name its format; add --to osgb, osgt or osgx");

    Bytes piped;
    const auto sourceOf = [&](const std::string& name) {
        if (name != pipeName) return Source(name);
        options.read.sources->add(standardInputFile);
        if (piped.empty()) piped = readStandardInput();
        return Source(piped, inputName(name));
    };
    const Source input = sourceOf(request.input);
    std::ranges::transform(request.mergeWith, std::back_inserter(options.mergeWith), sourceOf);

    options.onWarning = hold;
    Bytes file;
    {
        Progress progress;
        options.onStep = [&](const std::string& step) { progress.setStep(step); };
        keepUntilExit(toPipe ? convertFile(registry, input, file, options)
                             : convertFile(registry, input, request.output, options));
    }
    if (toPipe) printScene(registry, options.write, file);
    std::ranges::for_each(warnings, printWarning);
    return exitSuccess;
}

}  // namespace

WriteOptions writeOptionsOf(const ConvertRequest& request) {
    WriteOptions options = request.options.write;
    if (request.encrypt && options.decrypt) refuse("--encrypt and --decrypt exclude each other");
    if (request.encrypt) options.encryptWith = request.reader.secret.forWriting();
    options.strict = request.reader.strict;
    options.allowOutside = request.reader.allowOutside;
    options.threads = request.reader.jobs;
    options.limits = request.reader.limits;
    return options;
}

void requireInAndOut(const std::string& command, const ConvertRequest& request) {
    const bool inPlace = request.options.inPlace;
    if (request.input.empty() || (request.output.empty() && !inPlace))
        refuse(command + " needs IN and OUT; see osgserial " + command + " --help");
    if (inPlace && (request.input == pipeName || request.output == pipeName))
        refuse("--in-place needs one file that is both IN and OUT");
}

int convert(const Registry& registry, const ConvertRequest& request) {
    requireInAndOut("convert", request);
    if (!request.options.followsFiles && (request.options.level || isFolder(request.input)))
        refuse("--no-follow exports what one file holds, so it goes with neither --lod nor a folder");
    if (!makesFolder(registry, request)) return convertOneFile(registry, request);

    ConvertOptions options = convertOptionsOf(request, request.reader);
    options.mergeWith.assign(request.mergeWith.begin(), request.mergeWith.end());
    return reportOnFolder(request, false, [&](const FolderOptions& folder) {
        return convertFolder(registry, request.input, request.output, options, folder);
    });
}

}  // namespace osgserial::cli
