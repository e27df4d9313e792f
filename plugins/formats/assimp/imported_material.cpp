#include "imported_material.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial::assimp {

void setTransform(exchange::ModelTexture& texture, const Vec2d& scale, double radians, const Vec2d& center,
                  const Vec2d& offset) {
    const Vec2d u{std::cos(radians), std::sin(radians)};
    const Vec2d v{-u.y, u.x};
    const Vec2d origin = center - u * center.x - v * center.y + offset;
    texture.transform = {{u.x * scale.x, v.x * scale.y, origin.x}, {u.y * scale.x, v.y * scale.y, origin.y}};
}

void setOpacityMap(exchange::ModelMaterial& material, const exchange::ModelTexture& map) {
    material.isBlended = true;
    if (!material.texture || material.texture->picture != map.picture) material.maps[exchange::MapKind::Opacity] = map;
}

void setColors(exchange::ModelMaterial& material, const PhongColors& colors) {
    using enum exchange::MapKind;
    if (const auto* ambient = material.map(Ambient); ambient != nullptr && *ambient == material.texture)
        material.maps.erase(Ambient);
    const Vec3f white{1, 1, 1};
    const Vec3f diffuse = material.texture ? white : colors.diffuse;
    material.color = {diffuse.x, diffuse.y, diffuse.z, colors.opacity > 0 && colors.opacity < 1 ? colors.opacity : 1};
    material.isBlended |= material.color.w < 1;
    // Most programs have no ambient colour, and write black.
    if (colors.ambient != Vec3f() && colors.ambient != diffuse) material.ambient = colors.ambient;
    material.shininess = colors.shininess > 0 ? std::min(colors.shininess, 128.0F) : 0;
    if (colors.shininess > 0) material.specular = colors.specular;
    material.emission = material.maps.contains(Emission) ? white : colors.emission;
}

}  // namespace osgserial::assimp
