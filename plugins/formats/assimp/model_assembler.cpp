#include "model_assembler.h"

#include <exchange/vertex_lists.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "imported_mesh.h"

namespace osgserial::assimp {

ModelAssembler::ModelAssembler(const ReadOptions& options, Losses& losses)
    : limits_(options.limits), neighbours_(options), losses_(losses) {
    model.addNode(0);
}

void ModelAssembler::requireRoom(std::uint64_t nodes, unsigned depth) const {
    if (depth > limits_.maxDepth) {
        throw Error(ErrorCode::LimitExceeded,
                    "nodes lie more than " + std::to_string(limits_.maxDepth) + " deep, which is the limit \"depth\"");
    }
    if (nodes > limits_.maxInstances) {
        throw Error(ErrorCode::LimitExceeded, "the model has more than " + std::to_string(limits_.maxInstances) +
                                                  " nodes, which is the limit \"instances\"");
    }
}

void ModelAssembler::requireRoomForMesh(std::size_t corners, std::size_t attributes) {
    meshBytes_ += corners * attributes * sizeof(Vec4f);
    if (corners > UINT32_MAX) throw Error(ErrorCode::Unsupported, "a mesh has more corners than 32 bits can count");
    if (meshBytes_ > limits_.maxInflatedBytes)
        throw Error(ErrorCode::LimitExceeded, "the meshes grow too large, which is the limit \"inflated\"");
}

std::size_t ModelAssembler::addNode(std::size_t parent, std::string name, const Matrix& matrix) {
    depths_.push_back(depths_[parent] + 1);
    requireRoom(depths_.size(), depths_.back());
    if (!std::ranges::all_of(matrix.rows, [](const Vec4d& row) { return isFinite(row); }))
        throw Error(ErrorCode::Malformed, "the transform of the node " + inQuotes(name) + " is not finite");
    return model.addNode(parent, std::move(name), matrix);
}

std::size_t ModelAssembler::addPicture(const std::string& name, ByteView embedded) {
    const auto [found, isNew] =
        pictures_.try_emplace({name, std::hash<std::string_view>()(asText(embedded))}, model.pictures.size());
    if (isNew) {
        model.pictures.push_back({name, embedded.empty() ? neighbours_.readOrReport(name, "textures", losses_)
                                                         : Bytes(embedded.begin(), embedded.end())});
    }
    return found->second;
}

ControlPoints ModelAssembler::controlPointsOf(std::vector<Vec3d> places) {
    const std::vector<bool> isUsable = exchange::mapped(places, exchange::isUsablePosition);
    const auto first = std::ranges::find_if(places, exchange::isUsablePosition);
    std::ranges::replace_if(places, std::not_fn(exchange::isUsablePosition), first != places.end() ? *first : Vec3d());
    exchange::ModelMesh mesh;
    const Vec3d origin = setFilePositions(mesh, places, true, losses_, 1e-3 / metresPerUnit);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!isUsable[i]) mesh.positions[i].x = NAN;
    }
    return {origin, std::move(mesh.positions)};
}

void ModelAssembler::addPart(std::size_t node, const exchange::ModelMesh& mesh, const exchange::ModelMaterial& material,
                             const Skin& skin) {
    if (mesh.isEmpty()) return;
    const std::size_t otherJoint = skin.joints.size();
    // Without normals, a picture or colours are a capture whose light is in them, and lines and points have none.
    const bool needsNormals = mesh.normals.empty() && !material.texture && !material.isUnlit && mesh.colors.empty() &&
                              !mesh.triangles.empty();
    const auto [known, isNew] = meshes_.try_emplace({&mesh, needsNormals}, KnownMesh{model.meshes.size()});
    if (isNew) {
        exchange::ModelMesh& added = model.meshes.emplace_back(mesh);
        known->second.usesOtherJoint = std::ranges::any_of(mesh.influences, [&](const auto& influences) {
            return std::ranges::count(influences, otherJoint, &exchange::Influence::joint) > 0;
        });
        if (needsNormals) {
            addFlatNormals(added);
            weldVertices(added);
        }
    }
    const auto [position, usesOtherJoint] = known->second;
    exchange::ModelNode& holder = model.nodes[node];
    holder.parts.push_back({position, addMaterial(material, model.meshes[position])});
    if (holder.joints.empty()) holder.joints = skin.joints;
    if (usesOtherJoint && holder.joints.size() == otherJoint) holder.joints.push_back(skin.other);
}

std::size_t ModelAssembler::addMaterial(const exchange::ModelMaterial& given, const exchange::ModelMesh& mesh) {
    const auto [found, isNew] =
        materials_.try_emplace({&given, mesh.normals.empty(), mesh.colors.empty()}, model.materials.size());
    if (!isNew) return found->second;
    exchange::ModelMaterial& material = model.materials.emplace_back(given);
    material.isUnlit |= mesh.normals.empty();
    if (!mesh.colors.empty()) {
        material.color = {1, 1, 1, material.color.w};
        material.ambient.reset();
    }
    return found->second;
}

}  // namespace osgserial::assimp
