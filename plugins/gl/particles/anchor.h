#pragma once

#include "collecting/draw_graph.h"

namespace osgserial::gl {

/// Where one instance of a node is at any time, and whether the switches and sequences above it show it.
class Anchor {
public:
    /// One way up from each node of a graph: if it can, past no camera, which may show the node mirrored.
    struct WayUp {
        std::uint32_t parent = DrawGraph::gap;
        std::uint32_t slot = 0;
        bool passesCamera = false;
        bool isOnlyOne = true;
    };

    static std::vector<WayUp> waysUpIn(const DrawGraph& graph);

    Anchor(const DrawGraph& graph, const std::vector<WayUp>& ways, std::uint32_t position);

    Matrix toWorld(const FrameSettings& settings) const;
    /// Always true if the node has other instances.
    bool isShown(const FrameSettings& settings) const;

    std::size_t depth() const { return depth_; }
    /// The nodes above it that can change.
    std::size_t complexity() const { return links_.size(); }

private:
    struct Link {
        const DrawNode* node = nullptr;
        std::uint32_t slot = 0;
        Matrix above = {};  ///< Up to the next link.
    };

    Matrix belowLinks_;
    std::vector<Link> links_;
    std::size_t depth_ = 0;
    bool isOnlyInstance_ = true;
};

}  // namespace osgserial::gl
