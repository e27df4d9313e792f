#pragma once

#include <osgserial/core/object.h>
#include <osgserial/core/registry.h>

#include <string>
#include <vector>

namespace osgserial::cli {

/// A few words on what an object holds, such as `24 vertices` and `12 triangles`.
std::vector<std::string> detailsOf(const Object& object, const Registry& registry);

}  // namespace osgserial::cli
