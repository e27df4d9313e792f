#pragma once

#include "tree_walk.h"

namespace osgserial::tiling {

/// Writes tileset.json, with the overview or else plain groups above the roots. Throws Error if those show nothing.
void writeTopLevels(const Site& site, const SourceFiles& roots, WalkResult trees, FolderReport& report);

}  // namespace osgserial::tiling
