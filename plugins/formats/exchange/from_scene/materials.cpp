#include "from_scene/materials.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>

namespace osgserial::exchange {
namespace {

using Appearance = MaterialCollector::Appearance;
using ColorMode = Material::ColorMode;

constexpr float smallestAlpha = 1.0F / 255;

Vec3f clampedRgb(const Vec4f& color) {
    return {clampedToUnit(color.x), clampedToUnit(color.y), clampedToUnit(color.z)};
}

/// Returns whether the vertices have alpha of their own.
bool takeColors(const Geometry& geometry, const InheritedState& state, Lighting lighting, Losses& losses,
                Appearance& appearance) {
    const Material& given = state.material();
    const Shading shading = shadingOf(geometry, state, lighting);
    const GeometryColors colors = colorsOf(geometry);
    ModelMaterial& material = appearance.material;
    material.name = given.name;
    material.isUnlit = shading != Shading::Lit;
    // One colour for the whole mesh goes into the material, and so does not make a photograph of it again.
    const bool staysPhotograph = shading == Shading::Photograph && !colors.overall && lighting == Lighting::Auto;
    material.isLitWithoutNormals =
        state.isOn(GlEnum::Lighting) && !hasNormals(geometry) && (!material.isUnlit || staysPhotograph);

    const bool usesColors =
        material.isUnlit || given.colorMode == ColorMode::AmbientAndDiffuse || given.colorMode == ColorMode::Diffuse;
    if (!usesColors && given.colorMode != ColorMode::Off && (colors.vary || colors.overall))
        losses.add(geometry, "vertex colours that are not diffuse");
    appearance.recipe.usesColors = usesColors;
    if (!usesColors || !colors.vary) {
        const Vec4f plain = shading == Shading::Lit     ? given.diffuse.front
                            : shading == Shading::Unlit ? state.currentColor()
                                                        : state.photographColor();
        const Vec4f color = usesColors ? colors.overall.value_or(plain) : plain;
        const Vec3f rgb = clampedRgb(color);
        material.color = {rgb.x, rgb.y, rgb.z, clampedToUnit(color.w)};
    }
    if (!material.isUnlit) {
        if (given.colorMode != ColorMode::AmbientAndDiffuse) material.ambient = clampedRgb(given.ambient.front);
        material.specular = clampedRgb(given.specular.front);
        material.emission = clampedRgb(given.emission.front);
        material.shininess = 128 * clampedToUnit(given.shininess.front / 128);
    }
    return usesColors && colors.areTranslucent;
}

void takeAlpha(const InheritedState& state, ModelMaterial& material) {
    material.isBlended = state.isOn(GlEnum::Blend);
    const auto* test = state.isOn(GlEnum::AlphaTest) ? state.attribute<AlphaFunc>() : nullptr;
    if (test != nullptr && test->function == CompareFunction::GreaterOrEqual)
        material.alphaCutoff = clampedToUnit(test->referenceValue);
    if (test != nullptr && test->function == CompareFunction::Greater)
        material.alphaCutoff = clampedToUnit(test->referenceValue + smallestAlpha / 2);
    // OpenSceneGraph's sorted bin leaves out what is wholly transparent.
    if (test == nullptr && state.bin.order == RenderBin::Order::BackToFront && !material.isBlended)
        material.alphaCutoff = smallestAlpha;
}

void takeSides(const InheritedState& state, bool isMirrored, Appearance& appearance) {
    const auto* winding = state.attribute<FrontFace>();
    const auto* culling = state.attribute<CullFace>();
    bool& reverses = appearance.recipe.reversesTriangles;
    reverses = winding != nullptr && winding->mode == FrontFace::Mode::Clockwise;
    appearance.material.isDoubleSided = !state.isOn(GlEnum::CullFace);
    if (appearance.material.isDoubleSided) return;
    // A mirror turns OpenGL's faces over, but not a model's.
    reverses = (reverses != isMirrored) != (culling != nullptr && culling->mode == CullFace::Mode::Front);
}

/// Empty for a texture of another class.
template <class... Classes>
std::optional<const Image*> flatImageOf(const Texture& texture) {
    std::optional<const Image*> image;
    const auto take = [&](const auto* flat) {
        if (flat != nullptr) image = flat->image.get();
    };
    (take(dynamic_cast<const Classes*>(&texture)), ...);
    return image;
}

ModelTexture sampling(const Texture& texture, std::size_t picture) {
    const Vec4d& border = texture.borderColor;
    const bool isRectangle = dynamic_cast<const TextureRectangle*>(&texture) != nullptr;
    return {picture,
            texture.wrapS,
            texture.wrapT,
            texture.minFilter,
            texture.magFilter,
            texture.maxAnisotropy > 1 ? std::min(texture.maxAnisotropy, 256.0F) : 1,
            texture.resizeNonPowerOfTwoHint && !isRectangle,
            {clampedToUnit(border.x), clampedToUnit(border.y), clampedToUnit(border.z), clampedToUnit(border.w)}};
}

Matrix matrixOfPlanes(const TexGen& planes) {
    const Plane& s = planes.planeS;
    const Plane& t = planes.planeT;
    return {{{{s.a, t.a, 0, 0}, {s.b, t.b, 0, 0}, {s.c, t.c, 0, 0}, {s.d, t.d, 0, 1}}}};
}

}  // namespace

Appearance MaterialCollector::appearanceOf(const Geometry& geometry, const InheritedState& state, bool isMirrored) {
    Appearance appearance;
    ModelMaterial& material = appearance.material;
    const bool hasVertexAlpha = takeColors(geometry, state, lighting_, losses_, appearance);
    takeSides(state, isMirrored, appearance);
    for (const auto& [unit, texture] : state.textures()) {
        if (takeTexture(geometry, state, unit, *texture, appearance)) takeTextureEnvironment(state, unit, appearance);
    }
    material.bin = {state.bin.number, state.bin.order == RenderBin::Order::BackToFront};
    material.normalizes = state.isOn(GlEnum::Normalize) || state.isOn(GlEnum::RescaleNormal);
    appearance.recipe.showsNormalLengths = !material.isUnlit && !state.isOn(GlEnum::Normalize);
    // Viewers sort blended surfaces badly, so only those that need it are.
    if (hasVertexAlpha || material.color.w < 1 ||
        (material.texture && model_.pictures[material.texture->picture].isTranslucent))
        takeAlpha(state, material);
    return appearance;
}

bool MaterialCollector::takeTexture(const Geometry& geometry, const InheritedState& state, std::uint32_t unit,
                                    const Texture& texture, Appearance& appearance) {
    const std::optional<const Image*> flat = flatImageOf<Texture2D, TextureRectangle, Texture1D>(texture);
    if (!flat) return false;
    const Image* image = *flat;
    const auto lose = [&](const std::string& kind) {
        losses_.add(texture, kind, image != nullptr ? image->fileName : "");
        return false;
    };
    const auto* generator = state.isOn(GlEnum::TextureGenS, unit) ? state.attribute<TexGen>(unit) : nullptr;
    if (image == nullptr) return lose("textures without an image");
    if (appearance.material.texture) return lose("textures on top of another");
    if (generator != nullptr && generator->mode != TexGen::Mode::ObjectLinear)
        return lose("textures that follow the viewer");
    if (generator == nullptr && !hasTexCoords(geometry, unit)) return lose("textures without coordinates");
    const std::optional<std::size_t> picture = pictures_.add(*image);
    if (!picture) return false;

    appearance.material.texture = sampling(texture, *picture);
    MeshRecipe& recipe = appearance.recipe;
    recipe.textureUnit = unit;
    recipe.generatesTexCoords = generator != nullptr;
    if (generator != nullptr) recipe.textureMatrix = matrixOfPlanes(*generator);
    const auto* transform = state.attribute<TexMat>(unit);
    if (transform != nullptr) recipe.textureMatrix = recipe.textureMatrix * transform->matrix;
    const bool isInPixels = dynamic_cast<const TextureRectangle*>(&texture) != nullptr &&
                            (transform == nullptr || !transform->scaleByTextureRectangleSize);
    if (const std::optional<Vec2d> size = isInPixels ? pictures_.sizeOf(*picture) : std::nullopt)
        recipe.textureMatrix = recipe.textureMatrix * scalingMatrix({1 / size->x, 1 / size->y, 1});
    return true;
}

void MaterialCollector::takeTextureEnvironment(const InheritedState& state, std::uint32_t unit,
                                               Appearance& appearance) {
    const auto* environment = state.attribute<TexEnv>(unit);
    if (environment == nullptr || environment->mode == TexEnv::Mode::Modulate) return;
    ModelMaterial& material = appearance.material;
    const bool isTranslucent = model_.pictures[material.texture->picture].isTranslucent;
    if (environment->mode != TexEnv::Mode::Replace && (environment->mode != TexEnv::Mode::Decal || isTranslucent))
        return losses_.add(*environment, "ways of mixing a texture other than multiplying");
    ModelMaterial plain;
    plain.name = material.name;
    plain.color.w = isTranslucent ? 1 : material.color.w;
    plain.texture = material.texture;
    plain.isUnlit = true;
    plain.isDoubleSided = material.isDoubleSided;
    material = plain;
    appearance.recipe.usesColors = false;
}

std::size_t MaterialCollector::add(const ModelMaterial& material) {
    const std::tuple key{material.texture, material.color.x, material.color.y, material.color.z};
    for (auto [candidate, end] = candidates_.equal_range(key); candidate != end; ++candidate) {
        if (model_.materials[candidate->second] == material) return candidate->second;
    }
    model_.materials.push_back(material);
    return candidates_.emplace(key, model_.materials.size() - 1)->second;
}

}  // namespace osgserial::exchange
