#pragma once

#include <osgserial/scene/node.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The nodes of a scene, each once, in an order that lets a result be computed per node from those of its children.
/// Such a loop needs no care for depth, cycles or the number of instances.
struct NodeGraph {
    struct Entry {
        Ref<Node> node;
        std::vector<std::size_t> children;  ///< Positions in `entries`, without the links that close a cycle.
        std::uint64_t instances = 0;        ///< The paths to it from the root; at most the type's largest value.
    };

    /// A link from a node to itself, or to one above it.
    struct Cycle {
        Ref<Node> parent;
        Ref<Node> child;
    };

    /// A root of an unknown class counts as a node. Any other root that is no node gives an empty graph.
    explicit NodeGraph(const Ref<Object>& root);

    std::vector<Entry> entries;  ///< Children come before their parents, so the root is last.
    std::vector<Cycle> cycles;
};

}  // namespace osgserial
#pragma GCC visibility pop
