#include "from_scene/skins.h"

#include <osgserial/spatial/transforms.h>

#include <algorithm>

namespace osgserial::exchange {

void SkinCollector::addBone(const animation::Bone& bone, std::size_t node, std::size_t skeleton) {
    bones_.emplace(std::pair(skeleton, bone.name), Joint{node, bone.inverseBindMatrix});
}

void SkinCollector::addRig(const animation::RigGeometry& rig, std::size_t node, std::size_t skeleton,
                           Indices sourceVertices) {
    rigs_.push_back({&rig, node, skeleton, std::move(sourceVertices)});
}

void SkinCollector::bind(Model& model, Losses& losses) const {
    for (const Rig& rig : rigs_) bind(rig, model, losses);
}

void SkinCollector::bind(const Rig& rig, Model& model, Losses& losses) const {
    Matrix toSkeleton;
    for (std::size_t i = rig.node; i != rig.skeleton; i = model.nodes[i].parent)
        toSkeleton = toSkeleton * model.nodes[i].matrix;

    std::vector<Joint>& joints = model.nodes[rig.node].joints;
    const auto numberOf = [&](const Joint& joint) {
        const auto number =
            static_cast<std::size_t>(std::ranges::find(joints, joint.node, &Joint::node) - joints.begin());
        if (number == joints.size()) joints.push_back({joint.node, toSkeleton * joint.inverseBind});
        return static_cast<std::uint32_t>(number);
    };

    const auto jointOf = [&](const std::string& boneName) -> std::optional<std::uint32_t> {
        const auto bone = bones_.find({rig.skeleton, boneName});
        if (bone != bones_.end()) return numberOf(bone->second);
        losses.add(*rig.geometry, "weights for bones that are missing", boneName);
        return std::nullopt;
    };
    const std::vector<std::vector<Influence>> influences =
        influencesOf(*rig.geometry, std::size_t{std::ranges::max(rig.sourceVertices)} + 1, jointOf);

    model.meshes[model.nodes[rig.node].parts.front().mesh].influences =
        mapped(rig.sourceVertices, [&](std::uint32_t vertex) {
            // A vertex that no bone moves stays with the skeleton.
            if (influences[vertex].empty()) return std::vector{Influence{numberOf({rig.skeleton, {}}), 1}};
            return influences[vertex];
        });
}

}  // namespace osgserial::exchange
