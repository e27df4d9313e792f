#include "model_assembler.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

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

std::size_t ModelAssembler::addNode(std::size_t parent, std::string name, const Matrix& matrix) {
    depths_.push_back(depths_[parent] + 1);
    requireRoom(depths_.size(), depths_.back());
    if (!std::ranges::all_of(matrix.rows, [](const Vec4d& row) { return isFinite(row); }))
        throw Error(ErrorCode::Malformed, "the transform of the node " + inQuotes(name) + " is not finite");
    return model.addNode(parent, std::move(name), matrix);
}

std::size_t ModelAssembler::addPicture(const std::string& name, ByteView embedded) {
    const auto [found, isNew] = pictures_.try_emplace(name, model.pictures.size());
    if (isNew) {
        model.pictures.push_back({name, embedded.empty() ? neighbours_.readOrReport(name, "textures", losses_)
                                                         : Bytes(embedded.begin(), embedded.end())});
    }
    return found->second;
}

void ModelAssembler::addPart(std::size_t node, const aiMesh& mesh, const exchange::ModelMaterial& material,
                             const Skin& skin, const std::function<void(exchange::ModelMesh&)>& complete) {
    const auto otherJoint = static_cast<std::uint32_t>(skin.joints.size());
    // Without normals, a picture or colours are a capture whose light is in them, and lines and points have none.
    const bool needsNoNormals = material.texture || material.isUnlit;
    const auto [known, isNew] =
        meshes_.try_emplace({&mesh, needsNoNormals, otherJoint}, KnownMesh{model.meshes.size()});
    if (isNew) {
        exchange::ModelMesh& added = model.meshes.emplace_back(meshFrom(mesh, losses_));
        complete(added);
        std::map<std::string, std::uint32_t> numbers;
        for (const auto& [name, joint] : skin.joints) numbers.emplace(name, static_cast<std::uint32_t>(numbers.size()));
        if (!numbers.empty()) addInfluences(added, mesh, numbers, otherJoint);
        known->second.usesOtherJoint =
            std::ranges::any_of(added.influences, [&](const auto& each) { return each.front().joint == otherJoint; });
        if (added.normals.empty() && !needsNoNormals && added.colors.empty() && !added.triangles.empty())
            addFlatNormals(added);
        weldVertices(added);
    }
    const auto [position, usesOtherJoint] = known->second;
    if (model.meshes[position].isEmpty()) return;
    exchange::ModelNode& holder = model.nodes[node];
    holder.parts.push_back({position, addMaterial(material, model.meshes[position])});
    if (holder.joints.empty())
        holder.joints = exchange::mapped(skin.joints, [](const auto& each) { return each.second; });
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

void ModelAssembler::reportRoundedCoordinates() {
    losses_.add("the last digits of large coordinates", std::ranges::any_of(model.meshes, [](const auto& mesh) {
                    const auto places =
                        exchange::mapped(mesh.positions, [](const Vec3f& each) { return inDoubles(each); });
                    return exchange::originFor(places) != Vec3d();
                }));
}

}  // namespace osgserial::assimp
