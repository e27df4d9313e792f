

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
    std::optional<std::string> level;
    bool checksum = false;
    bool noChecksum = false;
    bool encrypt = false;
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

int parseLevel(const std::string& text) {
    const std::optional<int> level = wholeNumber(text);
    if (!level) refuse("--level cannot be " + inQuotes(text) + "; give a whole number");
    return *level;
}

int parseTargetVersion(const std::string& text) {
    const std::optional<int> version =
        text.find('.') != std::string::npos ? fileVersionOfRelease(text) : wholeNumber(text);
    if (version >= oldestFileVersion && version <= newestFileVersion) return *version;
    refuse("--target-version cannot be " + inQuotes(text) + "; give a file version from " +
           std::to_string(oldestFileVersion) + " to " + std::to_string(newestFileVersion) +
           ", or a release such as 3.0, 3.2, 3.4 or 3.6.5");
}

std::string firstOf(const std::set<std::string>& names) {
    return inQuotes(*names.begin()) + (names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : "");
}

/// The error, with the option that gets past it.
Error withWayOut(const Error& error, const ConvertRequest& request) {
    Diagnostic diagnostic = error.diagnostic();

    if (error.code() == ErrorCode::WouldLoseData && !request.allowLoss)
        diagnostic.message += "; add --allow-loss to leave that out";
    return {error.code(), std::move(diagnostic)};
}

class Conversion {
public:
    Conversion(const Registry& registry, const ConvertRequest& request, std::vector<Warning>& warnings)
        : registry_(registry),
          request_(request),
          output_(resolveOutput("convert", request.input, request.output, request.inPlace)),
          onWarning_([&warnings](const Warning& warning) { warnings.push_back(warning); }) {}

    void run() {
        checkPaths();
        WriteOptions options{.format = request_.format,
                             .compressor = request_.compressor,
                             .allowLoss = request_.allowLoss,
                             .verify = request_.verify,
                             .limits = request_.reader.limits,
                             .onWarning = onWarning_};
        if (request_.level) options.level = parseLevel(*request_.level);
        if (request_.checksum || request_.noChecksum) options.checksum = request_.checksum;
        if (request_.targetVersion) options.targetVersion = parseTargetVersion(*request_.targetVersion);
        std::ranges::transform(request_.targetDomains, std::back_inserter(options.domains), parseDomain);
        const bool keepsEncoding = request_.inPlace && request_.format.empty();
        if (!keepsEncoding) options.format = formatFor(registry_, request_.format, toPipe() ? "" : output_).name();

        progress_.setStep("reading " + inputName());
        Document document = request_.reader.read(registry_, request_.input, onWarning_);
        if (keepsEncoding) options.format = document.format;
        const bool isBinary = formatFor(registry_, options.format).isBinary();
        choosePackaging(document, options);
        placeAssets(document, isBinary, options.sideFiles);
        if (options.encryptWith) warnAboutPlainAssets(document);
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
        if (toPipe() && request_.format.empty())
            refuse("standard output has no extension to name its format; add --to osgb, osgt or osgx");
        if (toPipe() && (request_.copyAssets || request_.images == ConvertRequest::Images::External)) {
            refuse("--copy-assets and --images external put files beside OUT, so it cannot be standard output");
        }
        if (request_.checksum && request_.noChecksum) refuse("--checksum and --no-checksum exclude each other");
        const std::string& schemaFile = request_.outputSchemaFile;
        if (!schemaFile.empty() && (isSameFile(schemaFile, output_) || isSameFile(schemaFile, request_.input))) {
            refuse("--write-schema needs a file of its own", schemaFile);
        }
    }

    void choosePackaging(const Document& document, WriteOptions& options) const {
        // A file that is replaced stays what it was, unless it is asked to change.
        if (request_.inPlace && !options.compressor && !document.packaging.compressor.empty())
            options.compressor = document.packaging.compressor;
        const SecretSource& secret = request_.reader.secret;
        if (!request_.encrypt && !document.packaging.isEncrypted && secret.namesAFile()) {
            refuse("this file is not encrypted; to encrypt the output, add --encrypt", inputName());
        }
        if (!request_.encrypt && !(request_.inPlace && document.packaging.isEncrypted)) return;
        if (request_.copyAssets || request_.images == ConvertRequest::Images::External) {
            refuse(
                "--copy-assets and --images external would leave plain files beside an encrypted scene; use --images "
                "embed");
        }
        options.encryptWith = secret.forWriting();
    }

    void warnAboutPlainAssets(const Document& document) const {
        std::set<std::string> names;
        for (const FileReference& reference : fileReferencesOf(registry_, document.root)) {
            if (reference.kind == FileReference::Kind::Image) names.insert(*reference.name);
        }
        if (names.empty()) return;
        const bool canEmbed = request_.images != ConvertRequest::Images::Embed;
        onWarning_({"external images are not encrypted: " + firstOf(names) + (canEmbed ? "; add --images embed" : ""),
                    output_});
    }

    void placeAssets(const Document& document, bool isBinary, std::vector<SideFile>& sideFiles) const {
        const auto onWarning = [&](Warning warning) {
            warning.file = inputName();
            onWarning_(warning);
        };
        const AssetOptions options{.finder = FileFinder::forSceneIn(inputFolder()),
                                   .allowOutside = request_.allowOutside,
                                   .limits = request_.reader.limits,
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

            onWarning_({"from here the scene does not reach " + firstOf(names) + "; " + wayOut, output_});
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
        const bool isPacked = options.encryptWith || options.compressor.value_or("none") != "none";
        if (toPipe() && (isBinary || isPacked) && ::isatty(STDOUT_FILENO) != 0)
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
        "Compression and protection",
        {
            option("--compress", "none|zlib|zstd", request->compressor,
                   "Or a chain, a+b. OpenSceneGraph reads only zlib, in binary or as .gz"),
            option("--level", "N", request->level, "From 1, the fastest, to 12 for zlib and 19 for zstd"),
            flag("--checksum", request->checksum, "Record an MD5 digest, which detects accidents but not tampering"),
            flag("--no-checksum", request->noChecksum, "Leave out the checksum that IN had"),
            flag("--encrypt", request->encrypt, "Encrypt OUT, which OpenSceneGraph then cannot read"),
        });
    command.addGroup(
        "Images and other files",
        {
            choice("--images", "keep|embed|external", request->images, "Where images go (default: keep)"),
            flag("--copy-assets", request->copyAssets, "Copy the images and fonts that the scene names to beside OUT"),
            flag("--allow-outside", request->allowOutside,
                 "Embed or copy files from outside IN's folder and OSG_FILE_PATH"),
        });

    command.addGroup(
        "Schemas and custom domains",
        {
            repeatable("--target-domain", "NAME:VERSION", request->targetDomains,
                       "Write this version of a custom domain"),
            choice("--schema", "keep|embed|none", request->schema, "Whether a binary lists its fields (default: keep)"),
            option("--write-schema", "FILE", request->outputSchemaFile, "Also write a schema file that describes OUT"),
        });
    command.addGroup("Reading", request->reader.options());
    return command;
}

}  // namespace osgserial::cli
