#pragma once

#include <exchange/mesh.h>
#include "vertex_attribute.h"

namespace osgserial::gltf {

struct CompactPrimitive {
    std::vector<VertexAttribute> attributes;
    exchange::Indices indices;
};

/// The vertices that `indices` use, with equal ones welded, in the order that compresses best. `mode` is glTF's. With
/// `keepsOrder`, the triangles or points stay in their order.
CompactPrimitive compactPrimitive(std::span<const VertexAttribute> attributes, std::span<const Vec3f> positions,
                                  exchange::Indices indices, int mode, bool keepsOrder);

}  // namespace osgserial::gltf
