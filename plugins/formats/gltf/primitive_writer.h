#pragma once

#include <exchange/mesh.h>
#include "gltf_output.h"

namespace osgserial::gltf {

/// Adds the mesh's accessors, and returns an array of its primitives, still without a material.
Json addPrimitives(const exchange::ModelMesh& mesh, GltfOutput& output);

}  // namespace osgserial::gltf
