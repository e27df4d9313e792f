#include "scene_files.h"

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/raster.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/sources.h>
#include <osgserial/scene/image_stream.h>

namespace osgserial::gl {

Ref<Object> readSceneFile(const SceneSource& source, const std::filesystem::path& file) {
    if (source.readScene) return source.readScene(file);
    return readDocument(*source.registry, file, {.limits = source.limits, .sources = source.sources}).root;
}

std::string SceneFiles::quoted(std::string_view name) const { return inQuotes(sources_->names().shown(name)); }

const std::filesystem::path& SceneFiles::mainFolderOf(const Object& owner) const {
    const auto own = mainFolders_.find(&owner);
    return own != mainFolders_.end() ? own->second : source_.folder;
}

std::filesystem::path SceneFiles::locate(const Object& owner, const std::string& name) const {
    const auto own = folders_.find(&owner);
    const std::filesystem::path& folder = own != folders_.end() ? own->second : pageFolder_;
    const FileFinder finder = FileFinder::forSceneIn(mainFolderOf(owner), sources_);
    return (folder.empty() ? finder : finder.forAnotherSceneIn(folder)).require(name, source_.allowOutside);
}

const std::filesystem::path* SceneFiles::folderOf(const Object& owner) const {
    if (const auto own = folders_.find(&owner); own != folders_.end()) return &own->second;
    const auto main = mainFolders_.find(&owner);
    return main != mainFolders_.end() ? &main->second : nullptr;
}

Bytes SceneFiles::read(const std::filesystem::path& file) const {
    return source_.readAsset ? source_.readAsset(file) : sources_->read(file);
}

Ref<const Image> SceneFiles::decode(ByteView file) const {
    const ImageCodec* codec = findImageCodec(*source_.registry, file);
    if (codec == nullptr) throw Error(ErrorCode::UnknownFormat, "its kind of image file is not known");
    return codec->decode(file, source_.limits.maxImageBytes);
}

Ref<const Image> SceneFiles::load(const Ref<Image>& image) {
    const auto sequence = as<ImageSequence>(image);
    const bool showsFirstFrame = sequence && image->data.empty() && !sequence->fileNames.empty();
    if (image->storage == Image::Storage::Pixels && !showsFirstFrame) return image;
    if (image->storage == Image::Storage::EmbeddedFile) return decode(image->data);
    const std::filesystem::path file = locate(*image, showsFirstFrame ? sequence->fileNames.front() : image->fileName);
    Ref<const Image>& pixels = imageFiles_[file];
    if (!pixels) pixels = decode(read(file));
    return pixels;
}

Ref<const Image> SceneFiles::pixelsOf(const Ref<Image>& image) {
    if (!image) return nullptr;
    if (const auto ready = decodedAhead.find(image.get()); ready != decodedAhead.end()) return ready->second;
    const auto [known, isNew] = pixels_.try_emplace(image.get());
    if (!isNew) return known->second;
    try {
        Ref<const Image> pixels = load(image);
        requireWholePicture(*pixels);
        known->second = std::move(pixels);
    } catch (const Error& error) {
        const std::string subject = image->fileName.empty() ? "an image" : "the image " + quoted(image->fileName);
        problems_.report(subject + " is left out: " + error.diagnostic().message);
    }
    return known->second;
}

void SceneFiles::forgetPixels() {
    pixels_.clear();
    imageFiles_.clear();
}

SceneFiles::Pixels SceneFiles::takePixels() {
    imageFiles_.clear();
    return std::exchange(pixels_, {});
}

Ref<Object> SceneFiles::sceneOf(const Object& owner, const std::string& name) {
    try {
        const std::filesystem::path file = locate(owner, name);
        const auto [known, isNew] = scenes_.try_emplace(file);
        if (!isNew) return known->second;
        const Ref<Object> root = readSceneFile(source_, file);
        for (const FileReference& reference : fileReferencesOf(*source_.registry, root)) {
            folders_[reference.owner.get()] = file.parent_path();
            mainFolders_[reference.owner.get()] = mainFolderOf(owner);
        }
        return known->second = root;
    } catch (const Error& error) {
        problems_.report("the scene " + quoted(name) + " is left out: " + error.diagnostic().message);
        return nullptr;
    }
}

std::filesystem::path SceneFiles::fileOf(const Object* root) const {
    for (const auto& [file, scene] : scenes_) {
        if (scene.get() == root) return file;
    }
    return {};
}

}  // namespace osgserial::gl
