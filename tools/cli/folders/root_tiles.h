#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/math.h>

#include <filesystem>
#include <vector>

#include "cli/terminal.h"

namespace osgserial {
class Registry;
}

namespace osgserial::cli {

/// Runs on any thread, and throws Error.
using TileReader = std::function<Document(const std::filesystem::path&)>;

/// A scene of a folder that no other leads to.
struct RootTile {
    std::string name;            ///< Relative to the folder.
    BoundingSphered bound = {};  ///< Empty if it is not known.
    bool isEncrypted = false;
};

/// Sorted by name. It goes by the names of files where it can, and reads the others: see docs/paging.md. One that
/// cannot be read is a warning. Throws Error if there is no root.
std::vector<RootTile> findRootTiles(const Registry& registry, const std::filesystem::path& folder,
                                    const TileReader& read, const WarningSink& onWarning);

}  // namespace osgserial::cli
