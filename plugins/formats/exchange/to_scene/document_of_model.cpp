#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/raster_state.h>

#include <algorithm>
#include <utility>

#include "conversion.h"
#include "to_scene/callbacks.h"
#include "to_scene/drawables.h"
#include "to_scene/morph_weights.h"
#include "to_scene/skeletons.h"

namespace osgserial::exchange {
namespace {

/// Channels and skins find their nodes by name. Bones show theirs, so they have the first choice.
std::vector<std::string> distinctNamesOf(const Model& model, const std::vector<bool>& isBone) {
    std::set<std::string> taken;
    std::vector<std::string> names(model.nodes.size());
    for (const bool takesBones : {true, false}) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            const ModelNode& node = model.nodes[i];
            if (takesBones ? isBone[i] : !isBone[i] && node.pose)
                names[i] = takeFreeName(node.name.empty() ? "node" : node.name, taken);
        }
    }
    return names;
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

class SceneBuilder {
public:
    SceneBuilder(Model& model, const Registry& registry)
        : model_(model),
          inverseBinds_(bindEachNodeOnce(model)),
          isBone_(findBones(model)),
          names_(distinctNamesOf(model, isBone_)),
          drawables_(model, registry),
          facts_(model.nodes.size()) {
        rootMatrix_ = std::exchange(model.nodes.front().matrix, {});
        world_ = model.worldMatrices();
        model.nodes.front().matrix = rootMatrix_;
        if (!inverseBinds_.empty()) inSkeleton_.resize(facts_.size());
        for (std::size_t i = 1; i < facts_.size(); ++i) {
            const std::size_t parent = model.nodes[i].parent;
            facts_[parent].hasChildren = true;
            if (!isBone_[i]) continue;
            facts_[parent].isSkeleton = !isBone_[parent];
            facts_[i].skeleton = isBone_[parent] ? facts_[parent].skeleton : parent;
            inSkeleton_[i] = model.nodes[i].matrix * inSkeleton_[parent];
        }
        paths_ = takePathCallbacks(model.clips, [&](std::size_t node) { return isBone_[node]; });
        completeClips(model);
        for (const Clip& clip : model.clips) {
            for (const Track& track : clip.tracks)
                facts_[track.node].travels |= track.property == Track::Property::Translation;
        }
    }

    Ref<Node> build() {
        for (std::size_t i = 0; i < facts_.size(); ++i) addNode(i);
        // OpenSceneGraph updates children in order, and wants the bones first.
        for (std::size_t i = 0; i < facts_.size(); ++i) {
            if (!isBone_[i] && !facts_[i].isSkeleton) continue;
            std::vector<Ref<Node>>& children = facts_[i].group->children;
            std::stable_partition(children.begin(), children.end(),
                                  [](const Ref<Node>& child) { return as<animation::Bone>(child) != nullptr; });
        }
        for (const auto& [skeleton, geode] : skinned_) facts_[skeleton].group->children.push_back(geode);
        if (!model_.clips.empty()) root_->updateCallback = animationManagerOf(model_.clips, names_);
        return root_;
    }

private:
    struct Facts {
        bool isSkeleton = false;
        bool hasChildren = false;
        bool travels = false;      ///< A clip drives its translation.
        std::size_t skeleton = 0;  ///< Of a bone.
        Ref<Group> group;
    };

    void addNode(std::size_t i) {
        const ModelNode& given = model_.nodes[i];
        const Ref<Geode> geode = given.parts.empty() ? nullptr : geodeOf(i);
        const bool isSkinned = geode && !given.joints.empty();
        const bool isPlaced = given.pose || isBone_[i] || facts_[i].isSkeleton ||
                              (given.matrix != Matrix() && (!isSkinned || facts_[i].hasChildren));
        Ref<Node> node = geode;
        if (!geode || isPlaced || facts_[i].hasChildren)
            node = facts_[i].group = isPlaced ? transformOf(i) : make<Group>();
        if (node->name.empty()) node->name = given.name;
        node->userDataContainer = given.userValues;

        if (i == 0) root_ = node;
        if (i != 0 && !(isSkinned && node == geode)) facts_[given.parent].group->children.push_back(node);
        if (isSkinned) {
            skinned_.emplace_back(facts_[given.joints.front().node].skeleton, geode);
        } else if (geode && node != geode) {
            facts_[i].group->children.push_back(geode);
        }
    }

    Ref<Group> transformOf(std::size_t i) {
        const ModelNode& given = model_.nodes[i];
        Ref<MatrixTransform> transform;
        if (facts_[i].isSkeleton) {
            transform = make<animation::Skeleton>();
            // It only checks the order of the bones, so any other callback may take its place.
            transform->updateCallback = make<animation::UpdateSkeleton>();
        } else if (isBone_[i]) {
            const auto bone = make<animation::Bone>();
            bone->name = names_[i];
            bone->inverseBindMatrix = inverseBinds_[i];
            bone->matrixInSkeletonSpace = inSkeleton_[i];
            transform = bone;
        } else {
            transform = make<MatrixTransform>();
        }
        if (paths_.contains(i)) {
            transform->updateCallback = paths_[i];
        } else if (given.pose || isBone_[i]) {
            transform->updateCallback = transformUpdaterOf(given, names_[i], isBone_[i], facts_[i].travels);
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
                                     : drawables_.rigOf(part, given, boneNames, inSkeleton_);
        });
        if (!given.morphWeights.empty()) geode->updateCallback = morphUpdaterOf(i);
        const bool showsWinding = std::ranges::any_of(given.parts, [&](const Part& part) {
            const ModelMaterial& material = model_.materials[part.material];
            return !material.isDoubleSided || material.lightsBothSides;
        });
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
    std::vector<bool> isBone_;
    std::map<std::size_t, Ref<Callback>> paths_;
    std::vector<std::string> names_;
    DrawableMaker drawables_;
    std::vector<Facts> facts_;
    Matrix rootMatrix_;
    std::vector<Matrix> world_;                                ///< Without the root's matrix.
    std::vector<Matrix> inSkeleton_;                           ///< By node, for the bones.
    std::vector<std::pair<std::size_t, Ref<Geode>>> skinned_;  ///< With their skeletons.
    Ref<Node> root_;
};

}  // namespace

Document documentOf(Model model, const Registry& registry, const Limits& limits) {
    requireDepthWithin(model, limits);
    makeMorphWeightsPositive(model);
    return {SceneBuilder(model, registry).build()};
}

}  // namespace osgserial::exchange
