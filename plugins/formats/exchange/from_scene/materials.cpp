#include "from_scene/materials.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>
#include <cmath>

#include "from_scene/textures.h"
#include "material_state.h"

namespace osgserial::exchange {
namespace {

using Appearance = MaterialCollector::Appearance;
using ColorMode = Material::ColorMode;

constexpr float smallestAlpha = 1.0F / 255;

Vec3f clampedRgb(const Vec4f& color) {
    return {clampedToUnit(color.x), clampedToUnit(color.y), clampedToUnit(color.z)};
}

bool followsOtherColors(const Material& material) {
    return material.colorMode == ColorMode::Ambient || material.colorMode == ColorMode::Specular ||
           material.colorMode == ColorMode::Emission;
}

void takeColors(const Geometry& geometry, const InheritedState& state, Lighting lighting, Losses& losses,
                Appearance& appearance) {
    const Material& given = state.material();
    const Shading shading = shadingOf(geometry, state, lighting);
    const VertexAttribute colors(geometry, Geometry::Attribute::Color);
    const std::optional<Vec4f> overall = overallColorOf(geometry);
    ModelMaterial& material = appearance.material;
    material.name = given.name;
    material.isUnlit = shading != Shading::Lit;
    // One colour for the whole mesh goes into the material, and so does not make a photograph of it again.
    const bool staysPhotograph = shading == Shading::Photograph && !overall && lighting == Lighting::Auto;
    material.isLitWithoutNormals =
        state.isOn(GlEnum::Lighting) && !hasNormals(geometry) && (!material.isUnlit || staysPhotograph);

    const bool usesColors =
        material.isUnlit || given.colorMode == ColorMode::AmbientAndDiffuse || given.colorMode == ColorMode::Diffuse;
    if (!usesColors && followsOtherColors(given) && colors.isUsed())
        losses.add(geometry, "vertex colours that are not diffuse");
    appearance.recipe.usesColors = usesColors;
    if (!usesColors || !colors.varies()) {
        const Vec4f plain = shading == Shading::Lit     ? given.diffuse.front
                            : shading == Shading::Unlit ? state.currentColor()
                                                        : state.photographColor();
        const Vec4f color = usesColors ? overall.value_or(plain) : plain;
        const Vec3f rgb = clampedRgb(color);
        material.color = {rgb.x, rgb.y, rgb.z, clampedToUnit(color.w)};
    }
    if (!material.isUnlit) {
        if (given.colorMode != ColorMode::AmbientAndDiffuse) material.ambient = clampedRgb(given.ambient.front);
        material.specular = clampedRgb(given.specular.front);
        material.emission = clampedRgb(given.emission.front);
        material.shininess = 128 * clampedToUnit(given.shininess.front / 128);
    }
}

void takeFactors(const InheritedState& state, ModelMaterial& material) {
    for (const auto& [name, uniform, overrides] : state.uniforms) {
        const auto* typed = name.starts_with(uniformPrefix) ? dynamic_cast<const Uniform*>(uniform) : nullptr;
        const auto numbers = typed != nullptr ? as<FloatArray>(typed->elements) : nullptr;
        if (numbers && !numbers->elements.empty() && numbers->elements.size() <= 4 &&
            std::ranges::all_of(numbers->elements, [](float each) { return std::isfinite(each); }))
            material.factors.emplace(name.substr(uniformPrefix.size()), numbers->elements);
    }
}

void takeAlpha(const InheritedState& state, bool isTranslucent, Losses& losses, ModelMaterial& material) {
    using enum CompareFunction;
    material.isBlended = isTranslucent && state.isOn(GlEnum::Blend);
    const auto* test = state.isOn(GlEnum::AlphaTest) ? state.attribute<AlphaFunc>() : nullptr;
    if (test == nullptr) {
        // OpenSceneGraph's sorted bin leaves out what is wholly transparent.
        if (isTranslucent && state.bin.order == RenderBin::Order::BackToFront && !material.isBlended)
            material.alphaCutoff = smallestAlpha;
        return;
    }
    const float reference = clampedToUnit(test->referenceValue);
    if (test->function == Never || (test->function == Greater && reference == 1)) {
        material.alphaCutoff =
            test->referenceValue > 1 && std::isfinite(test->referenceValue) ? test->referenceValue : 2;
    } else if (test->function == GreaterOrEqual || test->function == Greater) {
        if (isTranslucent)
            material.alphaCutoff = clampedToUnit(reference + (test->function == Greater ? smallestAlpha / 2 : 0));
    } else if (test->function != Always) {
        losses.add(*test, "alpha tests other than a least alpha");
    }
}

bool hasOwnBack(const Material& material) {
    return std::ranges::any_of(
        std::array{&material.ambient, &material.diffuse, &material.specular, &material.emission},
        [](const PerFace<Vec4f>* color) { return !color->frontAndBack && color->back != color->front; });
}

void takeSides(const InheritedState& state, bool isMirrored, Losses& losses, Appearance& appearance) {
    const auto* winding = state.attribute<FrontFace>();
    const auto* culling = state.isOn(GlEnum::CullFace) ? state.attribute<CullFace>() : nullptr;
    const auto* lightModel = state.attribute<LightModel>();
    ModelMaterial& material = appearance.material;
    material.isDoubleSided = !state.isOn(GlEnum::CullFace);
    material.lightsBothSides =
        material.isDoubleSided && !material.isUnlit && lightModel != nullptr && lightModel->twoSided;
    if (material.lightsBothSides && hasOwnBack(state.material()))
        losses.add(state.material(), "materials of back faces");
    if (culling != nullptr && culling->mode == CullFace::Mode::FrontAndBack)
        losses.add(*culling, "culling of both faces");

    bool& reverses = appearance.recipe.reversesTriangles;
    reverses = winding != nullptr && winding->mode == FrontFace::Mode::Clockwise;
    if (material.isDoubleSided && !material.lightsBothSides) return;
    // A mirror turns OpenGL's faces over, but not a model's.
    reverses = (reverses != isMirrored) != (culling != nullptr && culling->mode == CullFace::Mode::Front);
}

/// Of what most often tells materials apart.
std::size_t hashOf(const ModelMaterial& material) {
    std::size_t hash = std::hash<std::string>()(material.name);
    const auto mix = [&](const auto&... values) {
        ((hash = hash * 1'000'003 + std::hash<double>()(static_cast<double>(values))), ...);
    };
    const auto mixTexture = [&](const ModelTexture& map) {
        mix(map.picture, map.maxAnisotropy, map.border[0], map.border[1], map.border[2], map.border[3]);
    };
    for (const Vec3f& color :
         {clampedRgb(material.color), material.ambient.value_or(Vec3f()), material.specular, material.emission})
        mix(color.x, color.y, color.z);
    mix(material.color.w, material.shininess, material.alphaCutoff.value_or(0),
        material.bin ? material.bin->number : 0);
    if (material.texture) mixTexture(*material.texture);
    for (const auto& [kind, map] : material.maps) mixTexture(map);
    for (const auto& [name, numbers] : material.factors) std::ranges::for_each(numbers, mix);
    return hash;
}

}  // namespace

Appearance MaterialCollector::appearanceOf(const Geometry& geometry, const InheritedState& state, bool isMirrored) {
    Appearance appearance;
    ModelMaterial& material = appearance.material;
    takeColors(geometry, state, lighting_, losses_, appearance);
    takeTextures(geometry, state, pictures_, model_.pictures, losses_, material, appearance.recipe);
    takeFactors(state, material);
    takeSides(state, isMirrored, losses_, appearance);
    material.bin = {state.bin.number, state.bin.order == RenderBin::Order::BackToFront};
    material.normalizes = state.isOn(GlEnum::Normalize) || state.isOn(GlEnum::RescaleNormal);
    appearance.recipe.showsNormalLengths = !material.isUnlit && !state.isOn(GlEnum::Normalize);
    if (!geometry.vertexAttribArrays.empty()) appearance.recipe.program = state.attribute<Program>();

    const bool hasVertexColors = VertexAttribute(geometry, Geometry::Attribute::Color).varies();
    if (hasVertexColors && !appearance.recipe.usesColors && !followsOtherColors(state.material()))
        losses_.add(geometry, "vertex colours that their material hides");
    // Viewers sort blended surfaces badly, so only those that need it are.
    const bool isTranslucent = material.color.w < 1 ||
                               (material.texture && model_.pictures[material.texture->picture].isTranslucent) ||
                               (hasVertexColors && appearance.recipe.usesColors && hasVertexAlpha(geometry));
    takeAlpha(state, isTranslucent, losses_, material);
    return appearance;
}

bool MaterialCollector::hasVertexAlpha(const Geometry& geometry) {
    const auto [known, isNew] = translucentColors_.try_emplace(geometry.colorArray, false);
    const VertexAttribute colors(geometry, Geometry::Attribute::Color);
    for (std::size_t i = 0; isNew && !known->second && i < colors.elements.size; ++i)
        known->second = !(colors.component(i, 3) >= 1);
    return known->second;
}

std::size_t MaterialCollector::add(const ModelMaterial& material) {
    const std::size_t hash = hashOf(material);
    for (auto [candidate, end] = byHash_.equal_range(hash); candidate != end; ++candidate) {
        if (model_.materials[candidate->second] == material) return candidate->second;
    }
    model_.materials.push_back(material);
    return byHash_.emplace(hash, model_.materials.size() - 1)->second;
}

}  // namespace osgserial::exchange
