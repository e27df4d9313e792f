#pragma once

#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/scene/node.h>
#include <osgserial/spatial/animator.h>

#include <span>

#include "collecting/handler.h"
#include "scene_files.h"

namespace osgserial::gl {

struct DrawNode {
    const Node* node = nullptr;
    const StateSet* stateSet = nullptr;
    const Animator* animator = nullptr;  ///< Null if the node is not animated.
    NodeHandler* handler = nullptr;
    std::uint64_t primitives = 0;  ///< Of a geometry: see primitivesToDraw().
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
    Extent extent;  ///< In its parent's coordinates. Culling reads only its sphere and the two members after that.
    NodeRole role = NodeRole::Group;
    bool isCullable = true;
};

/// A scene made ready for many frames: flat, measured and free of cycles, with other files loaded, and with geometry
/// in the place of shapes, terrain and custom nodes.
class DrawGraph {
public:
    /// Keeps the place of a child that is null, masked out or closes a cycle.
    static constexpr std::uint32_t gap = UINT32_MAX;

    DrawGraph(const SceneSource& source, SceneFiles& files, Problems& problems);

    std::uint32_t root() const { return static_cast<std::uint32_t>(nodes_.size() - 1); }
    const DrawNode& operator[](std::uint32_t position) const { return nodes_[position]; }
    std::size_t size() const { return nodes_.size(); }
    std::span<const std::uint32_t> childrenOf(const DrawNode& node) const {
        return {links_.data() + node.firstChild, node.childCount};
    }
    bool isAnimated() const { return isAnimated_; }
    const Animator& animator() const { return *animator_; }

private:
    class Builder;

    std::vector<DrawNode> nodes_;  ///< Children come before their parents.
    std::vector<std::uint32_t> links_;
    std::vector<Ref<const Object>> made_;  ///< What the scene itself does not keep alive.
    std::unique_ptr<Animator> animator_;
    std::vector<std::unique_ptr<Feature>> features_;
    std::vector<std::unique_ptr<NodeHandler>> handlers_;
    bool isAnimated_ = false;
};

}  // namespace osgserial::gl
