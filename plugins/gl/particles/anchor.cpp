#include "gl/particles/anchor.h"

#include <osgserial/spatial/transforms.h>

#include <algorithm>

#include "gl/collecting/posing.h"
#include "gl/collecting/selection.h"

namespace osgserial::gl {

std::vector<Anchor::WayUp> Anchor::waysUpIn(const DrawGraph& graph) {
    std::vector<WayUp> ways(graph.size());
    for (std::uint32_t parent = 0; parent < graph.size(); ++parent) {
        const std::span<const std::uint32_t> children = graph.childrenOf(graph[parent]);
        for (std::uint32_t slot = 0; slot < children.size(); ++slot) {
            if (children[slot] == DrawGraph::gap) continue;
            WayUp& way = ways[children[slot]];
            way = way.parent == DrawGraph::gap ? WayUp{parent, slot} : WayUp{way.parent, way.slot, false};
        }
    }
    return ways;
}

Anchor::Anchor(const DrawGraph& graph, const std::vector<WayUp>& ways, std::uint32_t position) {
    for (WayUp way = ways[position]; way.parent != DrawGraph::gap; way = ways[way.parent], ++depth_) {
        const DrawNode& parent = graph[way.parent];
        isOnlyInstance_ = isOnlyInstance_ && way.isOnlyOne;
        if (parent.animator != nullptr || parent.role == Role::Switch || parent.role == Role::MultiSwitch) {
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
