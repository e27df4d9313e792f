#include <osgserial/core/error.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>

#include <cmath>

#include "animating/puppet.h"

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
        for (const auto& [rig, ancestry] : rigs_) rig->bindTo(*ancestry.bones, ancestry.toSkeleton);
    }

    animation::Playlist playlist;
    std::unordered_map<const Node*, animation::Puppet> puppets;
    double longestRound = 0;  ///< Of the paths, joints and sequences.
    bool hasCustomUpdates = false;

private:
    struct Ancestry {
        const Node* parent = nullptr;
        const animation::Puppet* parentBone = nullptr;
        const animation::Playlist::Scope* scope = nullptr;
        animation::Puppet::Bones* bones = nullptr;  ///< Of the nearest skeleton.
        Matrix toSkeleton;
    };

    /// Returns the ancestry of the node's children.
    Ancestry take(const Node& node, const Ancestry& outer) {
        Ancestry inner{&node, nullptr, outer.scope, outer.bones, outer.toSkeleton};
        for (const auto* manager : callbacksIn<animation::AnimationManagerBase>(node.updateCallback.get()))
            inner.scope = playlist.enter(*manager, inner.scope);

        const bool isBone = dynamic_cast<const animation::Bone*>(&node) != nullptr;
        animation::Puppet* puppet = keep(node, {node, outer.parent, inner.scope}, isBone);
        if (isBone) {
            inner.parentBone = puppet;
            if (outer.parentBone != nullptr) puppet->hangFrom(*outer.parentBone);
            if (outer.bones != nullptr) (*outer.bones)[node.name] = puppet;
        }
        if (dynamic_cast<const animation::Skeleton*>(&node) != nullptr) {
            inner.bones = &skeletons_.emplace_back();
            inner.toSkeleton = {};
        } else if (outer.bones != nullptr && dynamic_cast<const animation::RigGeometry*>(&node) != nullptr) {
            rigs_.emplace_back(puppet, outer);
        } else if (outer.bones != nullptr && dynamic_cast<const Transform*>(&node) != nullptr) {
            const NodePose rest = puppet != nullptr ? puppet->poseAt({0, {}}) : NodePose();
            inner.toSkeleton = rest.matrix.value_or(localMatrixOf(node)) * outer.toSkeleton;
        }
        return inner;
    }

    animation::Puppet* keep(const Node& node, animation::Puppet puppet, bool isBone) {
        if (!puppet.isPulled() && !isBone) return nullptr;
        // Nodes can share a mesh or an updater, so a small file can ask for any amount.
        constexpr std::uint64_t mostComplexity = 200'000'000;
        complexity_ += puppet.complexity();
        if (complexity_ > mostComplexity)
            throw Error(ErrorCode::LimitExceeded, "the scene animates more vertices or keys than can be played");
        if (std::isfinite(puppet.duration())) longestRound = std::max(longestRound, puppet.duration());
        hasCustomUpdates = hasCustomUpdates || puppet.hasCustomUpdate();
        return &puppets.emplace(&node, std::move(puppet)).first->second;
    }

    std::uint64_t complexity_ = 0;
    std::deque<animation::Puppet::Bones> skeletons_;
    std::vector<std::pair<animation::Puppet*, Ancestry>> rigs_;
};

Animator::Animator(const NodeGraph& scene) : implementation_(std::make_unique<Implementation>(scene)) {}

Animator::~Animator() = default;

const std::vector<ClipSummary>& Animator::clips() const { return implementation_->playlist.summaries(); }

double Animator::duration(const ClipChoices& clips) const {
    return std::max(implementation_->longestRound, implementation_->playlist.duration(clips));
}

bool Animator::isAnimated() const {
    return implementation_->longestRound > 0 || implementation_->hasCustomUpdates || !clips().empty();
}

bool Animator::affects(const Node& node) const {
    const auto puppet = implementation_->puppets.find(&node);
    return puppet != implementation_->puppets.end() && puppet->second.isPulled();
}

NodePose Animator::poseOf(const Node& node, double time, const ClipChoices& clips) const {
    const auto puppet = implementation_->puppets.find(&node);
    return puppet != implementation_->puppets.end() ? puppet->second.poseAt({time, clips}) : NodePose();
}

}  // namespace osgserial
