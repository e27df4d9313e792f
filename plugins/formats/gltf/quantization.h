#pragma once

// What compression rounds each attribute to. docs/web.md states the errors.

#include <osgserial/core/writing.h>

#include <exchange/model.h>
#include "vertex_attribute.h"

namespace osgserial::gltf {

struct MeshPlan {
    double positionStep = 0;
    std::vector<double> texels = {};  ///< For each set of coordinates, the most across a unit. 0 if no texture uses it.
    bool keepsOrder = false;          ///< The order of blended triangles shows.
};

/// Joins the model's small meshes, rounds its positions, and returns a plan for each mesh.
std::vector<MeshPlan> prepareForCompression(exchange::Model& model, const Registry& registry,
                                            const WriteOptions& options);

/// Whether it holds unit vectors. For meshopt they become four bytes that have been through the octahedral filter.
bool isDirection(const VertexAttribute& attribute);

/// Custom attributes stay as they are.
void quantizeAttributes(std::vector<VertexAttribute>& attributes, const MeshPlan& plan, MeshCompression compression);

}  // namespace osgserial::gltf
