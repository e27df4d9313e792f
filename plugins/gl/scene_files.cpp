#include "gl/scene_files.h"

#include <osgserial/assets/references.h>
#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/core/reading.h>

#include <bit>

namespace osgserial::gl {
namespace {

void requireWholePicture(const Image& image) {
    const std::optional<std::uint64_t> size = mipmapLevelSize(image, 0);
    if (size == 0 || image.data.empty()) throw Error(ErrorCode::Malformed, "it has no pixels");
    if (!size || !std::has_single_bit(image.packing) || image.packing > 8)
        throw Error(ErrorCode::Unsupported, "the layout of its pixels is not known");
    if (*size > image.data.size()) throw Error(ErrorCode::Truncated, "it has fewer pixels than its size calls for");
}

}  // namespace

const std::filesystem::path& SceneFiles::mainFolderOf(const Object& owner) const {
    const auto own = mainFolders_.find(&owner);
    return own != mainFolders_.end() ? own->second : source_.folder;
}

std::filesystem::path SceneFiles::locate(const Object& owner, const std::string& name) const {
    const auto folder = folders_.find(&owner);
    const FileFinder main = FileFinder::forSceneIn(mainFolderOf(owner));
    std::optional<std::filesystem::path> file;
    if (folder != folders_.end()) file = FileFinder({folder->second}).find(name);
    if (!file) file = main.find(name);
    if (!file) throw Error(ErrorCode::Io, "it is not in the scene's folder or in OSG_FILE_PATH");
    if (!source_.allowOutside && !main.isInside(*file)) {
        throw Error(ErrorCode::NotAllowed,
                    "it lies outside the scene's folder and OSG_FILE_PATH; add --allow-outside if you trust the scene");
    }
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::canonical(*file, error);
    return error ? *file : resolved;
}

Ref<const Image> SceneFiles::decode(ByteView file) const {
    const ImageCodec* codec = findImageCodec(*source_.registry, file);
    if (codec == nullptr) throw Error(ErrorCode::UnknownFormat, "its kind of image file is not known");
    return codec->decode(file, source_.limits.maxImageBytes);
}

Ref<const Image> SceneFiles::load(const Ref<Image>& image) {
    if (image->storage == Image::Storage::Pixels) return image;
    if (image->storage == Image::Storage::EmbeddedFile) return decode(image->data);
    const std::filesystem::path file = locate(*image, image->fileName);
    Ref<const Image>& pixels = imageFiles_[file];
    if (!pixels) pixels = decode(readFile(file));
    return pixels;
}

Ref<const Image> SceneFiles::pixelsOf(const Ref<Image>& image) {
    if (!image) return nullptr;
    const auto [known, isNew] = pixels_.try_emplace(image.get());
    if (!isNew) return known->second;
    try {
        Ref<const Image> pixels = load(image);
        requireWholePicture(*pixels);
        known->second = std::move(pixels);
    } catch (const Error& error) {
        const std::string subject = image->fileName.empty() ? "an image" : "the image " + inQuotes(image->fileName);
        problems_.report(subject + " is left out: " + error.diagnostic().message);
    }
    return known->second;
}

void SceneFiles::forgetPixels() {
    pixels_.clear();
    imageFiles_.clear();
}

Ref<Object> SceneFiles::sceneOf(const Object& owner, const std::string& name) {
    try {
        const std::filesystem::path file = locate(owner, name);
        const auto [known, isNew] = scenes_.try_emplace(file);
        if (!isNew) return known->second;
        const Ref<Object> root = source_.readScene
                                     ? source_.readScene(file)
                                     : readDocument(*source_.registry, file, {.limits = source_.limits}).root;
        for (const FileReference& reference : fileReferencesOf(*source_.registry, root)) {
            folders_[reference.owner.get()] = file.parent_path();
            mainFolders_[reference.owner.get()] = mainFolderOf(owner);
        }
        return known->second = root;
    } catch (const Error& error) {
        problems_.report("the scene " + inQuotes(name) + " is left out: " + error.diagnostic().message);
        return nullptr;
    }
}

}  // namespace osgserial::gl
