#pragma once

// From 3D Tiles to a paged scene in files of its own. See docs/3d-tiles-reading.md.

#include <osgserial/folders/folder_request.h>

namespace osgserial {

/// Empty unless the input is a tileset and the output is to be scenes. `request.options` must be completed.
std::optional<FolderReport> convertTilesetToScenes(FolderRequest request);

/// Refuses to write a scene that names pages of a tileset, since those are no files.
void requireNoPages(const std::vector<FileReference>& references);

}  // namespace osgserial
