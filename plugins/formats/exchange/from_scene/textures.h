#pragma once

#include <osgserial/meaning/state.h>

#include "from_scene/mesh_of_geometry.h"
#include "from_scene/pictures.h"

namespace osgserial::exchange {

/// Gives a material that has its colours the texture and the maps that the state's units stand for, and the recipe
/// every set of texture coordinates. `added` is the list that the collector adds to.
void takeTextures(const Geometry& geometry, const InheritedState& state, PictureCollector& pictures,
                  const std::vector<ModelPicture>& added, Losses& losses, ModelMaterial& material, MeshRecipe& recipe);

}  // namespace osgserial::exchange
