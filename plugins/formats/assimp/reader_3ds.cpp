#include <osgserial/spatial/vectors.h>

#include <numeric>

#include "assimp_formats.h"
#include "guarded_import.h"
#include "imported_material.h"
#include "imported_mesh.h"
#include "model_assembler.h"

namespace osgserial::assimp {
namespace {

/// assimp takes a file that is cut short for whole.
void requireStatedSize(ByteView file) {
    std::uint64_t stated = 0;
    for (std::size_t i = 6; i-- > 2 && file.size() >= 6;) stated = stated << 8 | file[i];
    if (!asText(file).starts_with("MM") || file.size() >= std::max<std::uint64_t>(stated, 6)) return;
    throw Error(ErrorCode::Truncated, Diagnostic{.message = "the file ends before its stated size",
                                                 .position = {Position::Unit::Byte, file.size()}});
}

Matrix matrixFrom(const aiMatrix4x4& matrix) {
    Matrix result;
    for (unsigned i = 0; i < 4; ++i) result.rows[i] = {matrix[0][i], matrix[1][i], matrix[2][i], matrix[3][i]};
    return result;
}

exchange::ModelMesh meshFrom(const aiMesh& given, Losses& losses) {
    const auto attribute = [&](const aiVector3D* values) {
        return exchange::mapped(listOf(values, given.mNumVertices), [](const aiVector3D& each) {
            return attributeValueOf({each.x, each.y, each.z, 1});
        });
    };
    Corners corners;
    corners.points.resize(given.mNumVertices);
    std::iota(corners.points.begin(), corners.points.end(), 0);
    corners.normals = attribute(given.mNormals);
    if (given.HasTextureCoords(0)) corners.texCoordSets = {attribute(given.mTextureCoords[0])};
    for (const aiFace& face : listOf(given.mFaces, given.mNumFaces))
        corners.addFace(listOf(face.mIndices, face.mNumIndices));
    const auto positions = exchange::mapped(listOf(given.mVertices, given.mNumVertices), [](const aiVector3D& each) {
        return Vec3f{each.x, each.y, each.z};
    });
    exchange::ModelMesh mesh = meshOf(corners, positions, losses);
    weldVertices(mesh);
    return mesh;
}

std::optional<exchange::ModelTexture> textureFrom(const aiMaterial& given, aiTextureType type,
                                                  ModelAssembler& assembler) {
    aiString path;
    std::array<aiTextureMapMode, 3> modes{};
    if (given.GetTexture(type, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
        path.length == 0)
        return std::nullopt;
    const auto wrapFrom = [](aiTextureMapMode mode) {
        if (mode == aiTextureMapMode_Mirror) return GlEnum::MirroredRepeat;
        return mode == aiTextureMapMode_Wrap ? GlEnum::Repeat : GlEnum::ClampToEdge;
    };
    exchange::ModelTexture texture{assembler.addPicture(path.C_Str()), wrapFrom(modes[0]), wrapFrom(modes[1])};
    aiUVTransform place;
    given.Get(AI_MATKEY_UVTRANSFORM(type, 0), place);
    setTransform(texture, {place.mScaling.x, place.mScaling.y}, place.mRotation, {0.5, 0.5},
                 {place.mTranslation.x, place.mTranslation.y});
    return texture;
}

exchange::ModelMaterial materialFrom(const aiMaterial& given, ModelAssembler& assembler) {
    const auto color = [&](const char* key, unsigned type, unsigned index, float grey) {
        aiColor3D rgb(grey);
        given.Get(key, type, index, rgb);
        return Vec3f{rgb.r, rgb.g, rgb.b};
    };
    const auto number = [&](const char* key, unsigned type, unsigned index, float value) {
        given.Get(key, type, index, value);
        return value;
    };
    using enum exchange::MapKind;
    exchange::ModelMaterial material;
    material.name = given.GetName().C_Str();
    material.texture = textureFrom(given, aiTextureType_DIFFUSE, assembler);
    for (const auto& [kind, type] : {std::pair(Emission, aiTextureType_EMISSIVE),
                                     {Height, aiTextureType_HEIGHT},
                                     {SpecularColor, aiTextureType_SPECULAR},
                                     {Shininess, aiTextureType_SHININESS},
                                     {Reflection, aiTextureType_REFLECTION}}) {
        if (const auto map = textureFrom(given, type, assembler)) material.maps[kind] = *map;
    }
    if (const auto map = textureFrom(given, aiTextureType_OPACITY, assembler)) setOpacityMap(material, *map);
    setColors(material,
              {color(AI_MATKEY_COLOR_DIFFUSE, 0.8F), color(AI_MATKEY_COLOR_AMBIENT, 0),
               color(AI_MATKEY_COLOR_SPECULAR, 0) * number(AI_MATKEY_SHININESS_STRENGTH, 1),
               color(AI_MATKEY_COLOR_EMISSIVE, 0), number(AI_MATKEY_SHININESS, 0), number(AI_MATKEY_OPACITY, 1)});
    return material;
}

void add3dsClip(const aiAnimation& animation, const std::map<std::string, std::size_t>& nodes, exchange::Model& model,
                Losses& losses) {
    using exchange::Track;
    constexpr double framesPerSecond = 30;
    exchange::Clip clip{animation.mName.C_Str()};
    const auto addTrack = [&](Track track, const auto& keys, const auto& numbersOf) {
        for (const auto& key : keys) {
            const auto time = static_cast<float>(key.mTime / framesPerSecond);
            if (!track.times.empty() && !(time > track.times.back())) continue;
            track.times.push_back(time);
            for (const float number : numbersOf(key.mValue)) track.values.push_back(number);
        }
        if (!track.times.empty()) clip.tracks.push_back(std::move(track));
    };
    const auto three = [](const aiVector3D& value) { return std::array{value.x, value.y, value.z}; };
    const auto four = [](const aiQuaternion& value) { return std::array{value.x, value.y, value.z, value.w}; };
    for (const aiNodeAnim* channel : listOf(animation.mChannels, animation.mNumChannels)) {
        const auto found = nodes.find(channel->mNodeName.C_Str());
        losses.add("animation channels that move no node of the scene", found == nodes.end());
        if (found == nodes.end()) continue;
        const std::size_t node = found->second;
        model.nodes[node].pose = exchange::poseOf(model.nodes[node].matrix);
        addTrack({node, Track::Property::Translation}, listOf(channel->mPositionKeys, channel->mNumPositionKeys),
                 three);
        addTrack({node, Track::Property::Rotation}, listOf(channel->mRotationKeys, channel->mNumRotationKeys), four);
        addTrack({node, Track::Property::Scale}, listOf(channel->mScalingKeys, channel->mNumScalingKeys), three);
    }
    if (!clip.tracks.empty()) model.clips.push_back(std::move(clip));
}

}  // namespace

exchange::FileModel read3ds(ByteView file, const ReadOptions& options, Losses& losses) {
    requireStatedSize(file);
    Assimp::Importer importer;
    const aiScene& scene = importGuarded(importer, "3ds", file, options.limits);
    ModelAssembler assembler(options, losses);
    const auto meshes = exchange::mapped(listOf(scene.mMeshes, scene.mNumMeshes),
                                         [&](const aiMesh* mesh) { return meshFrom(*mesh, losses); });
    std::map<unsigned, exchange::ModelMaterial> materials;
    std::map<std::string, std::size_t> nodesByName;

    // The root's matrix is assimp's own: a turn to Y up, and the inverse of the master scale.
    std::vector<const aiNode*> nodes{scene.mRootNode};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const aiNode* child : listOf(nodes[i]->mChildren, nodes[i]->mNumChildren)) {
            nodes.push_back(child);
            nodesByName.emplace(child->mName.C_Str(),
                                assembler.addNode(i, child->mName.C_Str(), matrixFrom(child->mTransformation)));
        }
        for (const unsigned number : listOf(nodes[i]->mMeshes, nodes[i]->mNumMeshes)) {
            const auto [material, isNew] = materials.try_emplace(scene.mMeshes[number]->mMaterialIndex);
            if (isNew) material->second = materialFrom(*scene.mMaterials[material->first], assembler);
            assembler.addPart(i, meshes[number], material->second);
        }
    }
    for (const aiAnimation* animation : listOf(scene.mAnimations, scene.mNumAnimations))
        add3dsClip(*animation, nodesByName, assembler.model, losses);
    losses.add("cameras", scene.mNumCameras);
    losses.add("lights", scene.mNumLights);
    return {std::move(assembler.model)};
}

}  // namespace osgserial::assimp
