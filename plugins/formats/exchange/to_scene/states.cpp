#include "to_scene/states.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>
#include <set>

#include "material_state.h"

namespace osgserial::exchange {
namespace {

/// A texture stage has no strength, so a weak map is nearer to none.
bool showsOcclusion(const ModelMaterial& material) {
    return material.maps.contains(MapKind::Occlusion) && (material.hasLightMap || !material.isUnlit) &&
           material.factor(occlusionStrength, 1) >= 0.5F;
}

/// OpenGL multiplies a Material's emission by the textures.
bool addsEmissionLast(const ModelMaterial& material) {
    return !material.isUnlit && material.emission != Vec3f() && !material.emitsItsTexture() &&
           (material.texture || material.maps.contains(MapKind::Emission) || showsOcclusion(material));
}

Ref<Image> imageOf(ModelPicture& picture, const Registry& registry) {
    const auto image = make<Image>();
    const bool isMissing = picture.file.empty();
    // OpenSceneGraph picks its decoder by the extension.
    image->fileName = isMissing ? picture.name : imageFileName(registry, picture.name, picture.file);
    image->storage = isMissing ? Image::Storage::External : Image::Storage::EmbeddedFile;
    image->writeHint = isMissing ? Image::WriteHint::ExternalFile : Image::WriteHint::StoreInline;
    image->data = std::move(picture.file);
    return image;
}

Ref<Material> fixedFunctionMaterial(const ModelMaterial& given, bool hasColors) {
    const auto onBothSides = [&](const Vec3f& rgb) {
        const Vec4f color{rgb.x, rgb.y, rgb.z, given.color.w};
        return PerFace<Vec4f>{color, color};
    };
    const Vec3f diffuse{given.color.x, given.color.y, given.color.z};
    const auto material = make<Material>();
    material->name = given.name;
    if (hasColors)
        material->colorMode = given.ambient ? Material::ColorMode::Diffuse : Material::ColorMode::AmbientAndDiffuse;
    material->diffuse = onBothSides(diffuse);
    material->ambient = onBothSides(given.ambient.value_or(diffuse));
    material->specular = onBothSides(given.specular);
    material->emission = onBothSides(addsEmissionLast(given) ? Vec3f() : given.emission);
    material->shininess = {given.shininess, given.shininess};
    return material;
}

template <class T>
void addUniform(StateSet& state, std::string name, UniformType type, std::vector<T> numbers) {
    const auto uniform = make<Uniform>();
    uniform->name = std::move(name);
    uniform->type = type;
    uniform->elementCount = 1;
    uniform->elements = make<ArrayOf<T>>(std::move(numbers), Array::Binding::Undefined);
    state.uniforms.push_back({uniform});
}

void addUnitUniform(StateSet& state, std::string name, UniformType type, std::size_t unit) {
    addUniform(state, std::move(name), type, std::vector{static_cast<std::int32_t>(unit)});
}

void addAlpha(const ModelMaterial& given, StateSet& state) {
    if (given.alphaCutoff) {
        const auto test = make<AlphaFunc>();
        // OpenGL clamps the reference to 1.
        test->function = *given.alphaCutoff > 1 ? CompareFunction::Never : CompareFunction::GreaterOrEqual;
        test->referenceValue = *given.alphaCutoff;
        state.attributes.push_back({test});
        state.modes.push_back({GlEnum::AlphaTest});
    }
    if (given.isBlended) {
        state.attributes.push_back({make<BlendFunc>()});
        state.modes.push_back({GlEnum::Blend});
    }
    using RenderBin = ModelMaterial::RenderBin;
    const RenderBin bin = given.bin.value_or(given.usualBin());
    if (bin == RenderBin()) return;
    if (bin.isDepthSorted) state.renderingHint = StateSet::transparentBin;
    state.renderBinMode = StateSet::RenderBinMode::Use;
    state.binNumber = bin.number;
    state.binName = bin.isDepthSorted ? "DepthSortedBin" : "RenderBin";
}

}  // namespace

bool switchesLightingOff(const ModelMaterial& material) { return material.isUnlit && !material.isLitWithoutNormals; }

StateMaker::StateMaker(Model& model, const Registry& registry) : model_(model), twoSided_(twoSidedLightModel()) {
    images_.reserve(model.pictures.size());
    // OpenSceneGraph's optimizer takes images of one name and size for the same.
    std::set<std::string> names;
    for (ModelPicture& picture : model.pictures) {
        Image& image = *images_.emplace_back(imageOf(picture, registry));
        if (!image.data.empty() && !names.insert(image.fileName).second)
            image.fileName = nameWithChecksum(image.fileName, image.data);
    }
}

const StateMaker::State& StateMaker::stateOf(std::size_t material, bool hasColors) {
    State& state = states_[{material, hasColors}];
    if (state.set) return state;
    const ModelMaterial& given = model_.materials[material];
    StateSet& set = *(state.set = make<StateSet>());
    set.attributes = {{fixedFunctionMaterial(given, hasColors)}};
    if (!given.isDoubleSided) set.modes.push_back({GlEnum::CullFace});
    if (switchesLightingOff(given)) set.modes.push_back({GlEnum::Lighting, StateFlags::off});
    addAlpha(given, set);
    if (given.normalizes && !switchesLightingOff(given)) set.modes.push_back({GlEnum::Normalize});
    if (given.lightsBothSides && given.isDoubleSided && !given.isUnlit) set.attributes.push_back({twoSided_});
    addTextures(given, state);
    constexpr std::array types{UniformType::Float, UniformType::FloatVec2, UniformType::FloatVec3,
                               UniformType::FloatVec4};
    for (const auto& [name, numbers] : given.factors)
        addUniform(set, std::string(uniformPrefix) + name, types.at(numbers.size() - 1), numbers);
    return state;
}

void StateMaker::addTextures(const ModelMaterial& material, State& state) {
    std::map<MapKind, ModelTexture> unseen = material.maps;
    // Where there is room, a set has the unit of its own number, and so keeps that on the way back.
    const auto unitFor = [&](const ModelTexture& map) {
        return std::max(state.coordinates.size(), std::min<std::size_t>(map.texCoordSet, fixedTextureUnits / 2));
    };
    const ModelTexture* last = material.texture ? &*material.texture : nullptr;
    if (last != nullptr) show(*last, 0, state);
    if (showsOcclusion(material)) {
        last = material.map(MapKind::Occlusion);
        const std::size_t unit = unitFor(*last);
        show(*last, unit, state, !material.hasLightMap);
        if (!material.hasLightMap)
            addUnitUniform(*state.set, samplerNameOf(MapKind::Occlusion), UniformType::Sampler2D, unit);
        unseen.erase(MapKind::Occlusion);
    }
    if (addsEmissionLast(material)) {
        // A stage is on only with a texture, even if it takes nothing from that.
        const ModelTexture* map = material.map(MapKind::Emission);
        if (map != nullptr) last = map;
        for (const Ref<TexEnvCombine>& stage : emissionStages(material.emission, map != nullptr)) {
            const std::size_t unit = unitFor(*last);
            show(*last, unit, state);
            state.set->textureAttributes[unit].push_back({stage});
        }
    }
    if (addsEmissionLast(material) || (material.emitsItsTexture() && !material.isUnlit && material.emission != Vec3f()))
        unseen.erase(MapKind::Emission);
    // Programs look for a mesh's colours at unit 0.
    std::size_t unit = std::max<std::size_t>(state.coordinates.size(), 1);
    for (const auto& [kind, map] : unseen) carry(kind, map, unit++, state);
}

void StateMaker::show(const ModelTexture& map, std::size_t unit, State& state, bool isRedOnly) {
    setTexture(*state.set, textureOf(map, isRedOnly), unit);
    state.coordinates.resize(unit + 1);
    state.coordinates[unit] = UnitCoordinates{map.texCoordSet, map.transform};
}

void StateMaker::carry(MapKind kind, const ModelTexture& map, std::size_t unit, State& state) {
    StateSet& set = *state.set;
    set.textureAttributes.resize(unit + 1);
    set.textureAttributes[unit] = {{textureOf(map)}};
    if (unit < fixedTextureUnits) {
        set.textureModes.resize(unit + 1);
        set.textureModes[unit] = {{GlEnum::Texture2D, StateFlags::off}};
    }
    std::vector<std::optional<UnitCoordinates>>& units = state.coordinates;
    const UnitCoordinates wanted{map.texCoordSet, map.transform};
    auto place = static_cast<std::size_t>(std::find(units.begin(), units.end(), wanted) - units.begin());
    if (place == units.size()) {
        place = std::min<std::size_t>(wanted.set, fixedTextureUnits / 2);
        while (place < units.size() && units[place]) ++place;
        units.resize(std::max(units.size(), place + 1));
        units[place] = wanted;
    }
    addUnitUniform(set, samplerNameOf(kind), UniformType::Sampler2D, unit);
    addUnitUniform(set, texCoordNameOf(kind), UniformType::Int, place);
}

Ref<Texture2D> StateMaker::textureOf(ModelTexture sampling, bool isRedOnly) {
    sampling.texCoordSet = 0;
    sampling.transform = {};
    Ref<Texture2D>& texture = textures_[{sampling, isRedOnly}];
    if (texture) return texture;
    texture = make<Texture2D>();
    texture->image = images_[sampling.picture];
    texture->wrapS = sampling.wrapS;
    texture->wrapT = sampling.wrapT;
    texture->minFilter = sampling.minFilter;
    texture->magFilter = sampling.magFilter;
    texture->maxAnisotropy = sampling.maxAnisotropy;
    texture->resizeNonPowerOfTwoHint = sampling.resizesToPowerOfTwo;
    texture->borderColor = {sampling.border[0], sampling.border[1], sampling.border[2], sampling.border[3]};
    if (isRedOnly) {  // OpenGL takes a luminance from red alone. A swizzle would not fit older files.
        texture->internalFormatMode = Texture::InternalFormatMode::UserDefined;
        texture->internalFormat = GlEnum::Luminance;
    }
    return texture;
}

}  // namespace osgserial::exchange
