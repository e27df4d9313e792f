#include <osgserial/spatial/vectors.h>

#include "assimp_formats.h"
#include "guarded_import.h"
#include "imported_material.h"
#include "imported_mesh.h"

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

void set3dsTransform(exchange::ModelTexture& texture, const aiUVTransform& given) {
    setTransform(texture, {given.mScaling.x, given.mScaling.y}, given.mRotation, {0.5, 0.5},
                 {given.mTranslation.x, given.mTranslation.y});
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
            const aiMesh& mesh = *scene.mMeshes[number];
            const auto [material, isNew] = materials.try_emplace(mesh.mMaterialIndex);
            if (isNew)
                material->second =
                    materialFrom(scene, *scene.mMaterials[mesh.mMaterialIndex], assembler, losses, set3dsTransform);
            assembler.addPart(i, mesh, material->second, {}, [](exchange::ModelMesh& /*mesh*/) {});
        }
    }
    for (const aiAnimation* animation : listOf(scene.mAnimations, scene.mNumAnimations))
        add3dsClip(*animation, nodesByName, assembler.model, losses);
    losses.add("cameras", scene.mNumCameras);
    losses.add("lights", scene.mNumLights);
    return {std::move(assembler.model)};
}

}  // namespace osgserial::assimp
