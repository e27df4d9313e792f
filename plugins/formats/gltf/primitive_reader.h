#pragma once

#include <exchange/mesh.h>
#include "accessors.h"

namespace osgserial::gltf {

/// `position` is that of the primitive's mesh, for errors. The result is empty if there is nothing to draw.
exchange::ModelMesh readPrimitive(const tinygltf::Primitive& primitive, int position, 
                                  BufferReader& buffers);

}  // namespace osgserial::gltf
