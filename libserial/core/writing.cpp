#include <osgserial/core/compare.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/files.h>
#include <osgserial/core/object_walk.h>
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

void chooseCompressor(BinaryForm& form, const Registry& registry, const Format& format, const std::string& name) {
    if (name == "none") return form.compressor.clear();
    if (registry.findCompressor(name) == nullptr) {
        std::vector<std::string> names{"none"};
        for (const auto& compressor : registry.compressors()) names.emplace_back(compressor->name());
        throw Error(ErrorCode::Unsupported,
                    "no compressor is called " + inQuotes(name) + "; " + suggestChoice(name, names));
    }
    if (!format.isBinary() || dynamic_cast<const Encoding*>(&format) == nullptr) {
        throw Error(ErrorCode::Unsupported, std::string(format.name()) + " files cannot be compressed; osgb files can");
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

void setDomain(FileHeader& header, const Domain& domain) {
    const auto listed = std::ranges::find(header.domains, domain.name, &Domain::name);
    if (listed != header.domains.end()) {
        *listed = domain;
    } else {
        header.domains.push_back(domain);
    }
}

/// An object that did not come from the document's file may belong to a domain that the header does not list.
void listDomainsOfNewObjects(const Registry& registry, Document& document) {
    std::map<std::string, int> unlisted = registry.domains();
    for (const Domain& domain : document.header.domains) unlisted.erase(domain.name);
    if (unlisted.empty()) return;
    forEachObject(registry, document.root, [&](const Ref<Object>& each) {
        const Object& object = *each;
        const bool isFromFile = object.provenance.id && !document.format.empty();
        const RegisteredClass* registered = isFromFile ? nullptr : registry.findClass(typeid(object));
        if (registered == nullptr) return;
        for (const Associate& link : registered->chain) {
            const auto domain = unlisted.find(std::string(link.wrapper->domain));
            if (domain != unlisted.end()) setDomain(document.header, {domain->first, domain->second});
        }
    });
}

/// The document with the header that the options ask for.
Document prepare(const Registry& registry, const Format& format, Document document, const WriteOptions& options) {
    if (!document.root) throw Error(ErrorCode::Misuse, "the document has no root");
    if (options.compressor) chooseCompressor(document.header.binary, registry, format, *options.compressor);
    listDomainsOfNewObjects(registry, document);
    for (const Domain& domain : options.domains) setDomain(document.header, domain);
    if (options.targetVersion) retarget(document, *options.targetVersion);
    return document;
}

void encode(const Registry& registry, const Format& format, const Document& document, const WriteOptions& options,
            ByteSink& sink, WarningLog& warnings, GraphWriter::ImageFiles* imageFiles) {
    if (const auto* encoding = dynamic_cast<const Encoding*>(&format)) {
        const auto iterator = encoding->openOutput(sink, document.header, registry);
        return GraphWriter(registry, *iterator, document, options, warnings, imageFiles).write();
    }
    WriteOptions logging = options;
    logging.onWarning = [&](const Warning& warning) { warnings.add(warning); };
    static_cast<const FileFormat&>(format).write(document, sink, registry, logging);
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

const Format& formatFor(const Registry& registry, std::string_view format, const std::filesystem::path& path) {
    const std::string wanted = format.empty() ? extensionOf(path.filename().string()) : lowerCase(format);
    if (const Format* found = registry.findFormat(wanted)) return *found;
    std::vector<std::string> names;
    for (const auto& each : registry.formats()) names.emplace_back(each->name());
    const std::string problem = !format.empty()  ? "no format is called " + inQuotes(format)
                                : wanted.empty() ? "no extension says which format to write"
                                                 : "no format has the extension " + inQuotes("." + wanted);
    throw Error(ErrorCode::UnknownFormat, Diagnostic{problem + "; " + suggestChoice(wanted, names), path.string()});
}

void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options) {
    WarningLog warnings;
    try {
        const Format& format = formatFor(registry, options.format, path);
        const Document prepared = prepare(registry, format, document, options);
        OutputFile file(path);
        if (!file.isRegular() && !options.sideFiles.empty())
            throw Error(ErrorCode::Io, "only a file can have side files");
        GraphWriter::ImageFiles imageFiles;
        encode(registry, format, prepared, options, file, warnings, file.isRegular() ? &imageFiles : nullptr);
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
    const std::string& name = options.format.empty() ? document.format : options.format;
    const Format& format = formatFor(registry, name.empty() ? "osgb" : name);
    const Document prepared = prepare(registry, format, document, options);
    MemorySink sink;
    WarningLog warnings;
    encode(registry, format, prepared, options, sink, warnings, nullptr);
    if (options.verify) verify(registry, prepared, sink.bytes, options);
    warnings.deliver({}, options.onWarning);
    return std::move(sink.bytes);
}

}  // namespace osgserial
