#pragma once

#include <exchange/model.h>
#include "gltf_output.h"

namespace osgserial::gltf {

/// Adds the materials, at the positions that they have in the model, with their textures and images. It takes the
/// pictures' files; without a destination to lie `beside`, they go in the buffer.
void addMaterials(exchange::Model& model, Destination* beside, GltfOutput& output);

}  // namespace osgserial::gltf
