#pragma once

#include "tree_walk.h"

namespace osgserial::tiling {

/// For Site::errorBelowTop. With it, a view of a large site needs only the overview's top page and those that replace
/// it.
std::optional<double> errorBelowTopOf(const Site& site, const SourceFiles& roots);

/// Writes tileset.json, with the overview or else plain groups above the roots. Throws Error if those show nothing.
void writeTopLevels(const Site& site, const SourceFiles& roots, WalkResult trees, FolderReport& report);

}  // namespace osgserial::tiling
