#include "imported_material.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

#include "guarded_import.h"

namespace osgserial::assimp {
namespace {

ByteView embeddedFile(const aiScene& scene, const std::string& name) {
    // assimp's own search goes by the last part of the name, which two pictures can share.
    const auto all = listOf(scene.mTextures, scene.mNumTextures);
    const auto exact =
        std::ranges::find_if(all, [&](const aiTexture* each) { return name == each->mFilename.C_Str(); });
    const aiTexture* found = exact != all.end() ? *exact : scene.GetEmbeddedTexture(name.c_str());
    // With no height, the width counts the bytes of a file.
    if (found == nullptr || found->mHeight != 0) return {};
    return {reinterpret_cast<const std::uint8_t*>(found->pcData), found->mWidth};
}

GlEnum wrapFrom(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return GlEnum::MirroredRepeat;
    return mode == aiTextureMapMode_Wrap ? GlEnum::Repeat : GlEnum::ClampToEdge;
}

bool isTextureFile(const aiMaterialProperty* property) { return property->mKey == aiString(_AI_MATKEY_TEXTURE_BASE); }

}  // namespace

void setTransform(exchange::ModelTexture& texture, const Vec2d& scale, double radians, const Vec2d& center,
                  const Vec2d& offset) {
    const Vec2d u{std::cos(radians), std::sin(radians)};
    const Vec2d v{-u.y, u.x};
    const Vec2d origin = center - u * center.x - v * center.y + offset;
    texture.transform = {{u.x * scale.x, v.x * scale.y, origin.x}, {u.y * scale.x, v.y * scale.y, origin.y}};
}

void setOpacityMap(exchange::ModelMaterial& material, const exchange::ModelTexture& map) {
    material.isBlended = true;
    if (!material.texture || material.texture->picture != map.picture) material.maps[exchange::MapKind::Opacity] = map;
}

exchange::ModelMaterial materialFrom(
    const aiScene& scene, const aiMaterial& given, ModelAssembler& assembler, Losses& losses,
    const std::function<void(exchange::ModelTexture&, const aiUVTransform&)>& complete) {
    const auto color = [&](const char* key, unsigned type, unsigned index, float grey) {
        aiColor3D rgb(grey);
        given.Get(key, type, index, rgb);
        return Vec3f{rgb.r, rgb.g, rgb.b};
    };
    const auto number = [&](const char* key, unsigned type, unsigned index, float value) {
        given.Get(key, type, index, value);
        return value;
    };
    std::set<std::string> usedFiles;
    const auto textureOf = [&](std::initializer_list<aiTextureType> types) -> std::optional<exchange::ModelTexture> {
        for (const aiTextureType type : types) {
            aiString path;
            unsigned set = 0;
            std::array<aiTextureMapMode, 3> modes{};
            if (given.GetTexture(type, 0, &path, nullptr, &set, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
                path.length == 0)
                continue;
            usedFiles.insert(path.C_Str());
            exchange::ModelTexture texture{assembler.addPicture(path.C_Str(), embeddedFile(scene, path.C_Str())),
                                           wrapFrom(modes[0]), wrapFrom(modes[1])};
            texture.texCoordSet = set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0;
            aiUVTransform transform;
            given.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
            complete(texture, transform);
            return texture;
        }
        return std::nullopt;
    };

    using enum exchange::MapKind;
    exchange::ModelMaterial material;
    material.name = given.GetName().C_Str();
    material.texture = textureOf({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
    const auto addMap = [&](exchange::MapKind kind, std::initializer_list<aiTextureType> types) {
        if (const auto texture = textureOf(types)) material.maps[kind] = *texture;
    };
    addMap(Emission, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
    addMap(Normal, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
    addMap(Occlusion, {aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION});
    addMap(Height, {aiTextureType_HEIGHT});
    addMap(SpecularColor, {aiTextureType_SPECULAR});
    addMap(Shininess, {aiTextureType_SHININESS});
    addMap(Displacement, {aiTextureType_DISPLACEMENT});
    addMap(Reflection, {aiTextureType_REFLECTION});
    if (const auto map = textureOf({aiTextureType_AMBIENT}); map && map != material.texture)
        material.maps[Ambient] = *map;
    addMap(Metallic, {aiTextureType_METALNESS});
    addMap(Roughness, {aiTextureType_DIFFUSE_ROUGHNESS});

    // In these formats a texture takes the place of its colour.
    const Vec3f white{1, 1, 1};
    const Vec3f diffuse = material.texture ? white : color(AI_MATKEY_COLOR_DIFFUSE, 0.8F);
    const float opacity = number(AI_MATKEY_OPACITY, 1);
    material.color = {diffuse.x, diffuse.y, diffuse.z, opacity > 0 && opacity < 1 ? opacity : 1};
    material.isBlended = material.color.w < 1;
    if (const auto map = textureOf({aiTextureType_OPACITY})) setOpacityMap(material, *map);
    // Most programs have no ambient colour, and write black.
    if (const Vec3f ambient = color(AI_MATKEY_COLOR_AMBIENT, 0); ambient != Vec3f() && ambient != diffuse)
        material.ambient = ambient;
    const float shininess = number(AI_MATKEY_SHININESS, 0);
    material.shininess = shininess > 0 ? std::min(shininess, 128.0F) : 0;
    if (shininess > 0) material.specular = color(AI_MATKEY_COLOR_SPECULAR, 0) * number(AI_MATKEY_SHININESS_STRENGTH, 1);
    material.emission = material.maps.contains(Emission) ? white : color(AI_MATKEY_COLOR_EMISSIVE, 0);

    losses.add("the reflection of materials",
               number(AI_MATKEY_REFLECTIVITY, 0) > 0 && color(AI_MATKEY_COLOR_REFLECTIVE, 0) != Vec3f());
    for (const aiMaterialProperty* property : listOf(given.mProperties, given.mNumProperties)) {
        aiString path;
        if (isTextureFile(property) &&
            given.Get(_AI_MATKEY_TEXTURE_BASE, property->mSemantic, property->mIndex, path) == AI_SUCCESS)
            losses.add("maps of other kinds", path.length > 0 && usedFiles.insert(path.C_Str()).second, path.C_Str());
    }
    return material;
}

}  // namespace osgserial::assimp
