#pragma once

// Where glTF has a place for a material's maps and factors, and what it makes of the rest.

#include <span>
#include <string_view>

#include <exchange/material.h>

namespace osgserial::gltf {

constexpr const char* transformExtension = "KHR_texture_transform";
constexpr const char* webpExtension = "EXT_texture_webp";
constexpr const char* glossinessExtension = "KHR_materials_pbrSpecularGlossiness";

/// An `owner` is an extension, this member, or if empty the material itself.
constexpr const char* surfaceMember = "pbrMetallicRoughness";

struct MapPlace {
    exchange::MapKind kind;
    const char* owner;
    const char* member;
    const char* strengthMember = nullptr;  ///< It is kept as the factor `strengthKey`.
    const char* strengthKey = nullptr;
};

struct FactorPlace {
    const char* key;
    const char* extension;
    std::size_t width = 1;
    float most = 1;
    float least = 0;
    const char* otherMember = nullptr;  ///< If two extensions have a member of the same name.

    const char* member() const { return otherMember != nullptr ? otherMember : key; }
    bool admits(std::span<const float> numbers) const;
};

std::span<const MapPlace> mapPlaces();
/// Those of extensions.
std::span<const FactorPlace> factorPlaces();

/// Whether materials take in all that the extension says.
bool isMaterialExtension(std::string_view name);

/// Sets the highlight that goes with a roughness.
void setRoughness(exchange::ModelMaterial& material, double roughness);

/// The material that glTF's standard values, without hints, give back.
exchange::ModelMaterial asGltfHolds(exchange::ModelMaterial material);

}  // namespace osgserial::gltf
