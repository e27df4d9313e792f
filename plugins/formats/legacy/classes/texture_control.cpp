// osgFX::MultiTextureControl. OpenSceneGraph makes its state set from the weights when it reads .osg, and takes the one
// in the file when it reads any other format, so the state is made here.

#include <osgserial/scene/fx.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/uniform.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

void showAtMostOneUnit(StateSet& set, const std::vector<float>& weights) {
    for (std::size_t unit = 0; unit < weights.size(); ++unit) {
        const bool isShown = weights[unit] > 0;
        set.textureModes.push_back({{GlEnum::Texture2D, isShown ? StateFlags::on : StateFlags::overrides}});
        if (!isShown) continue;
        set.textureAttributes.resize(unit);
        set.textureAttributes.push_back({{make<TexEnv>()}});
    }
}

/// Each unit mixes the next texture into the result so far, and the last one applies the lighting.
void mixUnits(StateSet& set, const std::vector<float>& weights) {
    float sum = weights.front();
    for (std::uint32_t next = 1; next < weights.size(); ++next) {
        const float share = sum / (sum + weights[next]);
        sum += weights[next];
        const auto mix = make<TexEnvCombine>();
        mix->combineRgb = GlEnum::Interpolate;
        mix->source0Rgb = next == 1 ? GlEnum::Texture0 : GlEnum::Previous;
        mix->source1Rgb = GlEnum{static_cast<std::uint32_t>(GlEnum::Texture0) + next};
        mix->operand2Rgb = GlEnum::SrcColor;
        mix->constantColor = {share, share, share, share};
        set.textureAttributes.push_back({{mix}});
    }
    const auto lighting = make<TexEnvCombine>();
    lighting->source0Rgb = GlEnum::Previous;
    lighting->source1Rgb = GlEnum::PrimaryColor;
    set.textureAttributes.push_back({{lighting}});
}

Ref<StateSet> stateOfWeights(const std::vector<float>& weights) {
    constexpr std::size_t mostMixedUnits = 3;
    const auto set = make<StateSet>();
    if (std::ranges::count_if(weights, [](float weight) { return weight > 0; }) <= 1) {
        showAtMostOneUnit(*set, weights);
    } else if (weights.size() <= mostMixedUnits) {
        mixUnits(*set, weights);
    }
    const auto uniform = make<Uniform>();
    uniform->name = "TextureWeights";
    uniform->type = UniformType::Float;
    uniform->elementCount = static_cast<std::uint32_t>(weights.size());
    uniform->elements = make<FloatArray>(weights, Array::Binding::Undefined);
    set->uniforms.push_back({uniform});
    set->defines.push_back({"TEXTURE_WEIGHTS", ""});
    return set;
}

void textureControlFields(Fields& io, fx::MultiTextureControl& control) {
    nodeFields(io, control);
    std::vector<float> weights;
    if (!io.isReading() && control.textureWeights) weights = control.textureWeights->elements;
    if (!io.numbers("TextureWeights", {countOf(weights.size())}, weights)) return;
    io.set(control.textureWeights, make<FloatArray>(weights, Array::Binding::Undefined));
    if (io.isReading() && !weights.empty()) control.stateSet = stateOfWeights(weights);
}

}  // namespace

Family textureControlClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<fx::MultiTextureControl, withChildren<textureControlFields>>("osgFX::MultiTextureControl"),
    };
    return classes;
}

}  // namespace osgserial::legacy
