#pragma once

// For formats that have no nodes.

#include <functional>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// One instance of a part, posed, with its normals and the winding of its triangles as the world sees them.
struct PlacedMesh {
    const ModelNode& node;
    std::size_t material = 0;
    ModelMesh mesh;
    std::vector<Vec3d> positions = {};  ///< In the world; they take the place of the mesh's own.
};

/// Adds what is lost with the nodes: animations, skins, morph targets and user values.
void forEachPlacedMesh(const Model& model, Losses& losses, const std::function<void(const PlacedMesh&)>& visit);

}  // namespace osgserial::exchange
