#pragma once

#include <osgserial/assets/references.h>

#include <string>
#include <vector>

#include "cli/convert.h"
#include "tree_finder.h"
#include "tree_layout.h"

namespace osgserial::cli {

/// Points the references of one scene of a tree at the converted files, and warns of those that will lead nowhere.
class Relinker {
public:
    Relinker(const Registry& registry, const ConvertRequest& request, const TreeLayout& layout, const TreeFinder& tree,
             const std::string& scene, const WarningSink& onWarning);

    /// Returns the names of the images and fonts in the tree that the scene will still need.
    std::vector<std::string> relink(const std::vector<FileReference>& references) const;

private:
    void followScene(const FileReference& reference, const std::string& target) const;
    void followMissingScene(const FileReference& reference) const;
    void warnIfOutOfReach(const FileReference& reference) const;
    /// Whether the name, taken from the scene's folder, never leaves the tree.
    bool staysInTree(const std::string& name) const;
    void warn(const std::string& message) const;

    const Registry& registry_;
    const ConvertRequest& request_;
    const TreeLayout& layout_;
    const TreeFinder& tree_;
    const std::string& scene_;
    std::filesystem::path folder_;  ///< The scene's, in the tree.
    const WarningSink& onWarning_;
};

}  // namespace osgserial::cli
