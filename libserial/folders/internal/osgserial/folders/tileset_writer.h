#pragma once

// The code that writes 3D Tiles is the module `tiling`.

#include <osgserial/folders/folder_request.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a tileset of ours has in its folder.
constexpr std::string_view tilesetFile = "tileset.json", tilesetContentFolder = "content",
                           tilesetRecordFolder = ".osgserial-tileset";

class TilesetWriter {
public:
    virtual ~TilesetWriter() = default;

    /// The request has been checked. Its output is the tileset's folder, and its `write` options are for a glb.
    virtual FolderReport write(const FolderRequest& request) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
