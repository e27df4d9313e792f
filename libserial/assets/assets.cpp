#include <osgserial/assets/assets.h>
#include <osgserial/assets/file_tree.h>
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
        options.onWarning({what_ + ": " + options.finder.quoted(first_) +
                           (count_ > 1 ? " and " + std::to_string(count_ - 1) + " more" : "")});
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

/// Where a copy of the file can lie below the scene's folder: under its name, if that allows it.
fs::path nameOfCopy(const std::string& name, const NameEncoding& names) {
    const std::optional<std::string> utf8 = names.toUtf8(name);
    const fs::path same = fs::path(utf8 ? names.spelled(withSlashes(*utf8)) : withSlashes(name)).lexically_normal();
    // OpenSceneGraph takes a backslash for a slash even where it is half of a character.
    const bool isUsable = !isAbsoluteName(name) && *same.begin() != ".." && withSlashes(same.string()) == same.string();
    return isUsable ? same : fs::path(safeFileName(name));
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
        const std::optional<fs::path> file = options.finder.locate(image->fileName, options.allowOutside);
        Bytes content = file ? options.finder.sources().read(*file) : Bytes();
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

void repairNames(const std::vector<FileReference>& references, const FileFinder& finder) {
    for (const FileReference& reference : references) {
        const std::optional<FoundFile> file = finder.lookUp(reference.fullName());
        const bool getsCopy = reference.kind != FileReference::Kind::Scene;
        if (file && file->match != NameMatch::AsNamed && (file->match != NameMatch::OtherEncoding || !getsCopy))
            reference.setFullName(finder.nameOf(file->path));
    }
}

void copyAssets(const Registry& registry, const Ref<Object>& root, const fs::path& folder,
                std::vector<SideFile>& sideFiles, const AssetOptions& options) {
    const FileFinder& finder = options.finder;
    Complaint missing("not found, so not copied");
    for (const FileReference& reference : fileReferencesOf(registry, root)) {
        if (reference.kind == FileReference::Kind::Scene) {
            if (!options.tree) repairNames({reference}, finder);
            continue;
        }
        std::string& name = *reference.name;
        const std::optional<fs::path> file = finder.locate(name, options.allowOutside);
        if (!file) {
            missing.add(name);
            continue;
        }
        repairNames({reference}, finder);
        const bool travelsAlong = options.tree && realNameInTree(*options.tree, *file) &&
                                  finder.lookUp(name).value_or(FoundFile()).match == NameMatch::AsNamed;
        if (travelsAlong) continue;
        const fs::path copy = addSideFile(sideFiles, folder, nameOfCopy(name, finder.sources().names()),
                                          finder.sources().read(*file), options.tree.has_value());
        if (copy != fs::path(withSlashes(name)).lexically_normal()) name = copy.generic_string();
    }
    missing.deliver(options);
}

}  // namespace osgserial
