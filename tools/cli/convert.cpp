// The conversion of one scene, from reading to writing.

#include "convert.h"

#include <osgserial/core/format.h>
#include <unistd.h>

#include <algorithm>

#include "editing/convert_edits.h"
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
    if (error.code() == ErrorCode::WouldLoseData && !request.allowLoss && (request.inPlace || !request.reader.strict))
        diagnostic.message += "; add --allow-loss to leave that out";
    return {error.code(), std::move(diagnostic)};
}

class Conversion {
public:
    Conversion(const Registry& registry, const ConvertRequest& request, const ConversionJob& job)
        : registry_(registry), request_(request), job_(job) {}

    Document run() const {
        WriteOptions options = writeOptionsOf(request_);
        options.threads = request_.reader.threads();
        options.onWarning = job_.onWarning;

        job_.onStep("reading " + inputName(job_.input));
        FileReferenceIndex references;
        Document document = readAndEdit(registry_, request_, job_, references);
        if (!job_.tree && FileVersion::of(job_.output) && !request_.inPlace)
            protectNamedFiles(document, references.references());
        if (job_.relink) job_.relink(references.references());
        options.format = job_.format.empty() ? document.format : job_.format;
        const bool isBinary = formatFor(registry_, options.format).isBinary();
        placeAssets(registry_, request_, job_, document, references, options);
        choosePackaging(document, options);
        chooseSchema(document, isBinary, options);

        job_.onStep("writing " + job_.output);
        write(document, isBinary, options);
        return document;
    }

private:
    void choosePackaging(const Document& document, WriteOptions& options) const {
        const bool mayHaveForgotten = !request_.decrypt && !job_.tree && request_.reader.secret.namesAFile();
        if (mayHaveForgotten && !encryptionFor(document, options))
            refuse("this file is not encrypted; to encrypt the output, add --encrypt", inputName(job_.input));
    }

    void chooseSchema(Document& document, bool isBinary, const WriteOptions& options) const {
        const bool describesOutput =
            request_.schema == ConvertRequest::Schema::Embed || !request_.outputSchemaFile.empty();
        if (describesOutput && !isBinary)
            refuse("only binary files have schemas, and " + options.format + " is text", job_.output);
        std::optional<std::string>& embedded = document.header.binary.schema;
        if (request_.schema == ConvertRequest::Schema::None) embedded.reset();
        if (request_.schema == ConvertRequest::Schema::Embed) embedded = embeddedSchemaFor(registry_, document.root);
    }

    void write(const Document& document, bool isBinary, const WriteOptions& options) const {
        if (job_.output != pipeName)
            return writeDocument(registry_, document, job_.output, options,
                                 {request_.inPlace, job_.tree.has_value(), job_.beforeCommit});
        const bool isPacked = encryptionFor(document, options) || options.compressor.value_or("none") != "none";
        if ((isBinary || isPacked) && ::isatty(STDOUT_FILENO) != 0)
            refuse(std::string("a terminal cannot show binary; redirect it, or choose --to osgt") +
                   (encryptionFor(document, options) ? " and --decrypt" : ""));
        printResult(asText(writeToMemory(registry_, document, options)));
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    const ConversionJob& job_;
};

}  // namespace

WriteOptions writeOptionsOf(const ConvertRequest& request) {
    if (request.checksum && request.noChecksum) refuse("--checksum and --no-checksum exclude each other");
    if (request.encrypt && request.decrypt) refuse("--encrypt and --decrypt exclude each other");
    const SecretSource* secret = request.encrypt ? &request.reader.secret : request.newSecret;
    WriteOptions options{.compressor = request.compressor,
                         .encryptWith = secret != nullptr ? secret->forWriting() : nullptr,
                         .decrypt = request.decrypt,
                         .allowLoss = request.allowLoss,
                         .strict = request.reader.strict,
                         .allowOutside = request.reader.allowOutside,
                         .keepsAxes = request.keepsAxes,
                         .verify = request.verify,
                         .limits = request.reader.limits};
    if (request.level) options.level = parseLevel(*request.level);
    if (request.checksum || request.noChecksum) options.checksum = request.checksum;
    if (request.targetVersion) options.targetVersion = parseTargetVersion(*request.targetVersion);
    std::ranges::transform(request.targetDomains, std::back_inserter(options.domains), parseDomain);
    return options;
}

Document convertScene(const Registry& registry, const ConvertRequest& request, const ConversionJob& job) {
    try {
        return Conversion(registry, request, job).run();
    } catch (const Error& error) {
        throw withWayOut(error, request);
    }
}

}  // namespace osgserial::cli
