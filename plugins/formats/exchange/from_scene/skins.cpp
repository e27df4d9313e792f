#include "from_scene/skins.h"

#include <osgserial/spatial/transforms.h>

#include <algorithm>

#include "bind_pose.h"

namespace osgserial::exchange {

void SkinCollector::addBone(const animation::Bone& bone, std::size_t node, std::size_t skeleton) {
    Skin& skin = skins_[skeleton];
    skin.numbers[bone.name] = static_cast<std::uint32_t>(skin.joints.size());
    skin.joints.push_back({node, bone.inverseBindMatrix});
}

void SkinCollector::addRig(const animation::RigGeometry& rig, std::size_t node, std::size_t skeleton,
                           Indices sourceVertices) {
    skins_[skeleton].rigs.push_back({&rig, node, std::move(sourceVertices)});
}

void SkinCollector::bind(Model& model, Losses& losses) const {
    for (const auto& [skeleton, skin] : skins_) bind(skeleton, skin, model, losses);
}

// The first rig's way to the skeleton goes into the inverse binds, and any other's difference into its vertices.
void SkinCollector::bind(std::size_t skeleton, const Skin& skin, Model& model, Losses& losses) {
    std::vector<Joint> joints = skin.joints;
    const auto skeletonJoint = static_cast<std::uint32_t>(joints.size());
    std::optional<Matrix> common;
    for (const Rig& rig : skin.rigs) {
        Matrix toSkeleton;
        for (std::size_t i = rig.node; i != skeleton; i = model.nodes[i].parent) {
            toSkeleton = toSkeleton * model.nodes[i].matrix;
            if (model.nodes[i].pose) losses.add(*rig.geometry, "motions between a skeleton and its meshes");
        }
        if (!common) common = inverseOf(toSkeleton) ? toSkeleton : Matrix();
        ModelMesh& mesh = model.meshes[model.nodes[rig.node].parts.front().mesh];
        if (toSkeleton != *common) applyBindShape(mesh, toSkeleton * inverseOf(*common).value_or(Matrix()));

        const auto jointOf = [&](const std::string& boneName) -> std::optional<std::uint32_t> {
            if (const auto bone = skin.numbers.find(boneName); bone != skin.numbers.end()) return bone->second;
            losses.add(*rig.geometry, "weights for bones that are missing", boneName);
            return std::nullopt;
        };
        const std::vector<std::vector<Influence>> influences =
            influencesOf(*rig.geometry, std::size_t{std::ranges::max(rig.sourceVertices)} + 1, jointOf);
        mesh.influences = mapped(rig.sourceVertices, [&](std::uint32_t vertex) {
            if (!influences[vertex].empty()) return influences[vertex];
            // A vertex that no bone moves stays with the skeleton.
            if (joints.size() == skeletonJoint) joints.push_back({skeleton, {}});
            return std::vector{Influence{skeletonJoint, 1}};
        });
    }
    for (Joint& joint : joints) joint.inverseBind = common.value_or(Matrix()) * joint.inverseBind;
    for (const Rig& rig : skin.rigs) model.nodes[rig.node].joints = joints;
}

}  // namespace osgserial::exchange
