#pragma once

#include <osgserial/core/image.h>
#include <osgserial/core/sources.h>

#include <map>

#include "problems.h"

namespace osgserial::gl {

class ScenePages;

/// Ties the sections of one DrawGraph to their pager, which comes to know of them only after the graph is made.
struct PagingLink {
    bool hasSections = false;
    std::vector<Ref<StateSet>> pageStates;  ///< They are drawn with, though no node has them.
    ScenePages* pages = nullptr;
    const Page* within = nullptr;
};

/// As the source says that its files are read. Throws Error.
Ref<Object> readSceneFile(const SceneSource& source, const std::filesystem::path& file);

/// Opens the images and scenes that a scene holds or names. Whatever fails is reported, and gives null.
class SceneFiles {
public:
    using Pixels = std::map<const Image*, Ref<const Image>>;

    /// `pageFolder` is where the names of a page start from.
    SceneFiles(const SceneSource& source, Problems& problems, std::filesystem::path pageFolder = {})
        : source_(source), problems_(problems), pageFolder_(std::move(pageFolder)) {}

    /// An image with Storage::Pixels whose first level is all there.
    Ref<const Image> pixelsOf(const Ref<Image>& image);
    /// Frees what pixelsOf() has decoded.
    void forgetPixels();
    /// Hands it over instead.
    Pixels takePixels();

    /// The root of the file that `owner` names. The same file gives the same root.
    Ref<Object> sceneOf(const Object& owner, const std::string& name);
    /// The file for which sceneOf() has given this root; empty if there is none.
    std::filesystem::path fileOf(const Object* root) const;

    /// Throws Error if the file is not found, or lies where the scene may not reach.
    std::filesystem::path locate(const Object& owner, const std::string& name) const;
    /// An image or a font that has been located. Throws Error.
    Bytes read(const std::filesystem::path& file) const;
    /// Where the names of `owner` start from, if it came from another file than the scene's or the page's. Else null.
    const std::filesystem::path* folderOf(const Object& owner) const;

    /// A name as a message shows it.
    std::string quoted(std::string_view name) const;

    PagingLink paging;
    Pixels decodedAhead;  ///< pixelsOf() looks here first, and forgetPixels() leaves it alone.

private:
    const std::filesystem::path& mainFolderOf(const Object& owner) const;
    Ref<const Image> decode(ByteView file) const;
    Ref<const Image> load(const Ref<Image>& image);

    const SceneSource& source_;
    const std::shared_ptr<Sources> sources_ = source_.sources ? source_.sources : std::make_shared<Sources>();
    Problems& problems_;
    std::filesystem::path pageFolder_;
    Pixels pixels_;
    std::map<std::filesystem::path, Ref<const Image>> imageFiles_;
    std::map<std::filesystem::path, Ref<Object>> scenes_;
    std::map<const Object*, std::filesystem::path> folders_;  ///< Of the objects that came from other files.
    std::unordered_map<const Object*, std::filesystem::path> mainFolders_ = source_.ownFolders;
};

}  // namespace osgserial::gl
