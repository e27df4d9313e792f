#include "exchange/hints.h"

#include <algorithm>
#include <cmath>

namespace osgserial::exchange {
namespace {

/// `material` is const for writing.
void forEachHint(auto& material, const auto& visit) {
    if (material.ambient) visit("ambient", material.ambient->x, material.ambient->y, material.ambient->z);
    if (material.alphaCutoff) visit("alphaCutoff", *material.alphaCutoff);
    visit("specular", material.specular.x, material.specular.y, material.specular.z, material.shininess);
    visit("lighting", material.isUnlit, material.isLitWithoutNormals, material.normalizes);
    visit("blended", material.isBlended);
    visit("doubleSided", material.isDoubleSided);
    if (material.bin) visit("bin", material.bin->number, material.bin->isDepthSorted);
    if (!material.texture) return;
    auto& texture = *material.texture;
    visit("wrap", texture.wrapS, texture.wrapT);
    visit("filter", texture.minFilter, texture.magFilter, texture.maxAnisotropy, texture.resizesToPowerOfTwo);
    visit("border", texture.border[0], texture.border[1], texture.border[2], texture.border[3]);
}

template <class T>
void setFromHint(T& member, double number) {
    const double bounded = std::isnan(number) ? 0 : std::clamp(number, -1e9, 1e9);
    if constexpr (std::is_floating_point_v<T>) {
        member = static_cast<T>(bounded);
    } else {
        member = static_cast<T>(static_cast<std::int32_t>(bounded));
    }
}

}  // namespace

Hints hintsOf(const ModelMaterial& material) {
    Hints hints;
    forEachHint(material,
                [&](const char* name, const auto&... members) { hints[name] = {static_cast<double>(members)...}; });
    return hints;
}

void applyHints(const Hints& hints, ModelMaterial& material) {
    if (hints.contains("ambient")) material.ambient.emplace();
    if (hints.contains("alphaCutoff")) material.alphaCutoff.emplace();
    if (hints.contains("bin")) material.bin = ModelMaterial::RenderBin();
    forEachHint(material, [&](const char* name, auto&... members) {
        const auto found = hints.find(name);
        if (found == hints.end() || found->second.size() != sizeof...(members)) return;
        auto next = found->second.begin();
        (setFromHint(members, *next++), ...);
    });
}

}  // namespace osgserial::exchange
