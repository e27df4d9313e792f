#include "particles/anchor.h"

#include <osgserial/spatial/transforms.h>

#include <algorithm>

#include "collecting/posing.h"

namespace osgserial::gl {

std::vector<Anchor::WayUp> Anchor::waysUpIn(const DrawGraph& graph) {
    std::vector<WayUp> ways(graph.size());
    for (auto parent = static_cast<std::uint32_t>(graph.size()); parent-- > 0;) {
        const bool passesCamera = ways[parent].passesCamera || graph[parent].role == NodeRole::Camera;
        const std::span<const std::uint32_t> children = graph.childrenOf(graph[parent]);
        for (auto slot = static_cast<std::uint32_t>(children.size()); slot-- > 0;) {
            if (children[slot] == DrawGraph::gap) continue;
            WayUp& way = ways[children[slot]];
            const bool isFirst = way.parent == DrawGraph::gap;
            if (isFirst || way.passesCamera || !passesCamera) way = {parent, slot, passesCamera};
            way.isOnlyOne = isFirst;
        }
    }
    return ways;
}

Anchor::Anchor(const DrawGraph& graph, const std::vector<WayUp>& ways, std::uint32_t position) {
    for (WayUp way = ways[position]; way.parent != DrawGraph::gap; way = ways[way.parent], ++depth_) {
        const DrawNode& parent = graph[way.parent];
        isOnlyInstance_ = isOnlyInstance_ && way.isOnlyOne;
        // Its matrix is a view of the world, not a place in it.
        if (parent.role == NodeRole::Camera && isAbsolute(*parent.node)) break;
        if (parent.animator != nullptr || parent.role == NodeRole::Switch || parent.role == NodeRole::MultiSwitch) {
            links_.push_back({&parent, way.slot});
        } else {
            Matrix& fixed = links_.empty() ? belowLinks_ : links_.back().above;
            fixed = fixed * localMatrixOf(*parent.node);
        }
        if (isAbsolute(*parent.node)) break;
    }
}

Matrix Anchor::toWorld(const FrameSettings& settings) const {
    Matrix matrix = belowLinks_;
    for (const Link& link : links_)
        matrix = matrix * poseOf(*link.node, settings).matrix.value_or(localMatrixOf(*link.node->node)) * link.above;
    return matrix;
}

bool Anchor::isShown(const FrameSettings& settings) const {
    return !isOnlyInstance_ || std::ranges::all_of(links_, [&](const Link& link) {
        return showsChild(*link.node, poseOf(*link.node, settings), link.slot, settings);
    });
}

}  // namespace osgserial::gl
