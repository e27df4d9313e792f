#include <osgserial/core/compare.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/files.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/core/writing.h>

#include <algorithm>

#include "core/graph_writer.h"
#include "core/output_file.h"
#include "core/side_files.h"

namespace osgserial {
namespace {

void chooseCompressor(BinaryForm& form, const Registry& registry, const Encoding& encoding, const std::string& name) {
    if (name == "none") return form.compressor.clear();
    if (registry.findCompressor(name) == nullptr) {
        std::vector<std::string> names{"none"};
        for (const auto& compressor : registry.compressors()) names.emplace_back(compressor->name());
        throw Error(ErrorCode::Unsupported,
                    "no compressor is called " + inQuotes(name) + "; " + suggestChoice(name, names));
    }
    if (!encoding.isBinary()) {
        throw Error(ErrorCode::Unsupported,
                    "only binary files can be compressed, and " + std::string(encoding.name()) + " is text");
    }
    form.compressor = name;
}

void retarget(Document& document, int version) {
    if (version < oldestFileVersion || version > newestFileVersion) {
        throw Error(ErrorCode::Unsupported, "cannot write file version " + std::to_string(version) +
                                                "; choose one from " + std::to_string(oldestFileVersion) + " to " +
                                                std::to_string(newestFileVersion));
    }
    FileHeader& header = document.header;
    // Releases before 3.2 read neither block sizes nor the list of domains.
    if (!FileHeader::blockSizesAreUsual(version) && !header.domains.empty()) {
        throw Error(ErrorCode::Unsupported, "readers of file version " + std::to_string(version) +
                                                " cannot read custom domains, and this scene lists " +
                                                inQuotes(header.domains[0].name));
    }
    header.version = version;
    header.binary.blockSizes.reset();
    header.binary.statedVersion.reset();
    document.layoutVariants.clear();
}

/// The document with the header that the options ask for.
Document prepare(const Registry& registry, const Encoding& encoding, Document document, const WriteOptions& options) {
    if (!document.root) throw Error(ErrorCode::Misuse, "the document has no root");
    if (options.compressor) chooseCompressor(document.header.binary, registry, encoding, *options.compressor);
    if (options.targetVersion) retarget(document, *options.targetVersion);
    return document;
}

void encode(const Registry& registry, const Encoding& encoding, const Document& document, const WriteOptions& options,
            ByteSink& sink, WarningLog& warnings, GraphWriter::ImageFiles* imageFiles) {
    const auto iterator = encoding.openOutput(sink, document.header, registry);
    GraphWriter(registry, *iterator, document, options, warnings, imageFiles).write();
}

void verify(const Registry& registry, const Document& document, ByteView written, const WriteOptions& options) {
    std::string problem;
    try {
        const Document copy = readDocument(registry, written, {.limits = options.limits, .schema = options.schema});
        const std::vector<Difference> differences = compareDocuments(registry, document, copy, 1);
        if (differences.empty()) return;
        problem = differences[0].path + ": " + differences[0].description;
    } catch (const Error& error) {
        problem = error.what();
    }
    throw Error(ErrorCode::VerificationFailed, "verification failed, so nothing was written: " + problem);
}

}  // namespace

const Encoding& encodingFor(const Registry& registry, std::string_view format, const std::filesystem::path& path) {
    const std::string wanted = format.empty() ? extensionOf(path.filename().string()) : lowerCase(format);
    std::vector<std::string> names;
    for (const auto& encoding : registry.encodings()) {
        if (encoding->name() == wanted || std::ranges::count(encoding->extensions(), wanted) > 0) return *encoding;
        names.emplace_back(encoding->name());
    }
    const std::string problem = !format.empty()  ? "no format is called " + inQuotes(format)
                                : wanted.empty() ? "no extension says which format to write"
                                                 : "no format has the extension " + inQuotes("." + wanted);
    throw Error(ErrorCode::UnknownFormat, Diagnostic{problem + "; " + suggestChoice(wanted, names), path.string()});
}

void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options) {
    WarningLog warnings;
    try {
        const Encoding& encoding = encodingFor(registry, options.format, path);
        const Document prepared = prepare(registry, encoding, document, options);
        OutputFile file(path);
        if (!file.isRegular() && !options.sideFiles.empty())
            throw Error(ErrorCode::Io, "only a file can have side files");
        GraphWriter::ImageFiles imageFiles;
        encode(registry, encoding, prepared, options, file, warnings, file.isRegular() ? &imageFiles : nullptr);
        if (options.verify) verify(registry, prepared, file.readBack(), options);

        SideFiles sideFiles(path);
        for (const auto& [name, image] : imageFiles) sideFiles.write(name, image->data);
        for (const SideFile& sideFile : options.sideFiles) sideFiles.write(sideFile.name, sideFile.content);
        file.commit();
        sideFiles.keep();
    } catch (const Error& error) {
        throw error.inFile(path.string());
    }
    warnings.deliver(path.string(), options.onWarning);
}

Bytes writeToMemory(const Registry& registry, const Document& document, const WriteOptions& options) {
    if (!options.sideFiles.empty()) throw Error(ErrorCode::Misuse, "only a file can have side files");
    const std::string& format = options.format.empty() ? document.encoding : options.format;
    const Encoding& encoding = encodingFor(registry, format.empty() ? "osgb" : format);
    const Document prepared = prepare(registry, encoding, document, options);
    MemorySink sink;
    WarningLog warnings;
    encode(registry, encoding, prepared, options, sink, warnings, nullptr);
    if (options.verify) verify(registry, prepared, sink.bytes, options);
    warnings.deliver({}, options.onWarning);
    return std::move(sink.bytes);
}

}  // namespace osgserial
