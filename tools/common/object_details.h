#pragma once

#include <string>
#include <vector>

#include <osgserial/inspect/object_index.h>

namespace osgserial::cli {

/// A few words on what an object holds, such as `24 vertices` and `12 triangles`.
std::vector<std::string> detailsOf(const Object& object, const ObjectIndex& index);

}  // namespace osgserial::cli
