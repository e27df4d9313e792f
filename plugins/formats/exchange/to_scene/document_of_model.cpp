#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/raster_state.h>

#include <algorithm>

#include "conversion.h"
#include "to_scene/callbacks.h"
#include "to_scene/drawables.h"

namespace osgserial::exchange {
namespace {

/// A bone has one inverse bind matrix, so a joint that brings another one gets a child node for it.
std::map<std::size_t, Matrix> bindEachNodeOnce(Model& model) {
    std::map<std::size_t, Matrix> inverseBinds;
    std::multimap<std::size_t, std::size_t> standIns;
    const auto nodeFor = [&](const Joint& joint) {
        if (joint.node != 0 &&
            inverseBinds.try_emplace(joint.node, joint.inverseBind).first->second == joint.inverseBind)
            return joint.node;
        for (auto [each, end] = standIns.equal_range(joint.node); each != end; ++each) {
            if (inverseBinds[each->second] == joint.inverseBind) return each->second;
        }
        const std::size_t added = model.addNode(joint.node, model.nodes[joint.node].name);
        inverseBinds[added] = joint.inverseBind;
        return standIns.emplace(joint.node, added)->second;
    };
    // NOLINTNEXTLINE(modernize-loop-convert): nodes are added meanwhile
    for (std::size_t i = 0, count = model.nodes.size(); i < count; ++i) {
        std::vector<Joint> joints = std::move(model.nodes[i].joints);
        for (Joint& joint : joints) joint.node = nodeFor(joint);
        model.nodes[i].joints = std::move(joints);
    }
    return inverseBinds;
}

/// Channels and skins find their nodes by name.
std::vector<std::string> distinctNamesOf(const Model& model) {
    std::set<std::string> taken;
    return mapped(model.nodes,
                  [&](const ModelNode& node) { return takeFreeName(node.name.empty() ? "node" : node.name, taken); });
}

void requireDepthWithin(const Model& model, const Limits& limits) {
    std::vector<unsigned> depths(model.nodes.size(), 1);
    for (std::size_t i = 1; i < depths.size(); ++i) {
        depths[i] = depths[model.nodes[i].parent] + 1;
        if (depths[i] > limits.maxDepth) {
            throw Error(ErrorCode::LimitExceeded, "nodes lie more than " + std::to_string(limits.maxDepth) +
                                                      " deep, which is the limit \"depth\"");
        }
    }
}

/// With any skin, the root is the skeleton. OpenSceneGraph then needs every node between it and a joint to be a bone.
class SceneBuilder {
public:
    SceneBuilder(Model& model, const Registry& registry)
        : model_(model),
          inverseBinds_(bindEachNodeOnce(model)),
          names_(distinctNamesOf(model)),
          drawables_(model, registry),
          facts_(model.nodes.size()) {
        rootMatrix_ = std::exchange(model.nodes.front().matrix, {});
        world_ = model.worldMatrices();
        model.nodes.front().matrix = rootMatrix_;
        for (std::size_t i = facts_.size(); i-- > 1;) {
            facts_[i].isBone |= inverseBinds_.contains(i);
            facts_[model.nodes[i].parent].isBone |= facts_[i].isBone;
            facts_[model.nodes[i].parent].hasChildren = true;
        }
        paths_ = takePathCallbacks(model.clips, [&](std::size_t node) { return facts_[node].isBone; });
    }

    Ref<Node> build() {
        for (std::size_t i = 0; i < facts_.size(); ++i) addNode(i);
        for (const Facts& each : facts_) {
            if (!each.isBone) continue;
            std::vector<Ref<Node>>& children = each.group->children;
            std::stable_partition(children.begin(), children.end(),
                                  [](const Ref<Node>& child) { return as<animation::Bone>(child) != nullptr; });
        }
        if (model_.clips.empty()) return root_;
        if (root_->updateCallback) {
            const auto above = make<Group>();
            above->children = {root_};
            root_ = above;
        }
        root_->updateCallback = animationManagerOf(model_.clips, names_);
        return root_;
    }

private:
    struct Facts {
        bool isBone = false;
        bool hasChildren = false;
        Ref<Group> group;
    };

    void addNode(std::size_t i) {
        const ModelNode& given = model_.nodes[i];
        const Ref<Geode> geode = given.parts.empty() ? nullptr : geodeOf(i);
        const bool isSkinned = geode && !given.joints.empty();
        const bool isPlaced = given.pose || facts_[i].isBone || (given.matrix != Matrix() && !isSkinned);
        Ref<Node> node = geode;
        if (!geode || isPlaced || facts_[i].hasChildren)
            node = facts_[i].group = isPlaced ? transformOf(i) : make<Group>();
        if (node->name.empty()) node->name = given.name;
        node->userDataContainer = given.userValues;

        if (i == 0) root_ = node;
        if (i != 0 && !(isSkinned && node == geode)) facts_[given.parent].group->children.push_back(node);
        if (isSkinned || (geode && node != geode)) facts_[isSkinned ? 0 : i].group->children.push_back(geode);
    }

    Ref<Group> transformOf(std::size_t i) {
        const ModelNode& given = model_.nodes[i];
        Ref<MatrixTransform> transform;
        if (facts_[i].isBone && i == 0) {
            transform = make<animation::Skeleton>();
            transform->updateCallback = make<animation::UpdateSkeleton>();
        } else if (facts_[i].isBone) {
            const auto bone = make<animation::Bone>();
            bone->name = names_[i];
            bone->inverseBindMatrix = inverseBinds_[i];
            bone->matrixInSkeletonSpace = world_[i];
            bone->updateCallback = transformUpdaterOf(given, names_[i], true);
            transform = bone;
        } else {
            transform = make<MatrixTransform>();
            if (given.pose)
                transform->updateCallback =
                    paths_.contains(i) ? paths_[i] : transformUpdaterOf(given, names_[i], false);
        }
        if (transform->updateCallback) transform->dataVariance = DataVariance::Dynamic;
        transform->matrix = given.matrix;
        return transform;
    }

    Ref<Geode> geodeOf(std::size_t i) {
        const ModelNode& given = model_.nodes[i];
        const std::vector<std::string> boneNames =
            mapped(given.joints, [&](const Joint& joint) { return names_[joint.node]; });
        auto geode = make<Geode>();
        geode->drawables = mapped(given.parts, [&](const Part& part) -> Ref<Drawable> {
            return boneNames.empty() ? drawables_.geometryOf(part, given)
                                     : drawables_.rigOf(part, given, boneNames, world_);
        });
        if (!given.morphWeights.empty()) geode->updateCallback = morphUpdaterOf(i);
        const bool showsWinding = std::ranges::any_of(
            given.parts, [&](const Part& part) { const ModelMaterial& material = model_.materials[part.material]; return !material.isDoubleSided || material.lightsBothSides; });
        if (showsWinding && boneNames.empty() && mirrors(world_[i]) != mirrors(rootMatrix_)) {
            const auto winding = make<FrontFace>();
            winding->mode = FrontFace::Mode::Clockwise;
            geode->stateSet = make<StateSet>();
            geode->stateSet->attributes = {{winding}};
        }
        return geode;
    }

    const Model& model_;
    std::map<std::size_t, Matrix> inverseBinds_;
    std::map<std::size_t, Ref<Callback>> paths_;
    std::vector<std::string> names_;
    DrawableMaker drawables_;
    std::vector<Facts> facts_;
    Matrix rootMatrix_;
    std::vector<Matrix> world_;  ///< Without the root's matrix.
    Ref<Node> root_;
};

}  // namespace

Document documentOf(Model model, const Registry& registry, const Limits& limits) {
    requireDepthWithin(model, limits);
    return {SceneBuilder(model, registry).build()};
}

}  // namespace osgserial::exchange
