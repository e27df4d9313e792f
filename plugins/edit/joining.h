#pragma once

#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/file_finder.h>
#include <osgserial/scene/node.h>

#include <osgserial/editing/editor.h>

namespace osgserial::edit {

/// Gathers what several files say about themselves, for a scene that is made of their nodes.
class Assembly {
public:
    Assembly(std::string folder, const Context& context)
        : folder_(std::move(folder)), context_(context), finder_(FileFinder::forSceneIn(folder_, context.sources)) {}

    /// Makes the names of the part's images and fonts start from the assembly's folder, and returns its root.
    Ref<Node> takeIn(const Document& part);
    /// The same for the names of the scenes that it loads.
    void renameChildFiles(const Document& part) const;
    bool liesInFolder(const Document& part) const;

    /// A single node becomes the root itself.
    Document finish(std::vector<Ref<Node>> nodes);

private:
    void widenHeader(const Document& part);
    /// Empty if the name leads to the same file from any folder, or to none.
    std::optional<std::string> nameFromFolder(const Document& part, std::string_view name) const;

    std::string folder_;
    const Context& context_;
    FileFinder finder_;
    std::optional<Document> whole_;
};

/// Throws Error if a part of a result would be off its place, and passes on any other doubts.
void concludePlacing(const CommonOrigin& origin, const Context& context);

/// The scenes side by side, each placed by its origin. Their names of files start from `folder`. The parts stay as they
/// are.
Document mergeScenes(const std::vector<Document>& parts, const std::filesystem::path& folder, const Context& context);

}  // namespace osgserial::edit
