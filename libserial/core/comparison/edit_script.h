#pragma once

#include <osgserial/core/sides.h>

#include <span>
#include <vector>

namespace osgserial::comparison {

/// The positions of the keys that stay when the fewest insertions, removals and replacements turn one list into the
/// other. If that takes more than a thousand edits, only the common start and end are found.
std::vector<Both<std::size_t>> unchangedKeys(std::span<const Hash> left, std::span<const Hash> right);

}  // namespace osgserial::comparison
