#pragma once

#include <osgserial/core/registry.h>
#include <osgserial/scene/geometry.h>

#include <map>

#include "to_scene/states.h"

namespace osgserial::exchange {

/// Makes the geometries of a model's parts. They share their state, textures and images as the parts do.
class DrawableMaker {
public:
    /// Takes the files of the model's pictures, and later the arrays of its meshes.
    DrawableMaker(Model& model, const Registry& registry);

    /// Shared between nodes, unless the node morphs it.
    Ref<Geometry> geometryOf(const Part& part, const ModelNode& node);

    /// With a name for each of the node's joints. `world` is relative to the skeleton.
    Ref<Geometry> rigOf(const Part& part, const ModelNode& node, const std::vector<std::string>& boneNames,
                        const std::vector<Matrix>& world);

private:
    void fill(Geometry& geometry, ModelMesh mesh, std::size_t material);
    Ref<Geometry> morphOf(const Part& part, const ModelNode& node);

    Model& model_;
    StateMaker states_;
    std::vector<bool> isNeededAgain_;  ///< By mesh.
    std::map<Part, Ref<Geometry>> geometries_;
};

}  // namespace osgserial::exchange
