#pragma once

// How a StateSet holds what a fixed-function material has no member for. Both directions must agree on it.

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/texture_state.h>

#include <string>
#include <string_view>
#include <vector>

#include <exchange/material.h>

namespace osgserial::exchange {

/// A factor is the uniform of its name, after this. Unlike user values, uniforms fit every version and format.
constexpr std::string_view uniformPrefix = "osgserial_";

/// The sampler that names a map's unit, such as `osgserial_normalMap`.
const std::string& samplerNameOf(MapKind kind);
/// The integer that names the unit of its coordinates, such as `osgserial_normalTexCoord`.
std::string texCoordNameOf(MapKind kind);

/// The one or two texture stages that add `emission`, or that times their texture, to the colour so far.
std::vector<Ref<TexEnvCombine>> emissionStages(const Vec3f& emission, bool hasMap);

/// What a texture unit does to the colour so far.
struct Mixing {
    enum class Kind { Multiplies, Replaces, Decal, AddsTexture, AddsColor, LightsNormals, Other };

    Kind kind = Kind::Multiplies;
    Vec3f emission{1, 1, 1};
    bool takesNextUnit = false;
};

/// `next` is that of the unit after it, or null.
Mixing mixingOf(const TexEnvCombine& stage, const TexEnvCombine* next);

/// The viewer's own, but for both sides.
Ref<LightModel> twoSidedLightModel();

}  // namespace osgserial::exchange
