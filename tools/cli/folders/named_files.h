#pragma once

#include <set>
#include <string>

#include "cli/convert.h"
#include "tree_layout.h"

namespace osgserial::cli {

/// For --recursive: the root scene, and the scenes, images and fonts in its folder or below that it leads to. A scene
/// that cannot be read leads nowhere.
std::set<std::string> filesNamedFromRoot(const Registry& registry, const ConvertRequest& request,
                                         const TreeLayout& layout);

}  // namespace osgserial::cli
