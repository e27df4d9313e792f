#include <assimp/scene.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include <exchange/neighbours.h>
#include "assimp_formats.h"
#include "completeness.h"
#include "guarded_import.h"

namespace osgserial::assimp {
namespace {

using exchange::mapped;
using exchange::Track;

template <class T>
std::span<const T> listOf(const T* first, unsigned count) {
    return {first, first != nullptr ? count : 0};
}

Vec3f floatsOf(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
Vec3d doublesOf(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

Matrix matrixFrom(const aiMatrix4x4& m) {
    return {{{{m.a1, m.b1, m.c1, m.d1}, {m.a2, m.b2, m.c2, m.d2}, {m.a3, m.b3, m.c3, m.d3}, {m.a4, m.b4, m.c4, m.d4}}}};
}

/// FBX says which of its axes are right, up and front.
Matrix toYUp(const aiMetadata* settings) {
    Matrix turn{{{{}, {}, {}, {0, 0, 0, 1}}}};
    for (const auto& [name, column] :
         {std::pair("CoordAxis", &Vec4d::x), {"UpAxis", &Vec4d::y}, {"FrontAxis", &Vec4d::z}}) {
        std::int32_t axis = -1;
        std::int32_t sign = 1;
        if (settings == nullptr || !settings->Get(name, axis) || axis < 0 || axis > 2) return {};
        settings->Get(name + std::string("Sign"), sign);
        turn.rows[static_cast<std::size_t>(axis)].*column = sign < 0 ? -1 : 1;
    }
    return inverseOf(turn) ? turn : Matrix();
}

exchange::ModelMesh meshFrom(const aiMesh& given) {
    const unsigned count = given.mNumVertices;
    exchange::ModelMesh mesh;
    mesh.name = given.mName.C_Str();
    mesh.positions = mapped(listOf(given.mVertices, count), floatsOf);
    // STL often has zeros in their place.
    if (std::ranges::any_of(listOf(given.mNormals, count),
                            [](const aiVector3D& each) { return each.SquareLength() > 0; }))
        mesh.normals = mapped(listOf(given.mNormals, count),
                              [](const aiVector3D& each) { return exchange::unitNormal(doublesOf(each)); });
    mesh.texCoordSets.emplace_back() = mapped(listOf(given.mTextureCoords[0], count), [](const aiVector3D& each) {
        return Vec2f{each.x, each.y};
    });
    mesh.colors = mapped(listOf(given.mColors[0], count), [](const aiColor4D& each) {
        return Vec4f{each.r, each.g, each.b, each.a};
    });
    for (const aiFace& face : listOf(given.mFaces, given.mNumFaces)) {
        const std::span<const unsigned> corners = listOf(face.mIndices, face.mNumIndices);
        if (corners.size() > 3 || std::ranges::any_of(corners, [&](unsigned corner) { return corner >= count; }))
            throw Error(ErrorCode::Malformed, "a face of " + inQuotes(mesh.name) + " has a vertex that does not exist");
        mesh.listFor(corners.size()).insert(mesh.listFor(corners.size()).end(), corners.begin(), corners.end());
    }
    for (unsigned i = 0; given.mNumFaces == 0 && i < count; ++i) mesh.points.push_back(i);

    if (given.HasBones()) mesh.influences.resize(count);
    for (unsigned bone = 0; bone < given.mNumBones; ++bone) {
        for (const aiVertexWeight& each : listOf(given.mBones[bone]->mWeights, given.mBones[bone]->mNumWeights)) {
            if (each.mVertexId < count && each.mWeight > 0)
                mesh.influences[each.mVertexId].push_back({bone, each.mWeight});
        }
    }
    return mesh;
}

/// Whether the file has no more digits than assimp's floats keep.
bool holdsOnlyFloats(std::string_view format, std::string_view file) {
    if (format == "stl") return !file.starts_with("solid") || file.find("endfacet") == std::string_view::npos;
    if (format != "ply") return format == "3ds";
    const std::string_view header = file.substr(0, file.find("end_header"));
    return std::ranges::none_of(std::array{"format ascii", "double x", "float64 x"},
                                [&](const char* words) { return header.find(words) != std::string_view::npos; });
}

bool liesFarFromZero(const exchange::ModelMesh& mesh) {
    return exchange::originFor(mapped(mesh.positions, [](const Vec3f& each) { return inDoubles(each); })) != Vec3d();
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, const ReadOptions& options, Losses& losses)
        : scene_(scene), neighbours_(options), losses_(losses) {}

    exchange::Model read() {
        model_.addNode(0, {}, toYUp(scene_.mMetaData));
        for (const aiMesh* mesh : listOf(scene_.mMeshes, scene_.mNumMeshes)) addMesh(*mesh);
        std::vector<const aiNode*> nodes{nullptr, scene_.mRootNode};
        std::vector<std::size_t> parents{0, 0};
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const std::string name = nodes[i]->mName.C_Str();
            nodesByName_.emplace(name, model_.addNode(parents[i], name.starts_with('<') ? "" : name,
                                                      matrixFrom(nodes[i]->mTransformation)));
            for (const aiNode* child : listOf(nodes[i]->mChildren, nodes[i]->mNumChildren)) nodes.push_back(child);
            parents.resize(nodes.size(), i);
        }
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            for (const unsigned mesh : listOf(nodes[i]->mMeshes, nodes[i]->mNumMeshes)) addPart(i, mesh);
        }
        for (const aiAnimation* animation : listOf(scene_.mAnimations, scene_.mNumAnimations)) addClip(*animation);
        losses_.add("cameras", scene_.mNumCameras);
        losses_.add("lights", scene_.mNumLights);
        return std::move(model_);
    }

private:
    void addMesh(const aiMesh& given) {
        exchange::ModelMesh& mesh = model_.meshes.emplace_back(meshFrom(given));
        losses_.add("morph targets", given.mNumAnimMeshes);
        const bool hasColors = !mesh.colors.empty();
        // Without normals, a picture or colours are a capture whose light is in them, and lines and points have none.
        const aiMaterial& source = *scene_.mMaterials[given.mMaterialIndex];
        const bool isUnlit = mesh.normals.empty() &&
                             (source.GetTextureCount(aiTextureType_DIFFUSE) > 0 || hasColors || mesh.triangles.empty());
        if (mesh.normals.empty() && !isUnlit) addFlatNormals(mesh);

        const auto [position, isNew] = materials_.try_emplace({&source, isUnlit, hasColors}, model_.materials.size());
        materialsOfMeshes_.push_back(position->second);
        if (!isNew) return;
        exchange::ModelMaterial& material = model_.materials.emplace_back(materialFrom(source));
        material.isUnlit = isUnlit;
        if (hasColors) material.color = {1, 1, 1, material.color.w};
        if (hasColors) material.ambient.reset();
    }

    exchange::ModelMaterial materialFrom(const aiMaterial& given) {
        const auto color = [&](const char* key, unsigned type, unsigned index, float grey) {
            aiColor3D rgb(grey);
            given.Get(key, type, index, rgb);
            return Vec3f{rgb.r, rgb.g, rgb.b};
        };
        exchange::ModelMaterial material;
        material.name = given.GetName().C_Str();
        material.texture = textureOf(given);
        // In these formats a texture takes the place of the colour.
        const Vec3f diffuse = material.texture ? Vec3f{1, 1, 1} : color(AI_MATKEY_COLOR_DIFFUSE, 0.8F);
        material.color = {diffuse.x, diffuse.y, diffuse.z, 1};
        float opacity = 1;
        given.Get(AI_MATKEY_OPACITY, opacity);
        if (opacity > 0 && opacity < 1) material.color.w = opacity;
        material.isBlended = material.color.w < 1 || given.GetTextureCount(aiTextureType_OPACITY) > 0;
        given.Get(AI_MATKEY_SHININESS, material.shininess);
        material.shininess = material.shininess > 0 ? std::min(material.shininess, 128.0F) : 0;
        if (material.shininess > 0) material.specular = color(AI_MATKEY_COLOR_SPECULAR, 0);
        material.emission = color(AI_MATKEY_COLOR_EMISSIVE, 0);

        unsigned maps = 0;
        for (int type = aiTextureType_DIFFUSE; type <= aiTextureType_UNKNOWN; ++type)
            maps += given.GetTextureCount(static_cast<aiTextureType>(type));
        losses_.add("maps other than the diffuse one", maps - (material.texture ? 1 : 0));
        return material;
    }

    std::optional<exchange::ModelTexture> textureOf(const aiMaterial& given) {
        aiString path;
        std::array<aiTextureMapMode, 3> modes{};
        if (given.GetTexture(aiTextureType_DIFFUSE, 0, &path, nullptr, nullptr, nullptr, nullptr, modes.data()) !=
            AI_SUCCESS)
            return std::nullopt;
        const auto [picture, isNew] = pictures_.try_emplace(path.C_Str(), model_.pictures.size());
        if (isNew) model_.pictures.push_back(pictureCalled(picture->first));
        const auto wrap = [](aiTextureMapMode mode) {
            return mode == aiTextureMapMode_Wrap     ? GlEnum::Repeat
                   : mode == aiTextureMapMode_Mirror ? GlEnum::MirroredRepeat
                                                     : GlEnum::ClampToEdge;
        };
        return exchange::ModelTexture{picture->second, wrap(modes[0]), wrap(modes[1])};
    }

    exchange::ModelPicture pictureCalled(const std::string& name) const {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        // With no height, the width counts the bytes of a file.
        if (embedded == nullptr || embedded->mHeight != 0)
            return {name, neighbours_.readOrReport(name, "textures", losses_)};
        const auto* first = reinterpret_cast<const std::uint8_t*>(embedded->pcData);
        return {name, {first, first + embedded->mWidth}};
    }

    /// Each skinned mesh has joints of its own, and so a node.
    void addPart(std::size_t node, unsigned mesh) {
        const aiMesh& given = *scene_.mMeshes[mesh];
        if (model_.meshes[mesh].isEmpty()) return;
        if (given.HasBones()) node = model_.addNode(node, given.mName.C_Str());
        model_.nodes[node].parts.push_back({mesh, materialsOfMeshes_[mesh]});
        for (const aiBone* bone : listOf(given.mBones, given.mNumBones)) {
            const auto found = nodesByName_.find(bone->mName.C_Str());
            losses_.add("weights for bones that are missing", found == nodesByName_.end(), bone->mName.C_Str());
            model_.nodes[node].joints.push_back(found != nodesByName_.end()
                                                    ? exchange::Joint{found->second, matrixFrom(bone->mOffsetMatrix)}
                                                    : exchange::Joint{model_.nodes[node].parent, {}});
        }
    }

    void addClip(const aiAnimation& animation) {
        exchange::Clip clip{animation.mName.C_Str()};
        const double ticksPerSecond = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
        const auto addTrack = [&](Track track, const auto& keys, const auto& numbersOf) {
            for (const auto& key : keys) {
                const auto time = static_cast<float>(key.mTime / ticksPerSecond);
                if (!track.times.empty() && !(time > track.times.back())) continue;
                track.times.push_back(time);
                for (const float number : numbersOf(key.mValue)) track.values.push_back(number);
            }
            if (!track.times.empty()) clip.tracks.push_back(std::move(track));
        };
        const auto three = [](const aiVector3D& value) { return std::array{value.x, value.y, value.z}; };
        const auto four = [](const aiQuaternion& value) { return std::array{value.x, value.y, value.z, value.w}; };
        for (const aiNodeAnim* channel : listOf(animation.mChannels, animation.mNumChannels)) {
            const auto found = nodesByName_.find(channel->mNodeName.C_Str());
            losses_.add("animation channels that move no node of the scene", found == nodesByName_.end());
            if (found == nodesByName_.end()) continue;
            const std::size_t node = found->second;
            model_.nodes[node].pose = exchange::poseOf(model_.nodes[node].matrix);
            addTrack({node, Track::Property::Translation}, listOf(channel->mPositionKeys, channel->mNumPositionKeys),
                     three);
            addTrack({node, Track::Property::Rotation}, listOf(channel->mRotationKeys, channel->mNumRotationKeys),
                     four);
            addTrack({node, Track::Property::Scale}, listOf(channel->mScalingKeys, channel->mNumScalingKeys), three);
        }
        if (!clip.tracks.empty()) model_.clips.push_back(std::move(clip));
    }

    const aiScene& scene_;
    exchange::Neighbours neighbours_;
    Losses& losses_;
    exchange::Model model_;
    std::map<std::string, std::size_t> nodesByName_;
    std::map<std::tuple<const aiMaterial*, bool, bool>, std::size_t> materials_;
    std::vector<std::size_t> materialsOfMeshes_;
    std::map<std::string, std::size_t> pictures_;
};

}  // namespace

exchange::Model readModel(const std::string& format, ByteView file, const ReadOptions& options, Losses& losses) {
    requireComplete(format, file);
    Assimp::Importer importer;
    exchange::Model model = SceneReader(importGuarded(importer, format, file, options.limits), options, losses).read();
    if (!holdsOnlyFloats(format, asText(file)))
        losses.add("the last digits of large coordinates", std::ranges::any_of(model.meshes, liesFarFromZero));
    return model;
}

}  // namespace osgserial::assimp
