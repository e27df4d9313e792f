#include "to_scene/skeletons.h"

#include <algorithm>
#include <iterator>

#include "bind_pose.h"

namespace osgserial::exchange {
namespace {

class JointBinder {
public:
    explicit JointBinder(Model& model) : model_(model) {}

    std::map<std::size_t, Matrix> bindAll() {
        for (std::size_t i = 0, count = model_.nodes.size(); i < count; ++i) {
            if (!model_.nodes[i].joints.empty()) bind(i);
        }
        for (const ModelNode& node : model_.nodes) {
            for (const Joint& joint : node.joints) inverseBinds_.try_emplace(joint.node, joint.inverseBind);
        }
        return std::move(inverseBinds_);
    }

private:
    /// The matrix of a joint without weights changes nothing, so it gives way to any other.
    void bind(std::size_t node) {
        std::vector<Joint> joints = std::move(model_.nodes[node].joints);
        std::set<std::uint32_t> weighted;
        for (const Part& part : model_.nodes[node].parts) {
            for (const auto& ofVertex : model_.meshes[part.mesh].influences) {
                for (const Influence& influence : ofVertex) weighted.insert(influence.joint);
            }
        }
        if (const std::optional<Matrix> shape = bindShapeOf(joints, weighted)) {
            for (Part& part : model_.nodes[node].parts) {
                ModelMesh mesh = model_.meshes[part.mesh];  // Other nodes may have it too.
                applyBindShape(mesh, *shape);
                part.mesh = model_.meshes.size();
                model_.meshes.push_back(std::move(mesh));
            }
            const Matrix undo = inverseOf(*shape).value_or(Matrix());
            for (Joint& joint : joints) joint.inverseBind = undo * joint.inverseBind;
        }
        for (std::uint32_t i = 0; i < joints.size(); ++i) {
            if (weighted.contains(i) || joints[i].node == 0) joints[i].node = nodeFor(joints[i]);
        }
        model_.nodes[node].joints = std::move(joints);
    }

    /// Empty if none is needed, or none would do.
    std::optional<Matrix> bindShapeOf(const std::vector<Joint>& joints, const std::set<std::uint32_t>& weighted) const {
        std::optional<Matrix> shape;
        bool differs = false;
        for (const std::uint32_t number : weighted) {
            const Joint& joint = joints[number];
            const auto known = inverseBinds_.find(joint.node);
            if (known == inverseBinds_.end()) continue;
            if (!shape) shape = joint.inverseBind * inverseOf(known->second).value_or(Matrix());
            if (!areSameBind(*shape * known->second, joint.inverseBind)) return std::nullopt;
            differs = differs || !areSameBind(known->second, joint.inverseBind);
        }
        return differs && inverseOf(*shape) ? shape : std::nullopt;
    }

    std::size_t nodeFor(const Joint& joint) {
        const auto fits = [&](std::size_t node) {
            const auto [known, isNew] = inverseBinds_.try_emplace(node, joint.inverseBind);
            return isNew || areSameBind(known->second, joint.inverseBind);
        };
        if (joint.node != 0 && fits(joint.node)) return joint.node;
        for (auto [each, end] = standIns_.equal_range(joint.node); each != end; ++each) {
            if (fits(each->second)) return each->second;
        }
        const std::size_t added = model_.addNode(joint.node, model_.nodes[joint.node].name);
        inverseBinds_[added] = joint.inverseBind;
        return standIns_.emplace(joint.node, added)->second;
    }

    Model& model_;
    std::map<std::size_t, Matrix> inverseBinds_;
    std::multimap<std::size_t, std::size_t> standIns_;
};

}  // namespace

std::map<std::size_t, Matrix> bindEachNodeOnce(Model& model) { return JointBinder(model).bindAll(); }

std::vector<bool> findBones(const Model& model) {
    const std::size_t count = model.nodes.size();
    std::vector<bool> isBone(count);
    for (const ModelNode& node : model.nodes) {
        std::set<std::size_t> branches;
        for (const Joint& joint : node.joints) {
            branches.insert(joint.node);
            isBone[joint.node] = true;
        }
        // Parents come first, so the last of them climbs until all have met.
        while (branches.size() > 1) {
            const std::size_t last = branches.extract(std::prev(branches.end())).value();
            isBone[last] = true;
            branches.insert(model.nodes[last].parent);
        }
    }
    std::vector<bool> isBelowBone(count);
    for (std::size_t i = 1; i < count; ++i)
        isBelowBone[i] = isBone[model.nodes[i].parent] || isBelowBone[model.nodes[i].parent];
    for (std::size_t i = count; i-- > 1;) {
        if (isBone[i] && isBelowBone[i]) isBone[model.nodes[i].parent] = true;
    }
    return isBone;
}

}  // namespace osgserial::exchange
