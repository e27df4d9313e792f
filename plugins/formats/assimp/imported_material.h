#pragma once

#include <assimp/scene.h>

#include "model_assembler.h"

namespace osgserial::assimp {

/// Scales a texture's coordinates, turns them counter-clockwise about `center`, and then moves them.
void setTransform(exchange::ModelTexture& texture, const Vec2d& scale, double radians, const Vec2d& center,
                  const Vec2d& offset);

/// Makes the map the material's alpha. Most often it is the picture of the colour, which has an alpha of its own.
void setOpacityMap(exchange::ModelMaterial& material, const exchange::ModelTexture& map);

/// An FBX's or a 3DS's. `complete` adds to each texture what only the format knows, given assimp's transform.
exchange::ModelMaterial materialFrom(
    const aiScene& scene, const aiMaterial& given, ModelAssembler& assembler, Losses& losses,
    const std::function<void(exchange::ModelTexture&, const aiUVTransform&)>& complete);

}  // namespace osgserial::assimp
