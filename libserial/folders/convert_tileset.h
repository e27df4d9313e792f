#pragma once

#include <osgserial/folders/folder_request.h>

namespace osgserial {

/// Refuses the options that a tileset cannot follow.
void requireFitForTileset(const Registry& registry, ConvertOptions options);

FolderReport convertToTileset(FolderRequest request);

}  // namespace osgserial
