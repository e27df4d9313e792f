#include <osgserial/core/error.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>

#include <cmath>
#include <set>

#include "animating/animated_node.h"

namespace osgserial {

class Animator::Implementation {
public:
    /// A node with several parents belongs to the managers and the skeleton above the first.
    explicit Implementation(const NodeGraph& scene) {
        std::vector<Ancestry> ancestries(scene.entries.size());
        for (std::size_t i = ancestries.size(); i-- > 0;) {
            const Ancestry inner = take(*scene.entries[i].node, ancestries[i]);
            for (const std::size_t child : scene.entries[i].children) ancestries[child] = inner;
        }
        for (const auto& [rig, ancestry] : rigs_) {
            std::ranges::move(nodes.at(rig).bindTo(*ancestry.bones, ancestry.toSkeleton),
                              std::back_inserter(brokenRigs));
        }
    }

    animation::ClipMixer mixer;
    std::unordered_map<const Node*, animation::AnimatedNode> nodes;
    double longestCycle = 0;  ///< Of the paths, joints and sequences.
    bool hasCustomUpdates = false;
    std::vector<BrokenLink> brokenRigs;

private:
    struct Ancestry {
        const Node* parent = nullptr;
        const animation::AnimatedNode* parentBone = nullptr;
        const animation::ClipMixer::Scope* scope = nullptr;
        animation::AnimatedNode::Bones* bones = nullptr;  ///< Of the nearest skeleton.
        Matrix toSkeleton;
    };

    /// Returns the ancestry of the node's children.
    Ancestry take(const Node& node, const Ancestry& outer) {
        Ancestry inner{&node, nullptr, outer.scope, outer.bones, outer.toSkeleton};
        for (const auto* manager : callbacksIn<animation::AnimationManagerBase>(node.updateCallback.get()))
            inner.scope = mixer.enter(*manager, inner.scope);

        const bool isBone = dynamic_cast<const animation::Bone*>(&node) != nullptr;
        animation::AnimatedNode* animated = keep(node, {node, outer.parent, inner.scope}, isBone);
        if (isBone) {
            inner.parentBone = animated;
            if (outer.parentBone != nullptr) animated->setParentBone(*outer.parentBone);
            // Of equal names the last in the file counts, as in OpenSceneGraph. Later siblings are met first here.
            if (outer.bones != nullptr) {
                auto& named = (*outer.bones)[node.name];
                if (named == nullptr || named == outer.parentBone) named = animated;
            }
        }
        if (dynamic_cast<const animation::Skeleton*>(&node) != nullptr) {
            inner.bones = &skeletons_.emplace_back();
            inner.toSkeleton = {};
        } else if (const auto* rig = dynamic_cast<const animation::RigGeometry*>(&node)) {
            if (outer.bones != nullptr) {
                rigs_.emplace_back(rig, outer);
            } else if (!rig->influences.empty()) {
                brokenRigs.push_back({BrokenLink::Kind::Skeleton, rig});
            }
        } else if (outer.bones != nullptr && dynamic_cast<const Transform*>(&node) != nullptr) {
            const NodePose rest = animated != nullptr ? animated->poseAt({0, {}}) : NodePose();
            inner.toSkeleton = rest.matrix.value_or(localMatrixOf(node)) * outer.toSkeleton;
        }
        return inner;
    }

    animation::AnimatedNode* keep(const Node& node, animation::AnimatedNode animated, bool isBone) {
        if (!animated.isAnimated() && !isBone) return nullptr;
        // Nodes can share a mesh or an updater, so a small file can ask for any amount.
        constexpr std::uint64_t mostComplexity = 200'000'000;
        complexity_ += animated.complexity();
        if (complexity_ > mostComplexity)
            throw Error(ErrorCode::LimitExceeded, "the scene animates more vertices or keys than can be played");
        if (std::isfinite(animated.duration())) longestCycle = std::max(longestCycle, animated.duration());
        hasCustomUpdates = hasCustomUpdates || animated.hasCustomUpdate();
        return &nodes.emplace(&node, std::move(animated)).first->second;
    }

    std::uint64_t complexity_ = 0;
    std::deque<animation::AnimatedNode::Bones> skeletons_;
    std::vector<std::pair<const Node*, Ancestry>> rigs_;
};

Animator::Animator(const NodeGraph& scene) : implementation_(std::make_unique<Implementation>(scene)) {}

Animator::~Animator() = default;

const std::vector<ClipSummary>& Animator::clips() const { return implementation_->mixer.summaries(); }

double Animator::duration(const ClipChoices& clips) const {
    return std::max(implementation_->longestCycle, implementation_->mixer.duration(clips));
}

bool Animator::isAnimated() const {
    return implementation_->longestCycle > 0 || implementation_->hasCustomUpdates || !clips().empty();
}

std::vector<BrokenLink> Animator::brokenLinks() const {
    using Clip = animation::ClipMixer::Clip;
    std::set<std::pair<const Clip*, std::string_view>> linked;
    for (const auto& [node, animated] : implementation_->nodes)
        animated.forEachDrivingClip([&](const Clip& clip, std::string_view target) { linked.emplace(&clip, target); });

    std::vector<BrokenLink> links = implementation_->brokenRigs;
    for (const Clip& clip : implementation_->mixer.clips()) {
        std::set<std::string_view> targets;
        for (const auto& [target, curves] : clip.curvesByTarget) {
            if (!linked.contains({&clip, target})) targets.insert(target);
        }
        for (const std::string_view target : targets)
            links.push_back({BrokenLink::Kind::Target, clip.source, std::string(target)});
    }
    return links;
}

bool Animator::affects(const Node& node) const {
    const auto animated = implementation_->nodes.find(&node);
    return animated != implementation_->nodes.end() && animated->second.isAnimated();
}

NodePose Animator::poseOf(const Node& node, double time, const ClipChoices& clips) const {
    const auto animated = implementation_->nodes.find(&node);
    return animated != implementation_->nodes.end() ? animated->second.poseAt({time, clips}) : NodePose();
}

}  // namespace osgserial
