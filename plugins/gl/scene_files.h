#pragma once

#include <osgserial/core/image.h>

#include <map>

#include "gl/problems.h"

namespace osgserial::gl {

/// Opens the images and scenes that a scene holds or names. Whatever fails is reported, and gives null.
class SceneFiles {
public:
    SceneFiles(const SceneSource& source, Problems& problems) : source_(source), problems_(problems) {}

    /// An image with Storage::Pixels whose first level is all there.
    Ref<const Image> pixelsOf(const Ref<Image>& image);
    /// Frees what pixelsOf() has decoded.
    void forgetPixels();

    /// The root of the file that `owner` names. The same file gives the same root.
    Ref<Object> sceneOf(const Object& owner, const std::string& name);

    /// Throws Error if the file is not found, or lies where the scene may not reach.
    std::filesystem::path locate(const Object& owner, const std::string& name) const;

private:
    const std::filesystem::path& mainFolderOf(const Object& owner) const;
    Ref<const Image> decode(ByteView file) const;
    Ref<const Image> load(const Ref<Image>& image);

    const SceneSource& source_;
    Problems& problems_;
    std::map<const Image*, Ref<const Image>> pixels_;
    std::map<std::filesystem::path, Ref<const Image>> imageFiles_;
    std::map<std::filesystem::path, Ref<Object>> scenes_;
    std::map<const Object*, std::filesystem::path> folders_;  ///< Of the objects that came from other files.
    std::unordered_map<const Object*, std::filesystem::path> mainFolders_ = source_.ownFolders;
};

}  // namespace osgserial::gl
