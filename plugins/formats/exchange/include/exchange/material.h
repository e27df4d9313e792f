#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/gl_enum.h>
#include <osgserial/core/math.h>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osgserial {
class Losses;
}

namespace osgserial::exchange {

struct ModelPicture {
    std::string name;
    Bytes file;  ///< From a scene, a PNG or a JPEG. From a model, any image file, or empty if that is missing.
    bool isTranslucent = false;
};

/// Each new coordinate is its row times (u, v, 1).
struct TexCoordTransform {
    std::array<double, 3> u{1, 0, 0};
    std::array<double, 3> v{0, 1, 0};
    auto operator<=>(const TexCoordTransform&) const = default;

    Vec2f of(const Vec2f& point) const;
};

struct ModelTexture {
    /// Of a map of single values. Usually it is the luminance, or for opacity the alpha of a picture that has one.
    enum class Channel { Usual, Red, Green, Blue, Alpha, Luminance };

    std::size_t picture = 0;
    GlEnum wrapS = GlEnum::Repeat;
    GlEnum wrapT = GlEnum::Repeat;
    GlEnum minFilter = GlEnum::LinearMipmapLinear;
    GlEnum magFilter = GlEnum::Linear;
    float maxAnisotropy = 1;
    bool resizesToPowerOfTwo = false;
    std::array<float, 4> border = {};
    std::size_t texCoordSet = 0;       ///< From a scene, 0 for the base colour's texture.
    TexCoordTransform transform = {};  ///< From a scene there is none: it is in the coordinates.
    Channel channel = Channel::Usual;  ///< Only from a file.
    auto operator<=>(const ModelTexture&) const = default;

    /// With only the ways of wrapping and filtering that glTF has.
    ModelTexture portable() const;
};

/// What a texture besides the base colour's is for.
enum class MapKind {
    // As glTF and its extensions define them. A light map is an occlusion map.
    Emission,
    Normal,
    Occlusion,
    MetallicRoughness,
    Specular,
    SpecularColor,
    SpecularGlossiness,
    Clearcoat,
    ClearcoatRoughness,
    ClearcoatNormal,
    SheenColor,
    SheenRoughness,
    Transmission,
    Thickness,
    DiffuseTransmission,
    DiffuseTransmissionColor,
    Iridescence,
    IridescenceThickness,
    Anisotropy,
    // As MTL defines them.
    Ambient,
    Shininess,
    Height,
    Displacement,
    Decal,
    Reflection,
    // Only from a file: mergeMaps() makes channels of other maps of them.
    Opacity,
    Roughness,
    Metallic,
};

constexpr std::size_t mapKindCount = static_cast<std::size_t>(MapKind::Metallic) + 1;

/// Such as "clearcoat normal".
std::string_view nameOf(MapKind kind);

// The factors that more than one format has. Without them, a material is no metal and its maps have full strength.
constexpr const char* metallicFactor = "metallicFactor";
constexpr const char* roughnessFactor = "roughnessFactor";
constexpr const char* normalScale = "normalScale";
constexpr const char* heightScale = "heightScale";
constexpr const char* occlusionStrength = "occlusionStrength";

/// Colours are as a screen shows them, not linear.
struct ModelMaterial {
    struct RenderBin {
        std::int32_t number = 0;
        bool isDepthSorted = false;
        bool operator==(const RenderBin&) const = default;
    };

    std::string name;
    Vec4f color{1, 1, 1, 1};       ///< Times the vertex colour, times the texture.
    std::optional<Vec3f> ambient;  ///< Empty: the same as the colour.
    Vec3f specular;
    Vec3f emission;  ///< Times the emission map. It is added after the texture.
    float shininess = 0;
    std::optional<ModelTexture> texture;
    std::map<MapKind, ModelTexture> maps;
    /// One to four finite numbers for each value that fixed-function lighting has no use for, by its name in glTF.
    std::map<std::string, std::vector<float>> factors;
    bool hasLightMap =
        false;  ///< The occlusion map multiplies with all its colours, and also if the material is unlit.
    bool isUnlit = false;
    /// What a scene has in place of `isUnlit` for photogrammetry, and of flat shading for other meshes.
    bool isLitWithoutNormals = false;
    bool isDoubleSided = true;
    bool lightsBothSides = false;  ///< The back of a triangle has its normals reversed, so its winding shows.
    bool isBlended = false;
    std::optional<float> alphaCutoff;  ///< What has less alpha is not drawn. Above 1, nothing is.
    std::optional<RenderBin> bin;      ///< Empty: the usual one.
    bool normalizes = true;            ///< Normals regain their length after a transform.
    bool operator==(const ModelMaterial&) const = default;

    RenderBin usualBin() const { return isBlended ? RenderBin{10, true} : RenderBin{}; }
    /// Null if there is none.
    const ModelTexture* map(MapKind kind) const;
    float factor(const std::string& key, float fallback) const;
    /// Its factor, or else what goes with the shininess.
    float roughness() const;
    /// As every textured material with an emission does in OpenGL.
    bool emitsItsTexture() const;
};

/// The exponent of the highlight that goes with a roughness.
float shininessOf(float roughness);

/// For a writer: lists the maps and factors that it did not write.
void addLossesOfMaterial(const ModelMaterial& material, const std::vector<MapKind>& keptMaps, Losses& losses,
                         const std::vector<std::string_view>& keptFactors = {});

}  // namespace osgserial::exchange
