#include "to_scene/drawables.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::exchange {
namespace {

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
    material->emission = onBothSides(given.emission);
    material->shininess = {given.shininess, given.shininess};
    return material;
}

bool switchesLightingOff(const ModelMaterial& material) { return material.isUnlit && !material.isLitWithoutNormals; }

void addPrimitiveSet(Geometry& geometry, PrimitiveSet::Mode mode, const Indices& indices, std::size_t vertexCount) {
    if (indices.empty()) return;
    if (vertexCount > UINT16_MAX) return geometry.primitiveSets.push_back(make<DrawElementsUInt>(mode, indices));
    geometry.primitiveSets.push_back(make<DrawElementsUShort>(
        mode, mapped(indices, [](std::uint32_t each) { return static_cast<std::uint16_t>(each); })));
}

template <class T>
Ref<Array> arrayOrNull(const std::vector<T>& values) {
    return values.empty() ? nullptr : make<ArrayOf<T>>(values);
}

std::vector<Vec3f> offsetBy(std::vector<Vec3f> values, const std::vector<Vec3f>& offsets) {
    for (std::size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) values[i] = values[i] + offsets[i];
    return values;
}

}  // namespace

DrawableMaker::DrawableMaker(Model& model, const Registry& registry) : model_(model) {
    images_.reserve(model.pictures.size());
    for (ModelPicture& picture : model.pictures) images_.push_back(imageOf(picture, registry));
}

Ref<Geometry> DrawableMaker::geometryOf(const Part& part, const ModelNode& node) {
    if (!model_.meshes[part.mesh].morphTargets.empty()) return morphOf(part, node);
    Ref<Geometry>& geometry = geometries_[part];
    if (!geometry) fill(*(geometry = make<Geometry>()), model_.meshes[part.mesh], part.material);
    return geometry;
}

Ref<Geometry> DrawableMaker::morphOf(const Part& part, const ModelNode& node) {
    const ModelMesh& mesh = model_.meshes[part.mesh];
    ModelNode unskinned;
    unskinned.morphWeights = node.morphWeights;
    const auto morph = make<animation::MorphGeometry>();
    fill(*morph, posed(mesh, unskinned, {}), part.material);
    morph->dataVariance = DataVariance::Dynamic;
    morph->updateCallback = make<animation::UpdateMorphGeometry>();
    morph->sourceVertices = arrayOrNull(mesh.positions);
    morph->sourceNormals = arrayOrNull(mesh.normals);
    morph->morphNormals = !mesh.normals.empty();
    for (std::size_t i = 0; i < mesh.morphTargets.size(); ++i) {
        const MorphTarget& target = mesh.morphTargets[i];
        const auto shape = make<Geometry>();
        shape->name = target.name;
        shape->vertexArray = arrayOrNull(offsetBy(mesh.positions, target.positions));
        shape->normalArray = arrayOrNull(offsetBy(mesh.normals, target.normals));
        morph->targets.push_back({shape, i < node.morphWeights.size() ? node.morphWeights[i] : 0});
    }
    return morph;
}

Ref<Geometry> DrawableMaker::rigOf(const Part& part, const ModelNode& node, const std::vector<std::string>& boneNames,
                                   const std::vector<Matrix>& world) {
    const ModelMesh& mesh = model_.meshes[part.mesh];
    const auto rig = make<animation::RigGeometry>();
    fill(*rig, posed(mesh, node, world), part.material);
    rig->updateCallback = make<animation::UpdateRigGeometry>();
    rig->sourceGeometry = geometryOf(part, node);
    rig->influences = mapped(boneNames, [](const std::string& name) {
        return animation::RigGeometry::Influence{name, {}};
    });
    for (std::uint32_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        for (const auto& [joint, weight] : mesh.influences[vertex])
            rig->influences[joint].weights.push_back({vertex, weight});
    }
    std::erase_if(rig->influences, [](const auto& influence) { return influence.weights.empty(); });
    return rig;
}

void DrawableMaker::fill(Geometry& geometry, const ModelMesh& mesh, std::size_t material) {
    const Vec4f& tint = model_.materials[material].color;
    geometry.name = mesh.name;
    geometry.stateSet = stateOf(material, !mesh.colors.empty());
    geometry.vertexArray = arrayOrNull(mesh.positions);
    geometry.normalArray = arrayOrNull(mesh.normals);
    if (!mesh.texCoords().empty()) geometry.texCoordArrays = {arrayOrNull(mesh.texCoordSets.front())};
    geometry.colorArray = arrayOrNull(mapped(mesh.colors, [&](const Vec4f& color) {
        return Vec4f{color.x * tint.x, color.y * tint.y, color.z * tint.z, color.w * tint.w};
    }));
    if (mesh.colors.empty() && switchesLightingOff(model_.materials[material]))
        geometry.colorArray = make<Vec4Array>(std::vector{tint}, Array::Binding::Overall);
    addPrimitiveSet(geometry, PrimitiveSet::Mode::Triangles, mesh.triangles, mesh.positions.size());
    addPrimitiveSet(geometry, PrimitiveSet::Mode::Lines, mesh.lines, mesh.positions.size());
    addPrimitiveSet(geometry, PrimitiveSet::Mode::Points, mesh.points, mesh.positions.size());
}

Ref<StateSet> DrawableMaker::stateOf(std::size_t material, bool hasColors) {
    Ref<StateSet>& state = states_[{material, hasColors}];
    if (state) return state;
    const ModelMaterial& given = model_.materials[material];
    state = make<StateSet>();
    state->attributes = {{fixedFunctionMaterial(given, hasColors)}};
    if (!given.isDoubleSided) state->modes.push_back({GlEnum::CullFace});
    if (switchesLightingOff(given)) state->modes.push_back({GlEnum::Lighting, StateFlags::off});
    if (given.alphaCutoff) {
        const auto test = make<AlphaFunc>();
        test->function = CompareFunction::GreaterOrEqual;
        test->referenceValue = *given.alphaCutoff;
        state->attributes.push_back({test});
        state->modes.push_back({GlEnum::AlphaTest});
    }
    if (given.isBlended) {
        state->attributes.push_back({make<BlendFunc>()});
        state->modes.push_back({GlEnum::Blend});
    }
    if (given.normalizes && !switchesLightingOff(given)) state->modes.push_back({GlEnum::Normalize});
    using RenderBin = ModelMaterial::RenderBin;
    if (const RenderBin bin = given.bin.value_or(given.isBlended ? RenderBin{10, true} : RenderBin());
        bin != RenderBin()) {
        if (bin.isDepthSorted) state->renderingHint = StateSet::transparentBin;
        state->renderBinMode = StateSet::RenderBinMode::Use;
        state->binNumber = bin.number;
        state->binName = bin.isDepthSorted ? "DepthSortedBin" : "RenderBin";
    }
    if (given.texture) setTexture(*state, textureOf(*given.texture));
    return state;
}

Ref<Texture2D> DrawableMaker::textureOf(const ModelTexture& sampling) {
    Ref<Texture2D>& texture = textures_[sampling];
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
    return texture;
}

}  // namespace osgserial::exchange
