#include <osgserial/core/address_hash.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/visitor.h>
#include <tsl/robin_map.h>

#include <algorithm>

namespace osgserial {
namespace {

void countInstances(std::vector<NodeGraph::Entry>& entries) {
    entries.back().instances = 1;
    std::for_each(entries.rbegin(), entries.rend(), [&](const NodeGraph::Entry& parent) {
        for (const std::size_t child : parent.children) {
            std::uint64_t& instances = entries[child].instances;
            instances += std::min(parent.instances, UINT64_MAX - instances);
        }
    });
}

}  // namespace

NodeGraph::NodeGraph(const Ref<Object>& root) {
    struct Level {
        Entry entry;
        std::vector<Ref<Node>> children;
        std::size_t next = 0;
    };
    std::vector<Level> path;
    constexpr std::size_t onPath = SIZE_MAX;
    tsl::robin_map<const Object*, std::size_t, AddressHash> positions;

    const auto reach = [&](const Ref<Node>& node) {
        const auto [position, isNew] = positions.try_emplace(identityOf(*node), onPath);
        if (isNew) {
            path.push_back({{node, {}}, childrenOf(*node)});
        } else if (position->second != onPath) {
            path.back().entry.children.push_back(position->second);
        } else {
            cycles.push_back({path.back().entry.node, node});
        }
    };

    const Ref<Node> top = asNode(root);
    if (!top) return;
    for (reach(top); !path.empty();) {
        if (Level& level = path.back(); level.next < level.children.size()) {
            reach(Ref<Node>(level.children[level.next++]));
            continue;
        }
        positions[identityOf(*path.back().entry.node)] = entries.size();
        entries.push_back(std::move(path.back().entry));
        path.pop_back();
        if (!path.empty()) path.back().entry.children.push_back(entries.size() - 1);
    }
    countInstances(entries);
}

}  // namespace osgserial
