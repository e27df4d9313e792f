#pragma once

#include <osgserial/meaning/state.h>

#include <unordered_map>

#include "from_scene/mesh_of_geometry.h"
#include "from_scene/pictures.h"

namespace osgserial::exchange {

/// Turns fixed-function state into a model's materials, each once.
class MaterialCollector {
public:
    struct Appearance {
        ModelMaterial material;
        MeshRecipe recipe;
    };

    MaterialCollector(Model& model, PictureCollector pictures, Lighting lighting, Losses& losses)
        : model_(model), pictures_(std::move(pictures)), lighting_(lighting), losses_(losses) {}

    /// `isMirrored` is whether the transforms above the geometry are.
    Appearance appearanceOf(const Geometry& geometry, const InheritedState& state, bool isMirrored);
    std::size_t add(const ModelMaterial& material);

    PictureCollector& pictures() { return pictures_; }

private:
    bool hasVertexAlpha(const Geometry& geometry);

    Model& model_;
    PictureCollector pictures_;
    Lighting lighting_;
    Losses& losses_;
    std::unordered_multimap<std::size_t, std::size_t> byHash_;
    std::unordered_map<Ref<Array>, bool> translucentColors_;  ///< Many meshes may share an array.
};

}  // namespace osgserial::exchange
