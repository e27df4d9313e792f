#pragma once

#include "accessors.h"

namespace osgserial::gltf {

/// The result is empty if there is nothing to draw.
exchange::ModelMesh readPrimitive(const Entry& primitive, BufferReader& buffers, Losses& losses);

}  // namespace osgserial::gltf
