#pragma once

#include <string>
#include <vector>

#include "inspect/object_index.h"

namespace osgserial::cli {

/// A few words on what an object holds, such as `24 vertices` and `12 triangles`.
std::vector<std::string> detailsOf(const Object& object, const inspect::ObjectIndex& index);

}  // namespace osgserial::cli
