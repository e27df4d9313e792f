#pragma once

#include <exchange/material.h>

namespace osgserial::assimp {

/// Scales a texture's coordinates, turns them counter-clockwise about `center`, and then moves them.
void setTransform(exchange::ModelTexture& texture, const Vec2d& scale, double radians, const Vec2d& center,
                  const Vec2d& offset);

/// Makes the map the material's alpha. Most often it is the picture of the colour, which has an alpha of its own.
void setOpacityMap(exchange::ModelMaterial& material, const exchange::ModelTexture& map);

/// Those of an FBX's or a 3DS's material.
struct PhongColors {
    Vec3f diffuse;
    Vec3f ambient;
    Vec3f specular;
    Vec3f emission;
    float shininess = 0;
    float opacity = 1;
};

/// For a material that has its maps: in these formats a texture takes the place of its colour.
void setColors(exchange::ModelMaterial& material, const PhongColors& colors);

}  // namespace osgserial::assimp
