#pragma once

#include <string>

namespace osgserial {

/// Whether one name fits a pattern with the shell's `*`, `?` and `[...]`.
bool matchesWildcards(const std::string& pattern, const std::string& name);

}  // namespace osgserial
