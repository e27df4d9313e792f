#include <exchange/material.h>
#include <osgserial/core/losses.h>

#include <algorithm>
#include <cmath>

namespace osgserial::exchange {

Vec2f TexCoordTransform::of(const Vec2f& point) const {
    if (*this == TexCoordTransform()) return point;
    return {static_cast<float>(u[0] * point.x + u[1] * point.y + u[2]),
            static_cast<float>(v[0] * point.x + v[1] * point.y + v[2])};
}

ModelTexture ModelTexture::portable() const {
    const auto wrap = [](GlEnum given) {
        return given == GlEnum::Repeat || given == GlEnum::MirroredRepeat ? given : GlEnum::ClampToEdge;
    };
    const bool hasMipmaps = minFilter >= GlEnum::NearestMipmapNearest && minFilter <= GlEnum::LinearMipmapLinear;
    return {.picture = picture,
            .wrapS = wrap(wrapS),
            .wrapT = wrap(wrapT),
            .minFilter = hasMipmaps || minFilter == GlEnum::Nearest ? minFilter : GlEnum::Linear,
            .magFilter = magFilter == GlEnum::Nearest ? GlEnum::Nearest : GlEnum::Linear,
            .texCoordSet = texCoordSet,
            .transform = transform};
}

std::string_view nameOf(MapKind kind) {
    constexpr std::array names{"emission",
                               "normal",
                               "occlusion",
                               "metallic roughness",
                               "specular",
                               "specular color",
                               "specular glossiness",
                               "clearcoat",
                               "clearcoat roughness",
                               "clearcoat normal",
                               "sheen color",
                               "sheen roughness",
                               "transmission",
                               "thickness",
                               "diffuse transmission",
                               "diffuse transmission color",
                               "iridescence",
                               "iridescence thickness",
                               "anisotropy",
                               "ambient",
                               "shininess",
                               "height",
                               "displacement",
                               "decal",
                               "reflection",
                               "opacity",
                               "roughness",
                               "metallic"};
    static_assert(names.size() == mapKindCount);
    return names.at(static_cast<std::size_t>(kind));
}

const ModelTexture* ModelMaterial::map(MapKind kind) const {
    const auto found = maps.find(kind);
    return found != maps.end() ? &found->second : nullptr;
}

float ModelMaterial::factor(const std::string& key, float fallback) const {
    const auto found = factors.find(key);
    return found != factors.end() && found->second.size() == 1 ? found->second.front() : fallback;
}

float ModelMaterial::roughness() const {
    return factor(roughnessFactor, specular == Vec3f() ? 1 : std::pow(2 / (shininess + 2), 0.25F));
}

float shininessOf(float roughness) {
    return std::min(2 / std::pow(std::clamp(roughness, 0.01F, 1.0F), 4.0F) - 2, 128.0F);
}

bool ModelMaterial::emitsItsTexture() const {
    const ModelTexture* emitted = map(MapKind::Emission);
    return emitted != nullptr && *emitted == texture;
}

void addLossesOfMaterial(const ModelMaterial& material, const std::vector<MapKind>& keptMaps, Losses& losses,
                         const std::vector<std::string_view>& keptFactors) {
    for (const auto& [kind, map] : material.maps) {
        if (std::ranges::count(keptMaps, kind) > 0 || (kind == MapKind::Emission && material.emitsItsTexture()))
            continue;
        const bool isLightMap = kind == MapKind::Occlusion && material.hasLightMap;
        losses.add(std::string(isLightMap ? "light" : nameOf(kind)) + " maps");
    }
    for (const auto& [name, numbers] : material.factors)
        losses.add("factors of materials", std::ranges::count(keptFactors, name) == 0, name);
}

}  // namespace osgserial::exchange
