#include <osgserial/assets/assets.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

using Storage = Image::Storage;

/// Says one thing about any number of files.
class Complaint {
public:
    explicit Complaint(std::string what) : what_(std::move(what)) {}

    void add(std::string_view name) {
        if (count_++ == 0) first_ = name;
    }

    void deliver(const AssetOptions& options) const {
        if (count_ == 0 || !options.onWarning) return;
        options.onWarning(
            {what_ + ": " + inQuotes(first_) + (count_ > 1 ? " and " + std::to_string(count_ - 1) + " more" : "")});
    }

private:
    std::string what_;
    std::string first_;
    std::size_t count_ = 0;
};

std::vector<Ref<Image>> imagesOf(const Registry& registry, const Ref<Object>& root) {
    std::vector<Ref<Image>> images;
    forEachObject(registry, root, [&](const Ref<Object>& object) {
        if (Ref<Image> image = as<Image>(object)) images.push_back(std::move(image));
    });
    return images;
}

bool isInTree(const fs::path& file, const AssetOptions& options) {
    return options.tree && FileFinder({*options.tree}).isInside(file);
}

std::optional<fs::path> findAsset(std::string_view name, const AssetOptions& options) {
    std::optional<fs::path> file = options.finder.find(name);
    if (!file && options.sources) options.sources->addMissing();
    if (!file || options.allowOutside || options.finder.isInside(*file) || isInTree(*file, options)) return file;
    throw Error(ErrorCode::NotAllowed,
                "the scene names " + inQuotes(name) + ", which lies outside its folder and OSG_FILE_PATH");
}

/// Replaces the picture, and keeps what else the scene says about the image.
void setPicture(Image& image, Image picture) {
    picture.fileName = std::move(image.fileName);
    picture.unknownClassName = std::move(image.unknownClassName);
    picture.writeHint =
        picture.storage == Storage::External ? Image::WriteHint::ExternalFile : Image::WriteHint::StoreInline;
    static_cast<BufferData&>(picture) = std::move(static_cast<BufferData&>(image));
    image = std::move(picture);
}

Image pictureStoredAs(Storage storage, Bytes data = {}) {
    Image picture;
    picture.storage = storage;
    picture.data = std::move(data);
    return picture;
}

const ImageCodec* exactCodecFor(const Registry& registry, const Image& image) {
    for (const auto& codec : registry.imageCodecs()) {
        if (codec->holdsExactly(image)) return codec.get();
    }
    return nullptr;
}

}  // namespace

void embedImages(const Registry& registry, const Ref<Object>& root, EmbedAs form, const AssetOptions& options) {
    Complaint missing("missing or empty, so still external");
    Complaint unrecognised("embedded, although it is in no image format that osgserial knows");
    for (const Ref<Image>& image : imagesOf(registry, root)) {
        if (image->storage != Storage::External && image->storage != Storage::WrittenOut) continue;
        const std::optional<fs::path> file = findAsset(image->fileName, options);
        Bytes content = file ? readFile(*file, options.sources) : Bytes();
        if (content.empty()) {
            missing.add(image->fileName);
            continue;
        }
        const ImageCodec* codec = findImageCodec(registry, content);
        if (codec == nullptr) unrecognised.add(image->fileName);
        try {
            setPicture(*image, form == EmbedAs::Pixels && codec != nullptr
                                   ? std::move(*codec->decode(content, options.limits.maxImageBytes))
                                   : pictureStoredAs(Storage::EmbeddedFile, std::move(content)));
        } catch (const Error& error) {
            throw error.inFile(file->string());
        }
    }
    Complaint byNameOnly("its class can only name a file, so still external");
    for (const FileReference& reference : fileReferencesOf(registry, root)) {
        const Ref<Image> image = as<Image>(reference.owner);
        const bool isOwnFile = image && reference.name.get() == &image->fileName;
        if (reference.kind == FileReference::Kind::Image && !isOwnFile) byNameOnly.add(*reference.name);
    }
    for (const Complaint* complaint : {&missing, &unrecognised, &byNameOnly}) complaint->deliver(options);
}

void externaliseImages(const Registry& registry, const Ref<Object>& root, const fs::path& folder,
                       std::vector<SideFile>& sideFiles, const AssetOptions& options) {
    Complaint inexact("no image file holds these pixels exactly, so they stay in the scene");
    for (const Ref<Image>& image : imagesOf(registry, root)) {
        if (image->data.empty()) continue;
        std::string name = image->fileName;
        if (image->storage == Storage::Pixels) {
            const ImageCodec* codec = exactCodecFor(registry, *image);
            if (codec == nullptr) {
                inexact.add(name);
                continue;
            }
            image->data = codec->encode(*image);
            name = name.empty() ? name : fs::path(safeFileName(name)).stem().string();
        }
        name = imageFileName(registry, name, image->data);
        image->fileName =
            addSideFile(sideFiles, folder, name, std::move(image->data), options.tree.has_value()).string();
        setPicture(*image, pictureStoredAs(Storage::External));
    }
    inexact.deliver(options);
}

void copyAssets(const Registry& registry, const Ref<Object>& root, const fs::path& folder,
                std::vector<SideFile>& sideFiles, const AssetOptions& options) {
    Complaint missing("not found, so not copied");
    for (const FileReference& reference : fileReferencesOf(registry, root)) {
        if (reference.kind == FileReference::Kind::Scene) continue;
        std::string& name = *reference.name;
        const std::optional<fs::path> file = findAsset(name, options);
        if (!file) {
            missing.add(name);
            continue;
        }
        if (isInTree(*file, options)) continue;
        std::string withSlashes = name;
        std::ranges::replace(withSlashes, '\\', '/');
        fs::path wanted = fs::path(withSlashes).lexically_normal();
        if (isAbsoluteName(name) || *wanted.begin() == "..") wanted = safeFileName(name);
        const fs::path copy =
            addSideFile(sideFiles, folder, wanted, readFile(*file, options.sources), options.tree.has_value());
        if (copy != fs::path(withSlashes).lexically_normal()) name = copy.generic_string();
    }
    missing.deliver(options);
}

}  // namespace osgserial
