#pragma once

// Which files the scenes of a tree name. Each call reads those scenes once more, side by side.

#include <set>
#include <string>

#include "tree_layout.h"

namespace osgserial {

/// The root scene, and the scenes, images and fonts in its folder or below that it leads to. A scene that cannot be
/// read leads nowhere.
std::set<std::string> filesNamedFromRoot(const FolderRequest& request, const TreeLayout& layout);

/// The images and fonts in the tree that these files name.
std::set<std::string> assetsNamedBy(const FolderRequest& request, const TreeLayout& layout, const TreeListing& files);

struct LoadedScenes {
    std::set<std::filesystem::path> files;  ///< Their real paths.
    bool areInPlace = true;                 ///< No transform lies above any, so all share their coordinates.
};

/// The scenes that another of these files loads. Throws Error if a damaged one among those that
/// `counts` keeps that from being known.
LoadedScenes scenesLoadedBy(const FolderRequest& request, const TreeLayout& layout, const TreeListing& files,
                            const std::function<bool(const std::string&)>& counts);

}  // namespace osgserial
