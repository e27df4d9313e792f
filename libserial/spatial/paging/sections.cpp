#include "paging/sections.h"

#include <osgserial/meaning/children.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/pager.h>

#include <algorithm>

namespace osgserial {

paging::NodeSet paging::waysToSections(const NodeGraph& graph) {
    NodeSet ways;
    std::vector<bool> isWay;
    for (const NodeGraph::Entry& entry : graph.entries) {
        const Node& node = *entry.node;
        isWay.push_back(std::ranges::any_of(entry.children, [&](std::size_t child) { return bool(isWay[child]); }) ||
                        loadsFiles(node) || dynamic_cast<const PagedGrid*>(&node) != nullptr);
        if (isWay.back()) ways.insert(&node);
    }
    return ways;
}

bool hasPages(const Ref<Node>& root) { return !paging::waysToSections(NodeGraph(root)).empty(); }

}  // namespace osgserial
