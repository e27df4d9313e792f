#pragma once

// What the commands that load pages have in common.

#include <osgserial/spatial/pager.h>

#include "cli/heap.h"
#include "cli/scene_input.h"
#include "root_tiles.h"

namespace osgserial::cli {

struct WorldInput {
    std::uint64_t memory = PagerOptions::usualMemoryBudget;

    Option memoryOption();
};

/// A file, or a folder as one scene. Without `sources`, the document gets new ones.
Document readWorld(const Registry& registry, const SceneInput& reader, const std::string& path,
                   const WarningSink& onWarning, std::shared_ptr<Sources> sources = {});

/// Throws the Error of a file that was locked or not authentic, which drawing or paging has merely left out.
void requireAllOpened(const Sources& sources);

/// A scene that pages in the folder's root tiles. If the only one lies at the top, it is that file's own document, and
/// `soleFile` gets its path.
Document readSurvey(const Registry& registry, const std::string& folder, const TileReader& read,
                    const WarningSink& onWarning, std::string* soleFile = nullptr);

/// Where the names in such a scene start from.
std::filesystem::path folderOfWorld(const std::string& path);

}  // namespace osgserial::cli
