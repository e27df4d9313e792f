#pragma once

// The names inside an unknown node cannot be changed, and may not all be found. These calls say what that risks.

#include <osgserial/folders/conversion.h>
#include "tree_plan.h"

namespace osgserial {

/// For one scene of a tree. Throws Error if a file that it names gets a new name, unless losses are allowed.
void checkUnknownLinks(const TreePlan& plan, const std::string& name, const Conversion& scene);

/// For a scene that goes to another folder without its files. `after` looks from there.
void checkUnknownLinks(const Document& scene, const FileFinder& after, const ReadOptions& options);

}  // namespace osgserial
