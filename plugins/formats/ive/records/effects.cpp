// osgFX.

#include <osgserial/scene/fx.h>
#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/implied_state.h>
#include <osgserial/scene/texture.h>

#include "parts.h"

namespace osgserial::ive {
namespace {

constexpr auto textureControlFields = [](Reader& in, fx::MultiTextureControl& control) {
    const auto weights = in.get<std::vector<float>>();
    control.textureWeights = make<FloatArray>(weights, Array::Binding::Undefined);
    in.claim(weights.size() * sizeof(StateSet::ModeEntry));
    if (!weights.empty()) control.stateSet = stateOfWeights(weights);
};

constexpr auto highlightFields = [](Reader& in, fx::SpecularHighlights& effect) {
    in(effect.lightNumber, effect.textureUnit, effect.specularColor, effect.specularExponent);
};

constexpr auto anisotropicFields = [](Reader& in, fx::AnisotropicLighting& effect) {
    Ref<Image> map;
    readImageOrSequence(in, {map, effect, ""});
    in(effect.lightNumber);
    if (!map) return;
    effect.lightingMapFileName = map->fileName;
    if (!map->data.empty()) in.lose("pixels of lighting maps", map->fileName);
};

/// OpenSceneGraph writes SpecularHighlights under the tag of AnisotropicLighting. The first has the number of a light
/// where the second has an image, which from version 29 begins with a tag.
Ref<Object> readEitherLighting(Reader& in) {
    fx::Effect common;
    in.base(common);
    const auto finish = [&]<class T>(Ref<T> effect, const auto& fields) -> Ref<Object> {
        static_cast<fx::Effect&>(*effect) = std::move(common);
        fields(in, *effect);
        return effect;
    };
    const std::uint32_t next = in.peek();
    const bool mayBeImage =
        in.version() < 29 || next == recordOf(typeid(Image)).tag || next == recordOf(typeid(ImageSequence)).tag;
    if (mayBeImage && in.isUsual(Guess::LightingAndNotHighlights))
        return finish(make<fx::AnisotropicLighting>(), anisotropicFields);
    return finish(make<fx::SpecularHighlights>(), highlightFields);
}

}  // namespace

Family effectRecords() {
    using namespace fx;
    static constexpr Record records[] = {
        record<MultiTextureControl, Group>(0x1000001, "osgFX::MultiTextureControl").with(textureControlFields),
        baseRecord<Effect, Group>(0x1000002, "osgFX::Effect").with([](Reader& in, Effect& effect) {
            in(effect.enabled, effect.selectedTechnique);
        }),
        {0x1000003, "osgFX::AnisotropicLighting", &typeid(AnisotropicLighting), Kind::Node, nullptr,
         readEitherLighting},
        record<BumpMapping, Effect>(0x1000004, "osgFX::BumpMapping").with([](Reader& in, BumpMapping& effect) {
            in(effect.lightNumber, effect.diffuseTextureUnit, effect.normalMapTextureUnit,
               unshared<Texture2D>(effect.overrideDiffuseTexture),
               unshared<Texture2D>(effect.overrideNormalMapTexture));
        }),
        record<Cartoon, Effect>(0x1000005, "osgFX::Cartoon").with([](Reader& in, Cartoon& effect) {
            in(effect.outlineColor, effect.outlineLineWidth, effect.lightNumber);
        }),
        record<Scribe, Effect>(0x1000006, "osgFX::Scribe").with([](Reader& in, Scribe& effect) {
            in(effect.wireframeColor, effect.wireframeLineWidth);
        }),
        record<SpecularHighlights, Effect>(0x1000007, "osgFX::SpecularHighlights").with(highlightFields),
    };
    return records;
}

}  // namespace osgserial::ive
