#include <osgserial/assets/assets.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/format.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/object_walk.h>

#include <set>

#include "convert.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

using Kind = FileReference::Kind;
using Images = ConvertRequest::Images;

class AssetPlacement {
public:
    AssetPlacement(const Registry& registry, const ConvertRequest& request, const ConversionJob& job,
                   const Document& document, const FileReferenceIndex& references, WriteOptions& options)
        : registry_(registry),
          request_(request),
          job_(job),
          document_(document),
          root_(document.root),
          inputFolder_(document.folder),
          references_(references),
          options_(options) {}

    void run() {
        const auto onWarning = [&](Warning warning) {
            warning.file = inputName(job_.input);
            options_.onWarning(warning);
        };
        const AssetOptions settings{FileFinder::of(document_),
                                    request_.reader.allowOutside,
                                    request_.reader.limits,
                                    onWarning,
                                    job_.tree};
        if (job_.tree) document_.sources->addFolder(*job_.tree);
        requirePlaceForSideFiles();
        const bool takesImagesInside = request_.encrypt && !job_.tree && isEncryptedAlone();
        if (request_.images == Images::Embed || takesImagesInside) {
            const bool holdsFiles = takesImagesInside || formatFor(registry_, options_.format).isBinary();
            embedImages(registry_, root_, holdsFiles ? EmbedAs::File : EmbedAs::Pixels, settings);
        }
        if (request_.copyAssets) copyAssets(registry_, root_, outputFolder(), options_.sideFiles, settings);
        warnAboutBrokenReferences(settings.finder);
        if (request_.images == Images::External)
            externaliseImages(registry_, root_, outputFolder(), options_.sideFiles, settings);
        requirePlaceForSideFiles();  // One of them may have been encrypted.
        if (takesImagesInside) warnAboutPlainFiles();
    }

private:
    const fs::path& inputFolder() const { return inputFolder_; }
    fs::path outputFolder() const { return fs::path(job_.output).parent_path(); }

    bool isEncryptedAlone() const {
        const Encryption encryption = encryptionFor(document_, options_);
        return encryption && !encryption.seals(job_.output);
    }

    void requirePlaceForSideFiles() const {
        if (!request_.wantsSideFiles() || !isEncryptedAlone()) return;
        refuse(
            "--copy-assets and --images external would leave plain files beside an encrypted scene; use --images "
            "embed, or --decrypt");
    }

    void warnAbout(const std::set<std::string>& names, const std::string& problem, const std::string& wayOut) const {
        if (names.empty()) return;
        const std::string more = names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : "";
        options_.onWarning({problem + " " + inQuotes(*names.begin()) + more + wayOut, job_.output});
    }

    void warnAboutBrokenReferences(const FileFinder& fromInput) const {
        if (job_.tree || job_.input == pipeName || job_.output == pipeName) return;
        const std::vector<FileReference> references = references_.references();
        if (references.empty() || isSameFile(inputFolder(), outputFolder())) return;
        std::set<std::string> assets;
        std::set<std::string> scenes;
        for (const FileReference& reference : references) {
            if (reference.kind == Kind::Scene) scenes.insert(reference.fullName());
            if (reference.kind != Kind::Scene && !request_.copyAssets) assets.insert(*reference.name);
        }
        const FileFinder fromOutput = FileFinder::forSceneIn(outputFolder());
        // A child scene may have been converted too, but an image of another size is another image.
        std::erase_if(scenes, [&](const std::string& name) { return !fromInput.find(name) || fromOutput.find(name); });
        std::erase_if(assets, [&](const std::string& name) {
            const auto meant = fromInput.find(name);
            const auto reached = fromOutput.find(name);
            std::error_code error;
            return !meant || (reached && fs::file_size(*reached, error) == fs::file_size(*meant, error));
        });
        const std::string embedding = request_.images == Images::Embed || request_.encrypt ? "" : "--images embed";
        const std::string wayOut =
            isEncryptedAlone() ? "; " + (embedding.empty() ? "encrypt its whole folder instead" : "add " + embedding)
                               : "; add --copy-assets" + (embedding.empty() ? "" : " or " + embedding);
        warnAbout(assets, "from here the scene does not reach", wayOut);
        warnAbout(scenes, "from here the scene does not reach",
                  "; add --recursive, or put its child files in the same place relative to it");
    }

    /// These are inputs, which other scenes may need as they are.
    void warnAboutPlainFiles() const {
        const FileFinder finder = FileFinder::forSceneIn(outputFolder());
        std::set<std::string> children;
        for (const FileReference& reference : references_.references()) {
            const auto file = reference.kind == Kind::Scene ? finder.find(reference.fullName()) : std::nullopt;
            if (file && !envelopeOfFile(*file)) children.insert(reference.fullName());
        }
        warnAbout(children, "the files that it loads stay plain:", "; encrypt their folder, or add --recursive");

        std::set<std::string> pictures;
        forEachObject(registry_, root_, [&](const Ref<Object>& object) {
            const Ref<Image> image = as<Image>(object);
            if (!image || image->storage != Image::Storage::EmbeddedFile) return;
            for (const std::string& name : {image->fileName, sideFileName(registry_, *image)}) {
                const auto file = request_.inPlace ? finder.find(name) : std::nullopt;
                if (file && !envelopeOfFile(*file)) pictures.insert(file->lexically_normal().string());
            }
        });
        warnAbout(pictures, "a plain copy of an image stays:", "; delete it unless another scene needs it");
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    const ConversionJob& job_;
    const Document& document_;
    const Ref<Object>& root_;
    fs::path inputFolder_;
    const FileReferenceIndex& references_;
    WriteOptions& options_;
};

}  // namespace

bool ConvertRequest::embeds(const FileReference& reference) const {
    const Ref<Image> image = as<Image>(reference.owner);
    return images == Images::Embed && image && reference.name.get() == &image->fileName;
}

void placeAssets(const Registry& registry, const ConvertRequest& request, const ConversionJob& job,
                 const Document& document, const FileReferenceIndex& references, WriteOptions& options) {
    if (traitsOf(formatFor(registry, options.format)).isForExchange) {
        if (request.images == Images::Keep && !request.copyAssets) return;
        refuse(options.format + " takes its textures along by itself; leave out --images and --copy-assets");
    }
    try {
        AssetPlacement(registry, request, job, document, references, options).run();
    } catch (const Error& error) {
        throw error.inFile(inputName(job.input));
    }
}

}  // namespace osgserial::cli
