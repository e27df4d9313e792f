#pragma once

#include <exchange/model.h>
#include <osgserial/core/losses.h>
#include "gltf_output.h"

namespace osgserial::gltf {

/// Adds the materials, at the positions that they have in the model, with their textures and images. It takes the
/// pictures' files; without a destination to lie `beside`, they go in the buffer. It comes before the meshes, since it
/// winds their triangles as glTF's lighting needs.
void addMaterials(exchange::Model& model, Destination* beside, GltfOutput& output, const Registry& registry,
                  const WriteOptions& options, Losses& losses);

}  // namespace osgserial::gltf
