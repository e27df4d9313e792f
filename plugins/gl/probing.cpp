// The questions about a frame that picking asks.

#include <osgserial/meaning/children.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/spatial/transforms.h>

#include "collecting/collector.h"
#include "renderer.h"

namespace osgserial::gl {
namespace {

/// Such as the lid that a terrain draws over a hole, for the stencil alone.
bool writesNoColor(const State& state) {
    const auto* mask = state.attribute<ColorMask>();
    return mask != nullptr && !mask->red && !mask->green && !mask->blue;
}

/// The child that is this node, and its position.
std::pair<const DrawNode*, std::size_t> childEntryOf(const DrawGraph& graph, const DrawNode& parent, const Node& node) {
    const std::span<const std::uint32_t> children = graph.childrenOf(parent);
    for (std::size_t slot = 0; slot < children.size(); ++slot) {
        if (children[slot] != DrawGraph::gap && graph[children[slot]].node == &node)
            return {&graph[children[slot]], slot};
    }
    return {nullptr, 0};
}

BoundingBoxd boxAroundChildren(const DrawGraph& graph, const DrawNode& parent) {
    std::vector<Extent> parts;
    for (const std::uint32_t child : graph.childrenOf(parent)) {
        if (child != DrawGraph::gap) parts.push_back(graph[child].extent);
    }
    return enclosing(parts).box;
}

}  // namespace

void GlRenderer::forEachMeshInView(const View& view, const FrameSettings& settings,
                                   const std::function<void(const DrawnMesh&)>& visit) {
    const Matrix own = projectionMatrixOf(view, 1.0 * settings.width / settings.height, 1, 2);
    collect(view, settings, [&](const DrawItem& item, const BoundingBoxd& box, const auto& path) {
        const Matrix& projection = item.frustum->projection();
        const bool isInThisView = projection.rows[0] == own.rows[0] && projection.rows[1] == own.rows[1];
        if (isInThisView && !writesNoColor(*item.state)) visit({*item.geometry, box, item.modelView, path});
    });
}

std::optional<OrientedBox> GlRenderer::boxOf(std::span<const Ref<Node>> path, const FrameSettings& settings) const {
    const DrawGraph& graph = this->graph();
    const DrawNode* parent = &graph[graph.root()];
    const std::uint32_t sceneRoot = graph.childrenOf(*parent).front();
    if (sceneRoot == DrawGraph::gap) return std::nullopt;
    std::vector<const Node*> nodes{graph[sceneRoot].node};
    for (const Ref<Node>& node : path) nodes.push_back(node.get());

    OrientedBox placed;
    for (const Node* node : nodes) {
        const auto [entry, slot] = childEntryOf(graph, *parent, *node);
        if (entry == nullptr || leavesWorld(*node, entry->role)) return std::nullopt;
        placed.box = entry->extent.box;
        if (parent->role == NodeRole::Billboard) {
            placed.toWorld = Matrix::translation(positionOfChild(*parent->node, slot)) * placed.toWorld;
            placed.box = swept(entry->extent).box;
        } else if (isTransform(entry->role)) {
            placed.toWorld =
                graph.animator().poseOf(*node, settings.time, settings.clips).matrix.value_or(localMatrixOf(*node)) *
                placed.toWorld;
            if (node == nodes.back()) placed.box = boxAroundChildren(graph, *entry);
        }
        parent = entry;
    }
    return isEmpty(placed.box) ? std::nullopt : std::optional(placed);
}

}  // namespace osgserial::gl
