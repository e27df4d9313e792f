#pragma once

#include <optional>
#include <string>

#include "accessor_data.h"

namespace osgserial::gltf {

/// One attribute of a primitive, as it is to be written.
struct VertexAttribute {
    std::string name;  ///< Such as POSITION or TEXCOORD_1.
    AccessorData data;
    /// Positive for floats that have been rounded to multiples of it, which is a power of two. A few may be exceptions.
    double step = 0;
    std::optional<std::size_t> morphTarget = {};
};

}  // namespace osgserial::gltf
