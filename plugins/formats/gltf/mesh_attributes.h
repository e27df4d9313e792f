#pragma once

// A mesh's vertices as glTF's attributes.

#include <osgserial/core/losses.h>

#include <exchange/mesh.h>
#include "vertex_attribute.h"

namespace osgserial::gltf {

/// Of the attribute in a glTF, and of the custom attribute in a model.
constexpr const char* tangentName = "TANGENT";

/// glTF's custom attributes start with an underscore. A name with small letters, such as `_intensity`, has only gained
/// it for that reason, and loses it again. `_BATCHID` stays as it is.
std::string customNameInModel(const std::string& name);

/// POSITION comes first, and the attributes of morph targets last.
std::vector<VertexAttribute> attributesOf(const exchange::ModelMesh& mesh, Losses& losses);

}  // namespace osgserial::gltf
