

#include <osgserial/assets/assets.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/files.h>
#include <osgserial/core/format.h>
#include <osgserial/osgserial.h>
#include <unistd.h>

#include <algorithm>

#include <set>

#include "command.h"
#include "scene_input.h"
#include "terminal.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

/// The arguments, as they were typed.
struct ConvertRequest {
    enum class Images { Keep, Embed, External };
    enum class Schema { Keep, Embed, None };

    std::string input;
    std::string output;
    SceneInput reader;
    std::string format;
    std::optional<std::string> compressor;
    bool inPlace = false;
    bool verify = false;
    std::optional<std::string> targetVersion;
    bool allowLoss = false;

    Images images = Images::Keep;
    bool copyAssets = false;
    bool allowOutside = false;

    Schema schema = Schema::Keep;
    std::string outputSchemaFile;
    std::vector<std::string> targetDomains;
};

int parseTargetVersion(const std::string& text) {
    const std::optional<int> version =
        text.find('.') != std::string::npos ? fileVersionOfRelease(text) : wholeNumber(text);
    if (version >= oldestFileVersion && version <= newestFileVersion) return *version;
    refuse("--target-version cannot be " + inQuotes(text) + "; give a file version from " +
           std::to_string(oldestFileVersion) + " to " + std::to_string(newestFileVersion) +
           ", or a release such as 3.0, 3.2, 3.4 or 3.6.5");
}

bool isSameFile(const fs::path& left, const fs::path& right) {
    std::error_code error;
    const auto resolved = [&](const fs::path& path) { return fs::weakly_canonical("." / path, error); };
    return fs::equivalent(left, right, error) || resolved(left / "") == resolved(right / "");
}

/// The error, with the option that gets past it.
Error withWayOut(const Error& error, const ConvertRequest& request) {
    Diagnostic diagnostic = error.diagnostic();
    if (error.code() == ErrorCode::NotAllowed) diagnostic.message += "; add --allow-outside if you trust the scene";
    if (error.code() == ErrorCode::WouldLoseData && !request.allowLoss)
        diagnostic.message += "; add --allow-loss to leave that out";
    return {error.code(), std::move(diagnostic)};
}

class Conversion {
public:
    Conversion(const Registry& registry, const ConvertRequest& request, std::vector<Warning>& warnings)
        : registry_(registry),
          request_(request),
          output_(request.output.empty() && request.inPlace ? request.input : request.output),
          onWarning_([&warnings](const Warning& warning) { warnings.push_back(warning); }) {}

    void run() {
        checkPaths();
        WriteOptions options{.format = request_.format,
                             .compressor = request_.compressor,
                             .allowLoss = request_.allowLoss,
                             .verify = request_.verify,
                             .onWarning = onWarning_};
        if (request_.targetVersion) options.targetVersion = parseTargetVersion(*request_.targetVersion);
        std::ranges::transform(request_.targetDomains, std::back_inserter(options.domains), parseDomain);
        const bool keepsEncoding = request_.inPlace && request_.format.empty();
        if (!keepsEncoding) options.format = formatFor(registry_, request_.format, toPipe() ? "" : output_).name();

        progress_.setStep("reading " + inputName());
        Document document = request_.reader.read(registry_, request_.input, onWarning_);
        if (keepsEncoding) options.format = document.format;
        const bool isBinary = formatFor(registry_, options.format).isBinary();
        placeAssets(document, isBinary, options.sideFiles);
        chooseSchema(document, isBinary, options);

        progress_.setStep("writing " + output_);
        write(document, isBinary, options);
    }

private:
    bool fromPipe() const { return request_.input == pipeName; }
    bool toPipe() const { return output_ == pipeName; }
    std::string inputName() const { return cli::inputName(request_.input); }
    fs::path inputFolder() const { return fs::path(request_.input).parent_path(); }
    fs::path outputFolder() const { return fs::path(output_).parent_path(); }

    void checkPaths() const {
        if (request_.input.empty() || output_.empty())
            refuse("convert needs IN and OUT, as in: osgserial convert tile.osgb tile.osgt");
        const bool isInPlace = !fromPipe() && !toPipe() && isSameFile(request_.input, output_);
        if (isInPlace && !request_.inPlace) refuse("this is the input too; add --in-place to replace it", output_);
        if (!isInPlace && request_.inPlace) refuse("--in-place needs one file that is both IN and OUT");
        if (toPipe() && request_.format.empty())
            refuse("standard output has no extension to name its format; add --to osgb, osgt or osgx");
        if (toPipe() && (request_.copyAssets || request_.images == ConvertRequest::Images::External)) {
            refuse("--copy-assets and --images external put files beside OUT, so it cannot be standard output");
        }
        const std::string& schemaFile = request_.outputSchemaFile;
        if (!schemaFile.empty() && (isSameFile(schemaFile, output_) || isSameFile(schemaFile, request_.input))) {
            refuse("--write-schema needs a file of its own", schemaFile);
        }
    }

    void placeAssets(const Document& document, bool isBinary, std::vector<SideFile>& sideFiles) const {
        const auto onWarning = [&](Warning warning) {
            warning.file = inputName();
            onWarning_(warning);
        };
        const AssetOptions options{.finder = FileFinder::forSceneIn(inputFolder()),
                                   .allowOutside = request_.allowOutside,
                                   .onWarning = onWarning};
        try {
            if (request_.images == ConvertRequest::Images::Embed) {
                embedImages(registry_, document.root, isBinary ? EmbedAs::File : EmbedAs::Pixels, options);
            }
            if (request_.copyAssets) copyAssets(registry_, document.root, outputFolder(), sideFiles, options);
            warnAboutBrokenReferences(document, options.finder);
            if (request_.images == ConvertRequest::Images::External) {
                externaliseImages(registry_, document.root, outputFolder(), sideFiles, options);
            }
        } catch (const Error& error) {
            throw error.inFile(inputName());
        }
    }

    void warnAboutBrokenReferences(const Document& document, const FileFinder& fromInput) const {
        if (fromPipe() || toPipe() || isSameFile(inputFolder(), outputFolder())) return;
        const FileFinder fromOutput = FileFinder::forSceneIn(outputFolder());
        std::set<std::string> assets;
        std::set<std::string> scenes;
        for (const FileReference& reference : fileReferencesOf(registry_, document.root)) {
            const bool isScene = reference.kind == FileReference::Kind::Scene;
            if (isScene || !request_.copyAssets) (isScene ? scenes : assets).insert(*reference.name);
        }
        const auto warn = [&](std::set<std::string>& names, const std::string& wayOut) {
            std::erase_if(names,
                          [&](const std::string& name) { return fromOutput.find(name) || !fromInput.find(name); });
            if (names.empty()) return;
            const std::string more = names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : "";
            onWarning_(
                {"from here the scene does not reach " + inQuotes(*names.begin()) + more + "; " + wayOut, output_});
        };
        warn(assets, "add --copy-assets or --images embed");
        warn(scenes, "put its child files in the same place relative to it");
    }

    void chooseSchema(Document& document, bool isBinary, const WriteOptions& options) const {
        const bool describesOutput =
            request_.schema == ConvertRequest::Schema::Embed || !request_.outputSchemaFile.empty();
        if (describesOutput && !isBinary)
            refuse("only binary files have schemas, and " + options.format + " is text", output_);
        std::optional<std::string>& embedded = document.header.binary.schema;
        if (request_.schema == ConvertRequest::Schema::None) embedded.reset();
        if (request_.schema == ConvertRequest::Schema::Embed) embedded = embeddedSchemaFor(registry_, document.root);
    }

    void write(const Document& document, bool isBinary, const WriteOptions& options) const {
        if (toPipe() && isBinary && ::isatty(STDOUT_FILENO) != 0)
            refuse("a terminal cannot show binary; redirect it, or choose --to osgt");
        // First, because the same schema file fits any output, and a failure must leave none.
        if (!request_.outputSchemaFile.empty()) writeFile(request_.outputSchemaFile, asBytes(schemaFileFor(registry_)));
        if (toPipe()) {
            printResult(asText(writeToMemory(registry_, document, options)));
        } else {
            writeDocument(registry_, document, output_, options);
        }
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    std::string output_;
    std::function<void(const Warning&)> onWarning_;
    Progress progress_;
};

int convert(const Registry& registry, const ConvertRequest& request) {
    // Held back, so that a failure is one line.
    std::vector<Warning> warnings;
    try {
        Conversion(registry, request, warnings).run();
    } catch (const Error& error) {
        throw withWayOut(error, request);
    }
    std::ranges::for_each(warnings, printWarning);
    return exitSuccess;
}

}  // namespace

Command convertCommand() {
    const auto request = std::make_shared<ConvertRequest>();
    Command command{
        "convert",
        "Convert a scene. With no options, only the encoding changes.",
        {"osgserial convert tile.osgb tile.osgt",
         "osgserial convert scene.osgt scene.osgb --compress zlib --images embed --verify",
         "osgserial convert scene.osgb - --to osgt | less"},
        {
            argument("IN", request->input, "The scene, recognised by its content; - is standard input"),
            argument("OUT", request->output, "The result, in the format of its extension; - is standard output"),
            option("--to", "osgb|osgt|osgx", request->format, "The format of OUT, whatever its name"),
            option("--compress", "none|zlib", request->compressor, "The compressor of a binary (default: as IN had)"),
            flag("--in-place", request->inPlace, "Replace IN; OUT may then be left out"),
            flag("--verify", request->verify, "Read the result back and compare it with IN before keeping it"),
            option("--target-version", "N", request->targetVersion,
                   "Write for this file version (130) or release (3.4)"),
            flag("--allow-loss", request->allowLoss, "Leave out what the target has no place for"),
            flag("--drop-unknown", request->reader.dropUnknown,
                 "Remove unknown classes, with their children, and unknown fields"),
        },
        [request](const ExtendedRegistry& host) { return convert(host.registry(), *request); }};
    command.addGroup(
        "Images and other files",
        {
            choice("--images", "keep|embed|external", request->images, "Where images go (default: keep)"),
            flag("--copy-assets", request->copyAssets, "Copy the images and fonts that the scene names to beside OUT"),
            flag("--allow-outside", request->allowOutside,
                 "Embed or copy files from outside IN's folder and OSG_FILE_PATH"),
        });
    command.addGroup("Schemas and custom domains", request->reader.options());
    command.addGroup(
        "Schemas and custom domains",
        {
            repeatable("--target-domain", "NAME:VERSION", request->targetDomains,
                       "Write this version of a custom domain"),
            choice("--schema", "keep|embed|none", request->schema, "Whether a binary lists its fields (default: keep)"),
            option("--write-schema", "FILE", request->outputSchemaFile, "Also write a schema file that describes OUT"),
        });
    return command;
}

}  // namespace osgserial::cli
