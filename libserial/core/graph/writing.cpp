#include <osgserial/core/compare.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/core/write_context.h>

#include <algorithm>

#include "comparison/expanded_comparison.h"
#include "files/output_file.h"
#include "files/side_files.h"
#include "graph_writer.h"
#include "packaging/checksum.h"
#include "packaging/packaging.h"
#include "remnant_origins.h"

namespace osgserial {
namespace {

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

void requireKnownVersion(const Registry& registry, const Domain& domain) {
    const auto known = registry.domains().find(domain.name);
    if (known == registry.domains().end() || domain.version <= known->second) return;
    throw Error(ErrorCode::Unsupported, "cannot write version " + std::to_string(domain.version) + " of the domain " +
                                            domain.name + "; its wrappers know " + std::to_string(known->second));
}

/// The header comes first, but only the objects tell which versions it must state, and whether meshes must be expanded.
/// Searching the graph beforehand would slow every file, so the few that need either are started again.
template <class Write>
auto withHeaderForObjects(const Registry& registry, Document document, const WriteOptions& options,
                          const Write& write) {
    std::optional<ExpandedMeshes> expanded;
    while (true) {
        try {
            return write(document, expanded ? &*expanded : nullptr);
        } catch (const UnexpandedMesh&) {
            expanded = expandMeshes(registry, document.root, options.limits);
        } catch (const UnlistedDomain& domain) {
            const std::string name(domain.name);
            setDomain(document.header, {name, registry.domains().at(name)});
            if (!document.origins.empty()) followUnknownContent(registry, document, options);
        } catch (const ForeignRemnant& remnant) {
            followUnknownContent(registry, document, options);
            document.origins.insert(remnant.origin);  // A layout may write objects that no walk finds.
        }
    }
}

/// One file to be written: the document with the header that the options ask for, and the layers around it.
class Output {
public:
    Output(const Registry& registry, const Format& format, Document document, const WriteOptions& options,
           const std::filesystem::path& path, const ExpandedMeshes* expanded, const WriteContext& context = {})
        : registry_(registry),
          format_(format),
          encoding_(dynamic_cast<const Encoding*>(&format)),
          document_(std::move(document)),
          options_(options),
          expanded_(expanded),
          encryption_(encryptionFor(document_, options)),
          standsAlone_(path.empty() || (encryption_ && !encryption_.seals(path))),
          replacesOriginal_(!path.empty() && document_.sources && document_.sources->isOriginal(path)),
          originalVersion_(document_.header.version) {
        if (!document_.root) throw Error(ErrorCode::Misuse, "the document has no root");
        if (standsAlone_ && !options.sideFiles.empty())
            throw Error(ErrorCode::Misuse, "only a plain file, or one in a sealed folder, can have side files");
        if (!options.encryptWith && encryption_ && traitsOf(format).isForExchange &&
            !document_.sources->isOriginal(path))
            refuseToExpose();
        if (options.verify && traitsOf(format).isForExchange) {
            throw Error(
                ErrorCode::Misuse,
                std::string(format.name()) + " holds a model made from the scene, so it cannot be verified against it");
        }
        checkModelOptions(format, options);
        if (context.keepsWholeFileCompression && !options.compressor)
            wholeFileCompressor_ = document_.packaging.compressor;
        chooseCompressors(compressorForExtension(registry, format.name() == "osgz" ? "scene.osg.gz" : path));
        for (const Domain& domain : options.domains) {
            requireKnownVersion(registry, domain);
            setDomain(document_.header, domain);
        }
        if (options.targetVersion) retarget(document_, *options.targetVersion);
        keepSchemaOfUnknownClasses(registry, document_);
        chooseChecksum();
    }

    /// `path` is empty for what is no file in a folder.
    void writeTo(ByteSink& sink, const std::filesystem::path& path) {
        const std::filesystem::path besideSideFiles = standsAlone_ ? "" : path;
        if (!hasChecksum_ && wholeFileCompressor_.empty() && !encryption_) return encode(sink, besideSideFiles);
        MemorySink plain;
        encode(plain, besideSideFiles);
        if (hasChecksum_) checksum::fillIn(plain.bytes);
        if (wholeFileCompressor_.empty()) return encryption_.write(plain.bytes, sink, path);
        if (!encryption_) return compressWhole(registry_, plain.bytes, wholeFileCompressor_, options_, sink);
        MemorySink compressed;
        compressWhole(registry_, plain.bytes, wholeFileCompressor_, options_, compressed);
        encryption_.write(compressed.bytes, sink, path);
    }

    FileOptions sideFileOptions() const {
        const std::shared_ptr<Sources>& sources = document_.sources;
        return {sources, sources ? sources->audience() : Audience(), encryption_};
    }

    void writeSideFiles(SideFiles& files) const {
        for (const auto& [name, image] : imageFiles_) files.write(name, image->data);
        for (const SideFile& sideFile : formatFiles_) files.write(sideFile.name, sideFile.content);
        for (const SideFile& sideFile : options_.sideFiles) files.write(sideFile.name, sideFile.content);
    }

    void verify(ByteView written) const {
        ReadOptions reading{.limits = options_.limits,
                            .schema = options_.schema,
                            .keys = encryption_.keys,
                            .threads = options_.threads};
        reading.limits.maxInflationRatio = 0;
        std::string problem;
        try {
            const Document copy = readDocument(registry_, written, reading);
            const std::vector<Difference> differences =
                compareExpanded(registry_, document_, copy,
                                {.most = 1, .allowTargetLoss = options_.targetVersion.has_value()}, expanded_)
                    .differences;
            dismantle(registry_, copy.root);
            if (differences.empty()) return;
            problem = differences[0].path + ": " + differences[0].description;
        } catch (const Error& error) {
            problem = error.what();
        }
        throw Error(ErrorCode::VerificationFailed, "verification failed, so nothing was written: " + problem);
    }

    WarningLog warnings;

private:
    [[noreturn]] void refuseToExpose() const {
        throw Error(ErrorCode::WouldExpose, "the scene is encrypted, and the programs that read " +
                                                std::string(format_.name()) + " cannot decrypt it");
    }

    void chooseCompressors(const Compressor* ofExtension) {
        BinaryForm& form = document_.header.binary;
        const bool compressesPayload = encoding_ != nullptr && encoding_->isBinary();
        const std::string asked = options_.compressor == "none" ? "" : options_.compressor.value_or("");
        if (!asked.empty()) static_cast<void>(CompressorChain(registry_, asked));  // Fails before the work is done.

        if (ofExtension != nullptr) wholeFileCompressor_ = ofExtension->name();
        if (ofExtension != nullptr && encryption_ && standsAlone_) {
            throw Error(ErrorCode::Misuse,
                        "an encrypted file is no ." + std::string(ofExtension->fileExtension()) +
                            " file; leave that extension out and name the compressor, or decrypt it");
        }
        if (options_.compressor && ofExtension != nullptr && asked != wholeFileCompressor_) {
            throw Error(ErrorCode::Misuse,
                        "the extension asks for " + wholeFileCompressor_ + ", not for " + *options_.compressor);
        }
        if (options_.compressor) form.compressor = compressesPayload && ofExtension == nullptr ? asked : "";
        if (options_.compressor && !compressesPayload) wholeFileCompressor_ = asked;

        if (!options_.level || !wholeFileCompressor_.empty()) return;
        if (!compressesPayload || form.compressor.empty()) throw Error(ErrorCode::Misuse, "a level needs a compressor");
        form.level = options_.level;
    }

    void chooseChecksum() {
        const bool hasPlace = encoding_ != nullptr &&
                              (!options_.targetVersion || FileHeader::blockSizesAreUsual(*options_.targetVersion));
        hasChecksum_ = options_.checksum.value_or(!document_.packaging.checksum.empty());
        if (hasChecksum_ && !hasPlace) {
            const std::string reason = "only OpenSceneGraph's formats, for 3.2 and later, have a place for a checksum";
            if (options_.checksum) throw Error(ErrorCode::Unsupported, reason);
            warnings.add({reason + "; left out"});
            hasChecksum_ = false;
        }
        if (hasChecksum_) checksum::reserveIn(document_.header);
    }

    void reportHidden(const annex::HiddenContent& hidden, const std::string& dialect) {
        if (hidden.isEmpty()) return;
        bool refuses = options_.strict;
        if (replacesOriginal_) {  // What the original hid already does no new harm.
            const bool hidesMore = format_.name() != document_.format || hidden.wasVisibleIn(dialect, originalVersion_);
            refuses = hidesMore && (options_.strict || !options_.allowLoss);
        }
        if (refuses) throw Error(ErrorCode::WouldLoseData, hidden.describe());
        warnings.add({hidden.describe()});
    }

    void reportBadIndices() {
        if (expanded_ == nullptr || expanded_->badIndices == 0) return;
        const std::string problem =
            "indices outside their arrays (" + std::to_string(expanded_->badIndices) + ") are replaced by 0";
        if (options_.strict || (replacesOriginal_ && !options_.allowLoss))
            throw Error(ErrorCode::WouldLoseData, problem);
        warnings.add({problem});
    }

    void encode(ByteSink& sink, const std::filesystem::path& path) {
        if (encoding_ != nullptr) {
            GraphWriter::ImageFiles* imageFiles = path.empty() ? nullptr : &imageFiles_;
            const auto iterator = encoding_->openOutput(sink, document_.header, registry_);
            GraphWriter writer(registry_, *iterator, document_, options_, warnings, imageFiles, expanded_);
            writer.write();
            reportBadIndices();
            return reportHidden(writer.hiddenContent(), iterator->dialect());
        }
        WriteOptions logging = options_;
        logging.onWarning = [&](const Warning& warning) { warnings.add(warning); };
        Destination destination{.sink = sink, .path = path, .namesByContent = static_cast<bool>(encryption_)};
        static_cast<const FileFormat&>(format_).write(document_, destination, registry_, logging);
        formatFiles_ = std::move(destination.sideFiles);
        if (!encryption_ && encryptionFor(document_, options_)) refuseToExpose();  // It took in an encrypted texture.
    }

    const Registry& registry_;
    const Format& format_;
    const Encoding* encoding_;  ///< The format, if it is one.
    Document document_;
    const WriteOptions& options_;
    const ExpandedMeshes* expanded_;
    Encryption encryption_;
    bool standsAlone_;  ///< It can have no side files.
    bool replacesOriginal_;
    int originalVersion_;
    std::string wholeFileCompressor_;
    bool hasChecksum_ = false;
    GraphWriter::ImageFiles imageFiles_;
    std::vector<SideFile> formatFiles_;
};

/// No list names all that a model's reader passes over, such as comments and the shape of faces. But nothing is lost if
/// reading and writing give the file again.
bool isReproducible(const Registry& registry, const Document& document, const std::filesystem::path& path,
                    const WriteOptions& options) {
    const std::shared_ptr<Keyring> keys = document.sources->encryption().keys;
    const Document model =
        readDocument(registry, path, {.limits = options.limits, .keys = keys, .keepsAxes = options.keepsAxes});
    const WriteOptions plain{.decrypt = true, .keepsAxes = options.keepsAxes, .limits = options.limits};
    MemorySink again;
    Output(registry, formatFor(registry, model.format), model, plain, path, nullptr).writeTo(again, path);
    return again.bytes == model.sources->read(path);
}

/// What the document's own file holds and the new one would not is gone for good.
void requireLosslessReplacement(const Registry& registry, const Document& document, const Format& format,
                                const std::filesystem::path& path, const WriteOptions& options) {
    if (document.omission) throw Error(ErrorCode::WouldLoseData, *document.omission);
    const Format* original = registry.findFormat(document.format);
    if (original == nullptr || !(traitsOf(*original).isForExchange || traitsOf(format).isForExchange)) return;
    if (original == &format && isReproducible(registry, document, path, options)) return;
    throw Error(ErrorCode::WouldLoseData,
                "this file would be replaced by a model made from it, without what a scene or the format has no "
                "place for, such as comments, custom attributes and the shape of faces");
}

}  // namespace

void checkModelOptions(const Format& format, const WriteOptions& options) {
    const auto refuse = [](const std::string& message) { throw Error(ErrorCode::Misuse, message); };
    const std::string name(format.name());
    const bool compresses = options.meshCompression != MeshCompression::None;
    if (compresses && name != "glb" && name != "gltf")
        refuse("--compress-meshes is for glb and gltf, and " + name + " cannot hold such meshes");
    if (options.meshPrecision && !compresses) refuse("--precision needs --compress-meshes, since nothing else rounds");
    if (options.meshPrecision && !(*options.meshPrecision > 0)) refuse("--precision must be above 0");
    if (options.textureFormat != TextureFormat::Keep && !traitsOf(format).isForExchange)
        refuse("--texture-format is for models such as glb, and " + name + " keeps its images as they are");
}

Encryption encryptionFor(const Document& document, const WriteOptions& options) {
    if (options.encryptWith && options.decrypt) throw Error(ErrorCode::Misuse, "a file cannot be encrypted and plain");
    if (options.encryptWith || options.decrypt) return {options.encryptWith};
    Encryption inherited = document.sources ? document.sources->encryption() : Encryption();
    if (inherited || !document.packaging.isEncrypted) return inherited;
    throw Error(ErrorCode::WouldExpose, "the scene was encrypted, and its document no longer has the keys");
}

const Format& formatFor(const Registry& registry, std::string_view format, const std::filesystem::path& path) {
    const std::filesystem::path name =
        compressorForExtension(registry, path) != nullptr ? path.stem() : path.filename();
    const std::string wanted = format.empty() ? extensionOf(name.string()) : lowerCase(format);
    const Format* found = registry.findFormat(wanted);
    if (found != nullptr && traitsOf(*found).canWrite) return *found;
    std::vector<std::string> names;
    for (const auto& each : registry.formats()) {
        if (traitsOf(*each).canWrite) names.emplace_back(each->name());
    }
    const std::string problem = found != nullptr  ? std::string(found->name()) + " cannot be written"
                                : !format.empty() ? "no format is called " + inQuotes(format)
                                : wanted.empty()  ? "no extension says which format to write"
                                                  : "no format has the extension " + inQuotes("." + wanted);
    throw Error(ErrorCode::UnknownFormat,
                Diagnostic{problem + "; " + suggestChoice(found != nullptr ? "" : wanted, names), path.string()});
}

void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options) {
    writeDocument(registry, document, path, options, {});
}

void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options, const WriteContext& context) {
    try {
        const Format& format = formatFor(registry, options.format, path);
        if (document.sources && document.sources->isOriginal(path) && !options.allowLoss)
            requireLosslessReplacement(registry, document, format, path, options);

        std::unique_ptr<OutputFile> file;  // Kept until the next is open, or the reader of a named pipe would leave.
        withHeaderForObjects(registry, document, options, [&](const Document& listed, const ExpandedMeshes* expanded) {
            Output output(registry, format, listed, options, path, expanded, context);
            FileOptions settings{.sources = document.sources, .encryption = encryptionFor(document, options)};
            file = std::make_unique<OutputFile>(path, std::move(settings));
            if (!file->isRegular() && !options.sideFiles.empty())
                throw Error(ErrorCode::Io, "only a file can have side files");
            output.writeTo(*file, file->isRegular() ? path : std::filesystem::path());
            if (options.verify) output.verify(file->readBack());

            SideFiles sideFiles(path, output.sideFileOptions(), context.sharesFolder);
            output.writeSideFiles(sideFiles);
            file->commit([&](const std::filesystem::path& written) {
                if (context.beforeCommit) context.beforeCommit(written, sideFiles.paths());
            });
            sideFiles.keep();
            output.warnings.deliver(path.string(), options.onWarning);
        });
    } catch (const Error& error) {
        throw error.inFile(path.string());
    }
}

Bytes writeToMemory(const Registry& registry, const Document& document, const WriteOptions& options) {
    const std::string& name = options.format.empty() ? document.format : options.format;
    return withHeaderForObjects(
        registry, document, options, [&](const Document& listed, const ExpandedMeshes* expanded) {
            Output output(registry, formatFor(registry, name.empty() ? "osgb" : name), listed, options, {}, expanded);
            MemorySink sink;
            output.writeTo(sink, {});
            if (options.verify) output.verify(sink.bytes);
            output.warnings.deliver({}, options.onWarning);
            return std::move(sink.bytes);
        });
}

}  // namespace osgserial
