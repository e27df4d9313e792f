#pragma once

#include <exchange/model.h>
#include "gltf_output.h"
#include "quantization.h"
#include "vertex_order.h"

namespace osgserial::gltf {

/// Writes the primitives of a model's meshes, compressed as the options say.
class PrimitiveWriter {
public:
    /// Compression changes the model's meshes and nodes, so nothing of the model may have been written yet.
    PrimitiveWriter(exchange::Model& model, const Registry& registry, const WriteOptions& options, GltfOutput& output,
                    Losses& losses);

    /// Adds the mesh's accessors, and returns an array of its primitives, still without a material.
    Json add(std::size_t position);

private:
    Json addAttributes(std::span<const VertexAttribute> attributes);
    int addAttribute(const VertexAttribute& attribute);
    void addIndices(const exchange::Indices& indices, std::size_t vertexCount, int mode, Json& primitive);
    Json addDraco(const CompactPrimitive& given, bool keepsOrder);

    const exchange::Model& model_;
    MeshCompression compression_;
    GltfOutput& output_;
    Losses& losses_;
    std::vector<MeshPlan> plans_;  ///< Empty without compression.
};

}  // namespace osgserial::gltf
