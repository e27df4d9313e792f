// Groups that draw their children with a special effect.

#include <osgserial/core/registry.h>
#include <osgserial/scene/fx.h>
#include <osgserial/wrappers/layouts.h>

#include "namespaces.h"

namespace osgserial::fx {
namespace {

// Before version 116 the weights were bare numbers.
constexpr auto bareWeights = [](auto& io, auto& weights) {
    if constexpr (std::remove_reference_t<decltype(io)>::isReading) weights = make<FloatArray>();
    io.numbers(weights->elements, 0);
};

bool weightsAreMoreThanNumbers(const MultiTextureControl& control) {
    const Ref<FloatArray>& weights = control.textureWeights;
    return weights && (!weights->name.empty() || weights->userDataContainer || weights->provenance.standsFor);
}

OSGSERIAL_WRAPPER(effectWrapper, Effect, "osgFX::Effect", "osg::Object osg::Node osg::Group osgFX::Effect",
    OSGSERIAL_BOOL(Enabled, enabled),
    OSGSERIAL_USER(SelectedTechnique, selectedTechnique, layouts::plain));

OSGSERIAL_WRAPPER(anisotropicLightingWrapper, AnisotropicLighting, "osgFX::AnisotropicLighting",
    "osg::Object osg::Node osg::Group osgFX::Effect osgFX::AnisotropicLighting",
    OSGSERIAL_INT(LightNumber, lightNumber),
    OSGSERIAL_USER(LightingMap, lightingMapFileName, layouts::plain));

OSGSERIAL_WRAPPER(bumpMappingWrapper, BumpMapping, "osgFX::BumpMapping",
    "osg::Object osg::Node osg::Group osgFX::Effect osgFX::BumpMapping",
    OSGSERIAL_INT(LightNumber, lightNumber),
    OSGSERIAL_INT(DiffuseTextureUnit, diffuseTextureUnit),
    OSGSERIAL_INT(NormalMapTextureUnit, normalMapTextureUnit),
    OSGSERIAL_OBJECT(OverrideDiffuseTexture, overrideDiffuseTexture),
    OSGSERIAL_OBJECT(OverrideNormalMapTexture, overrideNormalMapTexture));

OSGSERIAL_WRAPPER(cartoonWrapper, Cartoon, "osgFX::Cartoon",
    "osg::Object osg::Node osg::Group osgFX::Effect osgFX::Cartoon",
    OSGSERIAL_VEC4F(OutlineColor, outlineColor),
    OSGSERIAL_FLOAT(OutlineLineWidth, outlineLineWidth),
    OSGSERIAL_INT(LightNumber, lightNumber));

OSGSERIAL_WRAPPER(outlineWrapper, Outline, "osgFX::Outline",
    "osg::Object osg::Node osg::Group osgFX::Effect osgFX::Outline",
    OSGSERIAL_FLOAT(Width, width),
    OSGSERIAL_VEC4F(Color, color));

OSGSERIAL_WRAPPER(scribeWrapper, Scribe, "osgFX::Scribe",
    "osg::Object osg::Node osg::Group osgFX::Effect osgFX::Scribe",
    OSGSERIAL_VEC4F(WireframeColor, wireframeColor),
    OSGSERIAL_FLOAT(WireframeLineWidth, wireframeLineWidth));

OSGSERIAL_WRAPPER(specularHighlightsWrapper, SpecularHighlights, "osgFX::SpecularHighlights",
    "osg::Object osg::Node osg::Group osgFX::Effect osgFX::SpecularHighlights",
    OSGSERIAL_INT(LightNumber, lightNumber),
    OSGSERIAL_INT(TextureUnit, textureUnit),
    OSGSERIAL_VEC4F(SpecularColor, specularColor),
    OSGSERIAL_FLOAT(SpecularExponent, specularExponent));

OSGSERIAL_WRAPPER(multiTextureControlWrapper, MultiTextureControl, "osgFX::MultiTextureControl",
    "osg::Object osg::Node osg::Group osgFX::MultiTextureControl",
    OSGSERIAL_USER(TextureWeights, textureWeights, bareWeights).until(115),
    OSGSERIAL_OBJECT(TextureWeights, textureWeights).since(116).lostIf<weightsAreMoreThanNumbers>(),
    OSGSERIAL_BOOL(UseTexEnvCombine, useTexEnvCombine).since(116),
    OSGSERIAL_BOOL(UseTextureWeightsUniform, useTextureWeightsUniform).since(116));

}  // namespace
}  // namespace osgserial::fx

void osgserial::addFxWrappers(Registry& registry) {
    using namespace fx;
    registry.add({effectWrapper, anisotropicLightingWrapper, bumpMappingWrapper, cartoonWrapper, outlineWrapper,
                  scribeWrapper, specularHighlightsWrapper, multiTextureControlWrapper});
}
