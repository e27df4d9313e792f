#include "convert.h"

#include <osgserial/core/files.h>
#include <osgserial/core/format.h>
#include <unistd.h>

#include <algorithm>

#include "terminal.h"

namespace osgserial::cli {
namespace {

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

/// The error, with the option that gets past it.
Error withWayOut(const Error& error, const ConvertRequest& request) {
    Diagnostic diagnostic = error.diagnostic();
    if (error.code() == ErrorCode::WouldLoseData && !request.allowLoss && !request.reader.strict)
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
                             .strict = request_.reader.strict,
                             .allowOutside = request_.reader.allowOutside,
                             .keepsAxes = request_.keepsAxes,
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
        placeAssets(registry_, request_, output_, document, options);
        chooseSchema(document, isBinary, options);

        progress_.setStep("writing " + output_);
        write(document, isBinary, options);
    }

private:
    bool toPipe() const { return output_ == pipeName; }
    std::string inputName() const { return cli::inputName(request_.input); }

    void checkPaths() const {
        if (toPipe() && request_.format.empty())
            refuse("standard output has no extension to name its format; add --to osgb, osgt or osgx");
        if (toPipe() && request_.wantsSideFiles()) {
            refuse("--copy-assets and --images external put files beside OUT, so it cannot be standard output");
        }
        if (request_.checksum && request_.noChecksum) refuse("--checksum and --no-checksum exclude each other");
        const std::string& schemaFile = request_.outputSchemaFile;
        request_.reader.secret.refuseToReplace(output_);
        if (schemaFile.empty()) return;
        request_.reader.secret.refuseToReplace(schemaFile);
        if (isSameFile(schemaFile, output_) || isSameFile(schemaFile, request_.input))
            refuse("--write-schema needs a file of its own", schemaFile);
        if (::access(("." / std::filesystem::path(schemaFile)).parent_path().c_str(), W_OK) != 0)
            refuse("cannot write in that folder", schemaFile);
    }

    void choosePackaging(const Document& document, WriteOptions& options) const {
        // A file that is replaced stays what it was, unless it is asked to change.
        options.keepsWholeFileCompression = request_.inPlace;
        const SecretSource& secret = request_.reader.secret;
        if (!request_.encrypt && !document.packaging.isEncrypted && secret.namesAFile()) {
            refuse("this file is not encrypted; to encrypt the output, add --encrypt", inputName());
        }
        if (!request_.encrypt && !(request_.inPlace && document.packaging.isEncrypted)) return;
        if (request_.wantsSideFiles()) {
            refuse(
                "--copy-assets and --images external would leave plain files beside an encrypted scene; use --images "
                "embed");
        }
        options.encryptWith = secret.forWriting();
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
        if (toPipe()) {
            printResult(asText(writeToMemory(registry_, document, options)));
        } else {
            writeDocument(registry_, document, output_, options);
        }
        if (!request_.outputSchemaFile.empty()) writeFile(request_.outputSchemaFile, asBytes(schemaFileFor(registry_)));
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    std::string output_;
    std::function<void(const Warning&)> onWarning_;
    Progress progress_;
};

}  // namespace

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

}  // namespace osgserial::cli
