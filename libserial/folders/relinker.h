#pragma once

#include "tree_plan.h"

namespace osgserial {

/// Points the references of one scene of a tree at the converted files, and notices those that will lead elsewhere.
class Relinker {
public:
    Relinker(const FolderRequest& request, const TreeLayout& layout, const TreePlan& plan, const std::string& scene,
             const WarningSink& onWarning)
        : request_(request),
          layout_(layout),
          plan_(plan),
          scene_(scene),
          folder_(std::filesystem::path(scene).parent_path()),
          onWarning_(onWarning) {}

    /// Returns the names of the images and fonts in the tree that the scene will still need. `outputs` are for looking
    /// into OUT.
    std::vector<std::string> relink(const Conversion& scene, const std::shared_ptr<Sources>& outputs) const;

private:
    void followScene(const FileReference& reference, const std::string& target) const;
    void followMissingScene(const FileReference& reference) const;
    void checkLeftOut(const std::string& target) const;
    void checkOutside(const FileReference& reference, const FileFinder& before, const FileFinder& after) const;
    /// Whether the name, just as it is spelled, leads from the scene's place in that tree to a file.
    bool leadsSomewhere(const std::filesystem::path& tree, const std::string& name) const;
    /// Whether the name, taken from the scene's folder, never leaves the tree.
    bool staysInTree(const std::string& name) const;
    void warn(const std::string& message) const;

    const FolderRequest& request_;
    const TreeLayout& layout_;
    const TreePlan& plan_;
    const std::string& scene_;
    std::filesystem::path folder_;  ///< The scene's, in the tree.
    const WarningSink& onWarning_;
};

}  // namespace osgserial
