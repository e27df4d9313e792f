#pragma once

#include <exchange/model.h>

namespace osgserial::gltf {

/// Saves the JSON of small parts, which outweighs their compressed vertices. Groups that have no name, values or
/// transform give their content to their parents, and then the small meshes of a node that share a material become one.
/// No vertex changes. A mesh that has gone into another stays in the list, empty.
void joinSmallMeshes(exchange::Model& model);

}  // namespace osgserial::gltf
