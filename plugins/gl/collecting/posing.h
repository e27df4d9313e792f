#pragma once

// Where a DrawGraph meets its Animator.

#include "collecting/draw_graph.h"

namespace osgserial::gl {

/// The nodes that may be animated, and those above them. It does not keep them alive.
NodeGraph animatedPartOf(const DrawGraph& graph);

/// Empty for a node that is not animated.
NodePose poseOf(const DrawNode& entry, const FrameSettings& settings);

/// As the pose says, or else a switch with the frame's values.
bool showsChild(const DrawNode& parent, const NodePose& pose, std::size_t slot, const FrameSettings& settings);

/// The poses of one frame. Each is worked out when its node is first met, and lasts until the frame is painted.
class FramePoses {
public:
    FramePoses(const FrameSettings& settings, std::vector<Ref<const Object>>& retired)
        : settings_(settings), retired_(retired) {}

    const NodePose& of(const DrawNode& entry) { return entry.animator != nullptr ? posed(entry).pose : still_; }
    /// For NodeRole::Geometry.
    const Geometry& geometryOf(const DrawNode& entry);
    const BoundingBoxd& boxOf(const DrawNode& entry) {
        return entry.animator != nullptr ? posed(entry).box : entry.extent.box;
    }
    /// May be null.
    const StateSet* stateSetOf(const DrawNode& entry) {
        const NodePose& pose = of(entry);
        return pose.stateSet ? pose.stateSet.get() : entry.stateSet;
    }

private:
    struct Posed {
        NodePose pose;
        BoundingBoxd box;
    };

    const Posed& posed(const DrawNode& entry);

    const FrameSettings& settings_;
    std::vector<Ref<const Object>>& retired_;
    const NodePose still_;
    std::unordered_map<const DrawNode*, Posed> poses_;
};

}  // namespace osgserial::gl
