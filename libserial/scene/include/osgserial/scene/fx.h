#pragma once

#include <osgserial/scene/array.h>
#include <osgserial/scene/node.h>
#include <osgserial/scene/texture.h>

#include <cstdint>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial::fx {

/// A group that draws its children in a special way, often in several passes.
struct Effect : Group {
    static constexpr std::int32_t automaticTechnique = -1;  ///< The first that the hardware supports.

    bool enabled = true;
    std::int32_t selectedTechnique = automaticTechnique;
};

/// Lighting that is looked up in an image, as for brushed metal.
struct AnisotropicLighting : Effect {
    std::int32_t lightNumber = 0;
    std::string lightingMapFileName;  ///< Empty for the built-in map.
};

struct BumpMapping : Effect {
    std::int32_t lightNumber = 0;
    std::int32_t diffuseTextureUnit = 1;
    std::int32_t normalMapTextureUnit = 0;
    Ref<Texture2D> overrideDiffuseTexture;  ///< Used in place of the children's own, as is the next.
    Ref<Texture2D> overrideNormalMapTexture;
};

/// Flat bands of shade inside an outline.
struct Cartoon : Effect {
    Vec4f outlineColor{0, 0, 0, 1};
    float outlineLineWidth = 2;  ///< Pixels.
    std::int32_t lightNumber = 0;
};

/// A line around the silhouette.
struct Outline : Effect {
    float width = 2;  ///< Pixels.
    Vec4f color{1, 1, 1, 1};
};

/// A wireframe over the surfaces.
struct Scribe : Effect {
    Vec4f wireframeColor{1, 1, 1, 1};
    float wireframeLineWidth = 1;  ///< Pixels.
};

/// Highlights for each pixel, from a cube map.
struct SpecularHighlights : Effect {
    std::int32_t lightNumber = 0;
    std::int32_t textureUnit = 0;
    Vec4f specularColor{1, 1, 1, 1};
    float specularExponent = 16;
};

/// Blends the textures of its children.
struct MultiTextureControl : Group {
    Ref<FloatArray> textureWeights;        ///< By texture unit.
    bool useTexEnvCombine = true;          ///< Passes the weights to the fixed-function pipeline.
    bool useTextureWeightsUniform = true;  ///< Passes them to shaders.
};

}  // namespace osgserial::fx
#pragma GCC visibility pop
