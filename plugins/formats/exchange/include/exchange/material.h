#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/gl_enum.h>
#include <osgserial/core/math.h>

#include <array>
#include <map>
#include <optional>
#include <string>

namespace osgserial::exchange {

struct ModelPicture {
    std::string name;
    Bytes file;  ///< From a scene, a PNG or a JPEG. From a model, any image file, or empty if that is missing.
    bool isTranslucent = false;
};

struct ModelTexture {
    std::size_t picture = 0;
    GlEnum wrapS = GlEnum::Repeat;
    GlEnum wrapT = GlEnum::Repeat;
    GlEnum minFilter = GlEnum::LinearMipmapLinear;
    GlEnum magFilter = GlEnum::Linear;
    float maxAnisotropy = 1;
    bool resizesToPowerOfTwo = false;
    std::array<float, 4> border = {};
    std::size_t texCoordSet = 0;
    auto operator<=>(const ModelTexture&) const = default;

    /// With only the ways of wrapping and filtering that glTF has.
    ModelTexture portable() const;
};

/// What a texture besides the base colour's is for, as glTF defines it. A light map is an occlusion map.
enum class MapKind { Emission, Normal, Occlusion, MetallicRoughness };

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
    Vec3f emission;
    float shininess = 0;
    std::optional<ModelTexture> texture;
    std::map<MapKind, ModelTexture> maps;
    bool isUnlit = false;
    /// What a scene has in place of `isUnlit` for photogrammetry, and of flat shading for other meshes.
    bool isLitWithoutNormals = false;
    bool isDoubleSided = true;
    bool isBlended = false;
    std::optional<float> alphaCutoff;  ///< What has less alpha is not drawn.
    std::optional<RenderBin> bin;      ///< Empty: the sorted one if it is blended.
    bool normalizes = true;            ///< Normals regain their length after a transform.
    bool operator==(const ModelMaterial&) const = default;
};

}  // namespace osgserial::exchange
