#pragma once

// What the reader and the writer of MTL must agree on.

#include <functional>

#include "material_library.h"

namespace osgserial::obj {

/// Hints are a comment: `# osgserial blended 1 bin 10 1`.
inline std::string hintsStart() { return std::string("# ") + exchange::hintsKey + " "; }

/// MTL's exponents go up to 1000, and OpenGL's to 128.
constexpr float shininessScale = 1000.0F / 128;

struct MapStatement {
    std::string_view keyword;
    exchange::MapKind kind;
};

/// The first of a kind is the one that is written.
inline constexpr MapStatement mapStatements[]{
    {"map_Ka", exchange::MapKind::Ambient},        {"map_Ks", exchange::MapKind::SpecularColor},
    {"map_Ke", exchange::MapKind::Emission},       {"map_Ns", exchange::MapKind::Shininess},
    {"map_d", exchange::MapKind::Opacity},         {"map_opacity", exchange::MapKind::Opacity},
    {"map_Pr", exchange::MapKind::Roughness},      {"map_Pm", exchange::MapKind::Metallic},
    {"map_Ps", exchange::MapKind::SheenColor},     {"norm", exchange::MapKind::Normal},
    {"map_Kn", exchange::MapKind::Normal},         {"map_Bump", exchange::MapKind::Height},
    {"bump", exchange::MapKind::Height},           {"disp", exchange::MapKind::Displacement},
    {"map_disp", exchange::MapKind::Displacement}, {"decal", exchange::MapKind::Decal},
    {"refl", exchange::MapKind::Reflection},       {"map_refl", exchange::MapKind::Reflection},
};

struct FactorStatement {
    std::string_view keyword;
    const char* key;
    float usual;  ///< Says no more than having no statement.
};

inline constexpr FactorStatement factorStatements[]{
    {"Ni", "ior", 1},
    {"Pr", exchange::roughnessFactor, -1},
    {"Pm", exchange::metallicFactor, 0},
    {"Pc", "clearcoatFactor", 0},
    {"Pcr", "clearcoatRoughnessFactor", 0},
    {"Ps", "sheen", 0},
    {"aniso", "aniso", 0},
    {"anisor", "anisor", 0},
    {"sharpness", "sharpness", 60},
    {"Tf", "transmissionFilter", 1},
};

/// The factor for the illumination models above 2, which add reflection or refraction.
constexpr const char* illuminationFactor = "illum";

struct MapFiles {
    std::function<std::string(std::size_t picture)> nameOf;
    bool hasAlpha = false;  ///< Of the base colour's picture.
    Overhang overhang = {};
};

void appendMaterial(std::string& text, const exchange::ModelMaterial& material, const std::string& name,
                    const MapFiles& files, Losses& losses);

}  // namespace osgserial::obj
