#pragma once

// What the commands that load pages have in common.

#include <osgserial/spatial/pager.h>

#include "cli/heap.h"
#include "cli/scene_input.h"

namespace osgserial::cli {

struct WorldInput {
    std::uint64_t memory = PagerOptions::usualMemoryBudget;

    Option memoryOption();
};

/// A file, or a folder as one scene. Without `sources`, the document gets new ones.
Document readWorld(const Registry& registry, const SceneInput& reader, const std::string& path,
                   const WarningSink& onWarning, std::shared_ptr<Sources> sources = {});

/// Where the names in such a scene start from.
std::filesystem::path folderOfWorld(const std::string& path);

}  // namespace osgserial::cli
