#pragma once

// The calls of TilesetModule.

#include <osgserial/core/tileset_module.h>

#include "reading/tileset_files.h"

namespace osgserial::tiles {

Document readPage(const PageName& name, const TilesetFiles& files);
void listPages(const std::filesystem::path& tileset, const TilesetFiles& files,
               const TilesetModule::PageVisitor& visit);

}  // namespace osgserial::tiles
