#pragma once

#include <osgserial/core/registry.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/texture.h>

#include <map>

#include <exchange/model.h>

namespace osgserial::exchange {

/// Makes the geometries of a model's parts. They share their state, textures and images as the parts do.
class DrawableMaker {
public:
    /// Takes the files of the model's pictures.
    DrawableMaker(Model& model, const Registry& registry);

    /// Shared between nodes, unless the node morphs it.
    Ref<Geometry> geometryOf(const Part& part, const ModelNode& node);

    /// With a name for each of the node's joints. `world` is relative to the skeleton.
    Ref<Geometry> rigOf(const Part& part, const ModelNode& node, const std::vector<std::string>& boneNames,
                        const std::vector<Matrix>& world);

private:
    void fill(Geometry& geometry, const ModelMesh& mesh, std::size_t material);
    Ref<Geometry> morphOf(const Part& part, const ModelNode& node);
    Ref<StateSet> stateOf(std::size_t material, bool hasColors);
    Ref<Texture2D> textureOf(const ModelTexture& sampling);

    const Model& model_;
    std::vector<Ref<Image>> images_;
    std::map<ModelTexture, Ref<Texture2D>> textures_;
    std::map<std::pair<std::size_t, bool>, Ref<StateSet>> states_;
    std::map<Part, Ref<Geometry>> geometries_;
};

}  // namespace osgserial::exchange
