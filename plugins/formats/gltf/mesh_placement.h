#pragma once

// Where a model's meshes lie, and what can move them.

#include <exchange/model.h>

namespace osgserial::gltf {

/// One use of a mesh.
struct Placement {
    std::size_t node = 0;
    std::size_t mesh = 0;
};

struct ModelPlacement {
    struct OfNode {
        Matrix toWorld;           ///< For its meshes, at rest. With a skin, that of the first joint.
        double largestScale = 1;  ///< The most that scales and morphs ever enlarge an error of its meshes.
        /// Neither a skin nor an animation stretches its meshes.
        bool isRigid = true;
        /// It has no name, values, children or track, and is no joint, so nothing depends on its matrix.
        bool isAnonymous = true;
    };

    explicit ModelPlacement(const exchange::Model& model);

    std::vector<OfNode> nodes;
    std::vector<Placement> placements;
    std::vector<BoundingBoxd> boxes;  ///< For each mesh, in its own coordinates.
    std::vector<std::size_t> uses;    ///< For each mesh.
};

}  // namespace osgserial::gltf
