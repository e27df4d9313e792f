#pragma once

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/spatial/skinning.h>

#include <osgserial/spatial/clip_mixer.h>
#include "animating/joint_motion.h"
#include "animating/sequence_timeline.h"

namespace osgserial::animation {

/// A node with all that animates it: a path, a joint, a sequence, clips, a skin, morph targets or a custom update.
class AnimatedNode {
public:
    using Bones = std::unordered_map<std::string_view, const AnimatedNode*>;

    /// `parent` holds the node, and may be null. So may `scope`.
    AnimatedNode(const Node& node, const Node* parent, const ClipMixer::Scope* scope);

    /// For a bone that is the child of another.
    void setParentBone(const AnimatedNode& parentBone) { parentBone_ = &parentBone; }
    /// For a RigGeometry. `toSkeleton` leads from its coordinates to those of its skeleton's children.
    /// Returns the bones that it has weights for, and that are not among these.
    std::vector<BrokenLink> bindTo(const Bones& bones, const Matrix& toSkeleton);

    bool isAnimated() const;
    bool hasCustomUpdate() const { return !customUpdates_.empty(); }
    /// Roughly the vertices, elements or points that a pose goes through.
    std::uint64_t complexity() const;
    /// Of its path, joint or sequence.
    double duration() const;
    /// Calls `visit` for each name by which a clip has channels for this node.
    void forEachDrivingClip(const std::function<void(const ClipMixer::Clip&, std::string_view target)>& visit) const;
    NodePose poseAt(const Playhead& playhead) const;

private:
    using BoneMatrices = std::unordered_map<const AnimatedNode*, Matrix>;

    Ref<const Geometry> geometryAt(const Playhead& playhead) const;
    Matrix matrixInSkeleton(const Playhead& playhead, BoneMatrices& known) const;
    bool isMoved() const {
        return path_ != nullptr || runningJoint_ != nullptr || stack_ != nullptr || hasCustomUpdate();
    }

    const Node& node_;
    const ClipMixer::Scope* scope_;
    std::vector<const CustomUpdate*> customUpdates_;
    std::optional<SequenceTimeline> sequence_;
    Ref<const StateSet> state_;  ///< Null unless it is driven, or borrowed from a rig's source.

    const AnimationPathCallback* path_;
    const sim::DofTransform* runningJoint_;
    const UpdateMatrixTransform* stack_ = nullptr;
    const AnimatedNode* parentBone_ = nullptr;

    const Geometry* restMesh_ = nullptr;  ///< Null unless it is skinned or morphed.
    const MorphGeometry* morph_ = nullptr;
    std::vector<std::string_view> morphUpdaterNames_;
    std::vector<const AnimatedNode*> joints_;
    std::vector<std::vector<Influence>> influences_;
    Matrix toSkeleton_;
};

}  // namespace osgserial::animation
