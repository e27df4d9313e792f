#include "materials.h"

#include <algorithm>
#include <cfloat>

#include "conventions.h"

namespace osgserial::gltf {
namespace {

constexpr const char* anisotropyExtension = "KHR_materials_anisotropy";
constexpr const char* clearcoatExtension = "KHR_materials_clearcoat";
constexpr const char* translucencyExtension = "KHR_materials_diffuse_transmission";
constexpr const char* iridescenceExtension = "KHR_materials_iridescence";
constexpr const char* sheenExtension = "KHR_materials_sheen";
constexpr const char* specularExtension = "KHR_materials_specular";
constexpr const char* transmissionExtension = "KHR_materials_transmission";
constexpr const char* volumeExtension = "KHR_materials_volume";

}  // namespace

std::span<const MapPlace> mapPlaces() {
    using enum exchange::MapKind;
    static constexpr MapPlace places[]{
        {Emission, "", "emissiveTexture"},
        {Normal, "", "normalTexture", "scale", exchange::normalScale},
        {Occlusion, "", "occlusionTexture", "strength", exchange::occlusionStrength},
        {MetallicRoughness, surfaceMember, "metallicRoughnessTexture"},
        {Specular, specularExtension, "specularTexture"},
        {SpecularColor, specularExtension, "specularColorTexture"},
        {SpecularGlossiness, glossinessExtension, "specularGlossinessTexture"},
        {Clearcoat, clearcoatExtension, "clearcoatTexture"},
        {ClearcoatRoughness, clearcoatExtension, "clearcoatRoughnessTexture"},
        {ClearcoatNormal, clearcoatExtension, "clearcoatNormalTexture", "scale", "clearcoatNormalScale"},
        {SheenColor, sheenExtension, "sheenColorTexture"},
        {SheenRoughness, sheenExtension, "sheenRoughnessTexture"},
        {Transmission, transmissionExtension, "transmissionTexture"},
        {Thickness, volumeExtension, "thicknessTexture"},
        {DiffuseTransmission, translucencyExtension, "diffuseTransmissionTexture"},
        {DiffuseTransmissionColor, translucencyExtension, "diffuseTransmissionColorTexture"},
        {Iridescence, iridescenceExtension, "iridescenceTexture"},
        {IridescenceThickness, iridescenceExtension, "iridescenceThicknessTexture"},
        {Anisotropy, anisotropyExtension, "anisotropyTexture"},
    };
    return places;
}

std::span<const FactorPlace> factorPlaces() {
    static constexpr FactorPlace places[]{
        {"anisotropyStrength", anisotropyExtension},
        {"anisotropyRotation", anisotropyExtension, 1, FLT_MAX, -FLT_MAX},
        {"clearcoatFactor", clearcoatExtension},
        {"clearcoatRoughnessFactor", clearcoatExtension},
        {"diffuseTransmissionFactor", translucencyExtension},
        {"diffuseTransmissionColorFactor", translucencyExtension, 3},
        {"dispersion", "KHR_materials_dispersion", 1, FLT_MAX},
        {"emissiveStrength", "KHR_materials_emissive_strength", 1, FLT_MAX},
        {"ior", "KHR_materials_ior", 1, FLT_MAX, 1},
        {"iridescenceFactor", iridescenceExtension},
        {"iridescenceIor", iridescenceExtension, 1, FLT_MAX, 1},
        {"iridescenceThicknessMinimum", iridescenceExtension, 1, FLT_MAX},
        {"iridescenceThicknessMaximum", iridescenceExtension, 1, FLT_MAX},
        {"glossinessFactor", glossinessExtension},
        {"glossSpecularFactor", glossinessExtension, 3, 1, 0, "specularFactor"},
        {"sheenColorFactor", sheenExtension, 3},
        {"sheenRoughnessFactor", sheenExtension},
        {"specularFactor", specularExtension},
        {"specularColorFactor", specularExtension, 3, FLT_MAX},
        {"transmissionFactor", transmissionExtension},
        {"thicknessFactor", volumeExtension, 1, FLT_MAX},
        {"attenuationDistance", volumeExtension, 1, FLT_MAX, FLT_MIN},
        {"attenuationColor", volumeExtension, 3},
    };
    return places;
}

bool FactorPlace::admits(std::span<const float> numbers) const {
    const bool mayBeZero = std::string_view(key) == "ior";  // It stands for an infinite one.
    return numbers.size() == width && std::ranges::all_of(numbers, [&](float each) {
               return (each >= least && each <= most) || (mayBeZero && each == 0);
           });
}

bool isMaterialExtension(std::string_view name) {
    return name == unlitExtension || name == transformExtension || name == webpExtension ||
           std::ranges::any_of(factorPlaces(), [&](const FactorPlace& place) { return name == place.extension; });
}

void setRoughness(exchange::ModelMaterial& material, double roughness) {
    // Roughness means nothing without light, and Blender writes its own there.
    const auto bounded = material.isUnlit ? 1 : static_cast<float>(std::clamp(roughness, 0.01, 1.0));
    const float gloss = (1 - bounded) / 2;
    material.specular = {gloss, gloss, gloss};
    material.shininess = exchange::shininessOf(bounded);
}

exchange::ModelMaterial asGltfHolds(exchange::ModelMaterial material) {
    material.ambient.reset();
    // Viewers leave out the occlusion map of an unlit material.
    material.isUnlit = material.isUnlit && !material.hasLightMap;
    setRoughness(material, material.roughness());
    material.hasLightMap = material.isLitWithoutNormals = false;
    material.lightsBothSides = material.isDoubleSided;
    material.isBlended = material.isBlended && material.alphaCutoff.value_or(0) <= 1;
    if (material.isBlended) material.alphaCutoff.reset();
    material.bin.reset();
    material.normalizes = true;
    if (material.texture) material.texture = material.texture->portable();
    for (auto& [kind, map] : material.maps) map = map.portable();
    return material;
}

}  // namespace osgserial::gltf
