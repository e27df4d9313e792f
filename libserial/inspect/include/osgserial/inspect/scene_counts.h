#pragma once

#include <osgserial/spatial/node_graph.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// Each stops at the largest value of its type.
struct Counts {
    std::uint64_t nodes = 0;  ///< Drawables are among them.
    std::uint64_t drawables = 0;
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
};

struct SceneCounts {
    Counts stored;     ///< What is shared counts once.
    Counts instanced;  ///< It counts once for every path to it, and for every instance that a primitive set asks for.
    Counts shown;      ///< The same for what forEachShown() visits of it: the finest level, and nothing that is hidden.
};

SceneCounts countScene(const NodeGraph& graph);

/// What one node holds, without its children.
Counts countNode(const Node& node);

}  // namespace osgserial
#pragma GCC visibility pop
