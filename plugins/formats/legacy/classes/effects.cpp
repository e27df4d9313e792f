// The groups of osgFX and osgShadow.

#include <osgserial/scene/fx.h>
#include <osgserial/scene/shadow.h>
#include <osgserial/scene/texture.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

void effectFields(Fields& io, fx::Effect& effect) {
    nodeFields(io, effect);
    childFields(io, effect);
    io.field("enabled", effect.enabled);
    io.field("selectedTechnique",
             namedOrNumber(effect.selectedTechnique, sequence(fx::Effect::automaticTechnique, "AUTO_DETECT")));
}

void anisotropicFields(Fields& io, fx::AnisotropicLighting& effect) {
    effectFields(io, effect);
    io.field("lightNumber", effect.lightNumber);
    io.fieldIf(!effect.lightingMapFileName.empty(), "lightingMapFileName", effect.lightingMapFileName);
}

void bumpMappingFields(Fields& io, fx::BumpMapping& effect) {
    effectFields(io, effect);
    io.field("lightNumber", effect.lightNumber);
    io.field("diffuseUnit", effect.diffuseTextureUnit);
    io.field("normalMapUnit", effect.normalMapTextureUnit);
    // Only their order tells the two apart.
    if (io.object(effect.overrideDiffuseTexture)) io.object(effect.overrideNormalMapTexture);
}

void cartoonFields(Fields& io, fx::Cartoon& effect) {
    effectFields(io, effect);
    io.field("lightNumber", effect.lightNumber);
    io.field("outlineColor", effect.outlineColor);
    io.field("outlineLineWidth", effect.outlineLineWidth);
}

void outlineFields(Fields& io, fx::Outline& effect) {
    effectFields(io, effect);
    io.field("outlineWidth", effect.width);
    io.field("outlineColor", effect.color);
}

void scribeFields(Fields& io, fx::Scribe& effect) {
    effectFields(io, effect);
    io.field("wireframeColor", effect.wireframeColor);
    io.field("wireframeLineWidth", effect.wireframeLineWidth);
}

void highlightFields(Fields& io, fx::SpecularHighlights& effect) {
    effectFields(io, effect);
    io.field("lightNumber", effect.lightNumber);
    io.field("textureUnit", effect.textureUnit);
    io.field("specularColor", effect.specularColor);
    io.field("specularExponent", effect.specularExponent);
}

/// It has none of a node's fields.
void shadowedSceneFields(Fields& io, shadow::ShadowedScene& scene) {
    objectFields(io, scene);
    io.object(scene.shadowTechnique);
}

}  // namespace

Family effectClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<fx::AnisotropicLighting, anisotropicFields>("osgFX::AnisotropicLighting"),
        classOf<fx::BumpMapping, bumpMappingFields>("osgFX::BumpMapping"),
        classOf<fx::Cartoon, cartoonFields>("osgFX::Cartoon"),
        classOf<fx::Outline, outlineFields>("osgFX::Outline"),
        classOf<fx::Scribe, scribeFields>("osgFX::Scribe"),
        classOf<fx::SpecularHighlights, highlightFields>("osgFX::SpecularHighlights"),
        classOf<shadow::ShadowedScene, withChildren<shadowedSceneFields>>("osgShadow::ShadowedScene"),
        classOf<shadow::ShadowMap, objectFields>("osgShadow::ShadowMap"),
        classOf<shadow::ShadowTexture, objectFields>("osgShadow::ShadowTexture"),
        classOf<shadow::ShadowVolume, objectFields>("osgShadow::ShadowVolume"),
    };
    return classes;
}

}  // namespace osgserial::legacy
