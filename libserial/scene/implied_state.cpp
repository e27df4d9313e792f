#include <osgserial/scene/array.h>
#include <osgserial/scene/implied_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>

namespace osgserial {
namespace {

bool belongsToUnit(const StateSet::ModeEntry& entry) {
    constexpr GlEnum forShaders[] = {GlEnum{0x8C1A}, GlEnum{0x8C2A}, GlEnum{0x9100}};  // 2D array, buffer, multisample.
    return std::ranges::count(textureTargets, entry.mode) > 0 || std::ranges::count(forShaders, entry.mode) > 0 ||
           (GlEnum::TextureGenS <= entry.mode && entry.mode <= GlEnum::TextureGenQ);
}

bool belongsToUnit(const StateSet::AttributeEntry& entry) {
    const Ref<StateAttribute>& attribute = entry.attribute;
    return as<Texture>(attribute) || as<TexEnv>(attribute) || as<TexEnvCombine>(attribute) ||
           as<TexEnvFilter>(attribute) || as<TexGen>(attribute) || as<TexMat>(attribute) || as<PointSprite>(attribute);
}

template <class Entry>
void sortEntries(std::vector<Entry>& general, std::vector<std::vector<Entry>>& units) {
    const auto move = [](std::vector<Entry>& from, std::vector<Entry>& to, bool toUnit) {
        const auto staying = [&](const Entry& entry) { return belongsToUnit(entry) != toUnit; };
        const auto first = std::stable_partition(from.begin(), from.end(), staying);
        to.insert(to.end(), first, from.end());
        from.erase(first, from.end());
    };
    if (units.empty()) units.emplace_back();
    move(general, units.front(), true);
    for (std::vector<Entry>& unit : units) move(unit, general, false);
    while (!units.empty() && units.back().empty()) units.pop_back();
}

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

}  // namespace

void sortIntoUnits(StateSet& set) {
    sortEntries(set.modes, set.textureModes);
    sortEntries(set.attributes, set.textureAttributes);
}

void switchOnPlanes(ClipNode& node) {
    std::vector<StateSet::ModeEntry>& modes = stateSetOf(node).modes;
    for (const Ref<ClipPlane>& plane : node.clipPlanes) {
        const auto mode = GlEnum{static_cast<std::uint32_t>(GlEnum::ClipPlane0) + plane->number};
        const auto known = std::ranges::find(modes, mode, &StateSet::ModeEntry::mode);
        (known != modes.end() ? *known : modes.emplace_back()) = {mode, StateFlags::on};
    }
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

}  // namespace osgserial
