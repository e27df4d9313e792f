#pragma once

#include <osgserial/editing/named_editor.h>

#include "field_editor.h"

namespace osgserial::edit {

/// Changes the names of the files that a scene's objects refer to, and returns the new ones. There is one of `matches`
/// for each change. Throws Error if a name in unknown content would have to change.
std::set<std::string> repath(const Registry& registry, const Document& document,
                             const std::vector<Ref<Object>>& objects, const std::vector<PathChange>& changes,
                             std::span<Matches> matches);

}  // namespace osgserial::edit
