#include "paging/sections.h"

#include <osgserial/scene/lod.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/pager.h>

#include <algorithm>

namespace osgserial {
namespace {

template <class Loader>
bool namesAFileAs(const Node& node) {
    const auto* loader = dynamic_cast<const Loader*>(&node);
    return loader != nullptr && !std::ranges::all_of(loader->fileNames, &std::string::empty);
}

}  // namespace

paging::NodeSet paging::waysToSections(const NodeGraph& graph) {
    NodeSet ways;
    std::vector<bool> isWay;
    for (const NodeGraph::Entry& entry : graph.entries) {
        const Node& node = *entry.node;
        isWay.push_back(std::ranges::any_of(entry.children, [&](std::size_t child) { return bool(isWay[child]); }) ||
                        namesAFileAs<PagedLOD>(node) || namesAFileAs<ProxyNode>(node) ||
                        dynamic_cast<const PagedGrid*>(&node) != nullptr);
        if (isWay.back()) ways.insert(&node);
    }
    return ways;
}

bool hasPages(const Ref<Node>& root) { return !paging::waysToSections(NodeGraph(root)).empty(); }

}  // namespace osgserial
