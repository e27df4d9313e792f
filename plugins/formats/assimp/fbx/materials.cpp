#include "fbx/materials.h"

#include <osgserial/core/base64.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

#include "imported_material.h"
#include "imported_mesh.h"

namespace osgserial::assimp::fbx {
namespace {

using exchange::MapKind;

/// FBX's own properties come first. The others end the names that Maya's and 3ds Max's materials have, such as
/// `3dsMax|main|norm_map`. Blender writes its metallic map as the reflection factor.
constexpr std::string_view baseColorProperties =
    "DiffuseColor DiffuseTexture baseColor TEX_color_map base_color_map texmap_diffuse texmapDiffuse";
constexpr std::pair<MapKind, std::string_view> propertiesOfMaps[] = {
    {MapKind::Emission, "EmissiveColor EmissiveFactor emissionColor TEX_emissive_map emit_color_map emission_map"},
    {MapKind::Normal, "NormalMap NormalTexture normalCamera TEX_normal_map norm_map bump_map"},
    {MapKind::Occlusion, "TEX_ao_map ao_map ambient_occlusion_map"},
    {MapKind::Height, "Bump"},
    {MapKind::SpecularColor, "SpecularColor SpecularFactor SpecularTexture specular_map"},
    {MapKind::Shininess, "ShininessExponent glossiness_map"},
    {MapKind::Displacement, "DisplacementColor displacement_map"},
    {MapKind::Reflection, "ReflectionColor ReflectionMapTexture"},
    {MapKind::Ambient, "AmbientColor"},
    {MapKind::Metallic, "ReflectionFactor metalness TEX_metallic_map metalness_map"},
    {MapKind::Roughness, "specularRoughness diffuseRoughness TEX_roughness_map roughness_map"},
    {MapKind::Opacity, "TransparentColor TransparencyFactor FalloffTexture opacity opacity_map cutout_map"},
};

std::string_view fileNameOf(const Record& texture) {
    const std::string_view relative = texture.child("RelativeFilename").text();
    return relative.empty() ? texture.child("FileName").text() : relative;
}

bool holdsFile(const Record& video) { return !video.child("Content").text().empty(); }

/// Text has it in pieces of base64.
Bytes contentOf(const Record& video) {
    const Record& content = video.child("Content");
    if (content.value().type() == 'R') return {content.text().begin(), content.text().end()};
    Bytes bytes;
    for (const Value& piece : content.values) {
        if (!decodeBase64(piece.stored(), bytes))
            throw Error(ErrorCode::Malformed, "the embedded file of " + inQuotes(nameOf(video)) + " is not base64");
    }
    return bytes;
}

}  // namespace

MaterialReader::MaterialReader(const Objects& objects, ModelAssembler& assembler, Losses& losses)
    : objects_(objects), assembler_(assembler), losses_(losses) {
    for (const Record& video : objects.all()) {
        if (video.name != "Video" || !holdsFile(video)) continue;
        for (const char* key : {"RelativeFilename", "Filename"}) embedded_.emplace(video.child(key).text(), &video);
    }
    embedded_.erase("");
}

const exchange::ModelMaterial& MaterialReader::materialOf(const Record* material, const Sets& sets) {
    static const Record plain;
    const Record& given = material != nullptr ? *material : plain;
    const auto usedSets = exchange::mapped(mapsOf(given), [&](const auto& map) { return setOf(map.object, sets); });
    const auto [known, isNew] = materials_.try_emplace({material, usedSets});
    if (isNew) {
        known->second.name = nameOf(given);
        readMaps(given, sets, known->second);
        readColors(given, known->second);
    }
    return known->second;
}

/// Layered textures, and such nodes as 3ds Max's colour correction, lie between a material and its files.
const MaterialReader::Maps& MaterialReader::mapsOf(const Record& material) {
    const auto [known, isNew] = maps_.try_emplace(&material);
    if (!isNew) return known->second;
    std::vector<Objects::Link> links{{material, {}}};
    std::set<std::pair<const Record*, std::string_view>> met;
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Objects::Link link = links[i];
        const auto videos = objects_.sourcesOf(idOf(link.object), "Video");
        bool leadsToFile = !fileNameOf(link.object).empty() || (!videos.empty() && holdsFile(videos.front().object));
        if (i > 0 && leadsToFile) known->second.push_back(link);
        for (const char* kind : {"Texture", "LayeredTexture"}) {
            for (const auto& [source, property] : objects_.sourcesOf(idOf(link.object), kind)) {
                const std::string_view used = i == 0 ? property : link.property;
                if (met.emplace(&source, used).second) links.push_back({source, used});
                leadsToFile = true;
            }
        }
        losses_.add("procedural textures", i > 0 && !leadsToFile, nameOf(link.object));
    }
    return known->second;
}

void MaterialReader::readMaps(const Record& given, const Sets& sets, exchange::ModelMaterial& material) {
    const Maps& maps = mapsOf(given);
    std::set<std::string_view> usedFiles;
    const auto take = [&](std::string_view properties) -> std::optional<exchange::ModelTexture> {
        for (const std::string_view name : split(properties, " ")) {
            for (const auto& [texture, property] : maps) {
                if (property.substr(property.rfind('|') + 1) != name) continue;
                usedFiles.insert(fileNameOf(texture));
                return textureOf(texture, sets);
            }
        }
        return std::nullopt;
    };
    material.texture = take(baseColorProperties);
    for (const auto& [kind, properties] : propertiesOfMaps) {
        const std::optional<exchange::ModelTexture> map = take(properties);
        if (map && kind == MapKind::Opacity) setOpacityMap(material, *map);
        if (map && kind != MapKind::Opacity) material.maps[kind] = *map;
    }
    for (const auto& [texture, property] : maps)
        losses_.add("maps of other kinds", usedFiles.insert(fileNameOf(texture)).second, fileNameOf(texture));
}

void MaterialReader::readColors(const Record& given, exchange::ModelMaterial& material) {
    const auto color = [&](const std::string& name, double grey, const char* factor = nullptr) {
        const Vec3d rgb = objects_.vector(given, name + "Color", {grey, grey, grey}) *
                          objects_.number(given, factor != nullptr ? factor : name + "Factor", 1);
        return Vec3f{floatOf(rgb.x), floatOf(rgb.y), floatOf(rgb.z)};
    };
    const Vec3f clear = color("Transparent", 0, "TransparencyFactor");
    setColors(material, {color("Diffuse", 0.8), color("Ambient", 0), color("Specular", 0), color("Emissive", 0),
                         floatOf(objects_.number(given, "ShininessExponent")),
                         floatOf(objects_.number(given, "Opacity", 1 - (clear.x + clear.y + clear.z) / 3))});
    // Black is meant where it has a strength.
    if (objects_.vector(given, "AmbientColor", {1, 1, 1}) == Vec3d() && objects_.number(given, "AmbientFactor") > 0)
        material.ambient = Vec3f();
    if (objects_.number(given, "Opacity", 1) == 0 && !material.isBlended) {
        material.color.w = 0;
        material.isBlended = true;
    }
    losses_.add("the reflection of materials",
                objects_.number(given, "ReflectionFactor") > 0 && color("Reflection", 0) != Vec3f(), material.name);
}

exchange::ModelTexture MaterialReader::textureOf(const Record& given, const Sets& sets) {
    exchange::ModelTexture texture{pictureOf(given)};
    texture.texCoordSet = setOf(given, sets);
    if (objects_.number(given, "WrapModeU") == 1) texture.wrapS = GlEnum::ClampToEdge;
    if (objects_.number(given, "WrapModeV") == 1) texture.wrapT = GlEnum::ClampToEdge;
    const auto pair = [&](const char* name, const Vec3d& otherwise) {
        return vectorCast<Vec2d>(objects_.vector(given, name, otherwise));
    };
    setTransform(texture, pair("Scaling", {1, 1, 1}), objects_.vector(given, "Rotation").z * std::numbers::pi / 180,
                 pair("TextureRotationPivot", {}), pair("Translation", {}));
    return texture;
}

std::size_t MaterialReader::setOf(const Record& texture, const Sets& sets) const {
    const auto found = std::ranges::find(sets, objects_.property(texture, "UVSet").text(firstPropertyValue));
    return found != sets.end() ? static_cast<std::size_t>(found - sets.begin()) : 0;
}

/// Of several videos with one file, only one holds it.
std::size_t MaterialReader::pictureOf(const Record& texture) {
    const auto videos = objects_.sourcesOf(idOf(texture), "Video");
    const Record* video = !videos.empty() && holdsFile(videos.front().object) ? &videos.front().object : nullptr;
    for (const char* key : {"RelativeFilename", "FileName"}) {
        const auto found = embedded_.find(texture.child(key).text());
        if (video == nullptr && found != embedded_.end()) video = found->second;
    }
    const std::string name(fileNameOf(texture));
    if (video == nullptr) return assembler_.addPicture(name);
    const auto [known, isNew] = pictures_.try_emplace(video);
    if (isNew) known->second = assembler_.addPicture(name, contentOf(*video));
    return known->second;
}

}  // namespace osgserial::assimp::fbx
