#pragma once

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/spatial/skinning.h>

#include "animating/flip_book.h"
#include "animating/joint_motion.h"
#include "animating/playlist.h"

namespace osgserial::animation {

/// A node, and all that pulls on it.
class Puppet {
public:
    using Bones = std::unordered_map<std::string_view, const Puppet*>;

    /// `parent` holds the node, and may be null. So may `scope`.
    Puppet(const Node& node, const Node* parent, const Playlist::Scope* scope);

    /// For a bone that is the child of another.
    void hangFrom(const Puppet& parentBone) { parentBone_ = &parentBone; }
    /// For a RigGeometry. `toSkeleton` leads from its coordinates to those of its skeleton's children.
    void bindTo(const Bones& bones, const Matrix& toSkeleton);

    bool isPulled() const;
    bool hasCustomUpdate() const { return !customUpdates_.empty(); }
    /// Roughly the vertices, elements or points that a pose goes through.
    std::uint64_t complexity() const;
    /// Of its path, joint or sequence.
    double duration() const;
    NodePose poseAt(const Moment& moment) const;

private:
    using BoneMatrices = std::unordered_map<const Puppet*, Matrix>;

    Ref<const Geometry> geometryAt(const Moment& moment) const;
    Matrix matrixInSkeleton(const Moment& moment, BoneMatrices& known) const;
    bool isMoved() const {
        return path_ != nullptr || runningJoint_ != nullptr || stack_ != nullptr || hasCustomUpdate();
    }

    const Node& node_;
    const Playlist::Scope* scope_;
    std::vector<const CustomUpdate*> customUpdates_;
    std::optional<FlipBook> flipBook_;
    Ref<const StateSet> state_;  ///< Null unless it is driven, or borrowed from a rig's source.

    const AnimationPathCallback* path_;
    const sim::DofTransform* runningJoint_;
    const UpdateMatrixTransform* stack_ = nullptr;
    const Puppet* parentBone_ = nullptr;

    const Geometry* restMesh_ = nullptr;  ///< Null unless it is skinned or morphed.
    const MorphGeometry* morph_ = nullptr;
    std::vector<std::string_view> morphUpdaterNames_;
    std::vector<const Puppet*> joints_;
    std::vector<std::vector<Influence>> influences_;
    Matrix toSkeleton_;
};

}  // namespace osgserial::animation
