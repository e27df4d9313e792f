#pragma once

#include "tree_walk.h"

namespace osgserial::tiling {

/// Removes the content and the records that an earlier run wrote and this one did not, since a server would still hand
/// out what the user has taken out of the tileset. `outputs` has the portableHash() of each URI that stays.
void removeEarlierFiles(const Site& site, const SourceFiles& roots, std::vector<std::uint64_t> outputs,
                        FolderReport& report);

}  // namespace osgserial::tiling
