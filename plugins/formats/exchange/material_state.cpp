#include "material_state.h"

#include <osgserial/meaning/state.h>

#include <algorithm>
#include <cctype>
#include <tuple>
#include <utility>

namespace osgserial::exchange {
namespace {

std::string uniformStemOf(MapKind kind) {
    std::string name(uniformPrefix);
    bool startsWord = false;
    for (const char each : nameOf(kind)) {
        if (each != ' ') name += startsWord ? static_cast<char>(std::toupper(each)) : each;
        startsWord = each == ' ';
    }
    return name;
}

/// It leaves alpha as it is.
Ref<TexEnvCombine> stageOf(GlEnum function, GlEnum first, const Vec3f& constant = {}, float scale = 1) {
    const auto stage = make<TexEnvCombine>();
    stage->combineRgb = function;
    stage->source0Rgb = first;
    stage->operand2Rgb = GlEnum::SrcColor;
    stage->scaleRgb = scale;
    stage->constantColor = {constant.x, constant.y, constant.z, 1};
    stage->combineAlpha = GlEnum::Replace;
    stage->source0Alpha = GlEnum::Previous;
    return stage;
}

/// Whether it applies the function to the colours of `source` and of the stage before, in either order.
bool combines(const TexEnvCombine& stage, GlEnum function, GlEnum source, float scale = 1) {
    const std::pair sources(stage.source0Rgb, stage.source1Rgb);
    return stage.combineRgb == function && stage.scaleRgb == scale && stage.operand0Rgb == GlEnum::SrcColor &&
           stage.operand1Rgb == GlEnum::SrcColor &&
           (sources == std::pair(source, GlEnum::Previous) || sources == std::pair(GlEnum::Previous, source));
}

Vec3f eachChannel(const auto& color, const auto& function) {
    return {function(color.x), function(color.y), function(color.z)};
}

}  // namespace

const std::string& samplerNameOf(MapKind kind) {
    static const std::array<std::string, mapKindCount> names = [] {
        std::array<std::string, mapKindCount> all;
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = uniformStemOf(static_cast<MapKind>(i)) + "Map";
        return all;
    }();
    return names.at(static_cast<std::size_t>(kind));
}

std::string texCoordNameOf(MapKind kind) { return uniformStemOf(kind) + "TexCoord"; }

// No stage both multiplies and adds. So the first gives (colour + e * texture) / (1 + e), and the second scales it
// back.
std::vector<Ref<TexEnvCombine>> emissionStages(const Vec3f& emission, bool hasMap) {
    if (!hasMap) return {stageOf(GlEnum::Add, GlEnum::Constant, emission)};
    if (emission == Vec3f{1, 1, 1}) return {stageOf(GlEnum::Add, GlEnum::Texture)};
    return {stageOf(GlEnum::Interpolate, GlEnum::Texture, eachChannel(emission, [](float e) { return e / (1 + e); })),
            stageOf(GlEnum::Modulate, GlEnum::Constant, eachChannel(emission, [](float e) { return (1 + e) / 2; }), 2)};
}

Mixing mixingOf(const TexEnvCombine& stage, const TexEnvCombine* next) {
    using enum Mixing::Kind;
    const auto withinUnit = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
    if (stage.combineRgb == GlEnum::Dot3Rgb || stage.combineRgb == GlEnum::Dot3Rgba) return {LightsNormals};
    if (combines(stage, GlEnum::Modulate, GlEnum::Texture)) return {Multiplies};
    if (combines(stage, GlEnum::Add, GlEnum::Texture)) return {AddsTexture};
    if (combines(stage, GlEnum::Add, GlEnum::Constant))
        return {AddsColor, eachChannel(stage.constantColor, withinUnit)};
    if (!combines(stage, GlEnum::Interpolate, GlEnum::Texture) || stage.source2Rgb != GlEnum::Constant ||
        next == nullptr || !combines(*next, GlEnum::Modulate, GlEnum::Constant, 2))
        return {Other};
    return {AddsTexture, eachChannel(stage.constantColor, [&](float share) { return withinUnit(share / (1 - share)); }),
            true};
}

Ref<LightModel> twoSidedLightModel() {
    InheritedState viewer;
    viewer.apply(InheritedState::viewerDefaults());
    const auto model = make<LightModel>();
    model->ambientIntensity = viewer.attribute<LightModel>()->ambientIntensity;
    model->twoSided = true;
    return model;
}

}  // namespace osgserial::exchange
