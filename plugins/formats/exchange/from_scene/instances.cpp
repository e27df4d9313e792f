#include "from_scene/instances.h"

#include <osgserial/core/error.h>
#include <osgserial/meaning/children.h>

#include <unordered_map>

namespace osgserial::exchange {

double countShownInstances(const NodeGraph& graph) {
    NodeClasses classes;
    std::unordered_map<const Object*, double> counts;  // Of a node and all below it.
    double count = 0;
    for (const NodeGraph::Entry& entry : graph.entries) {
        const Node& node = *entry.node;
        const NodeClass& kind = classes.of(node);
        const Children children(node, kind);
        const std::vector<bool> isShown = shownChildrenOf(node, kind, children.size());
        count = 1;
        for (std::size_t i = 0; i < children.size(); ++i) {
            const Ref<Node> child = children[i];
            if (child && isShown[i]) count += counts[identityOf(*child)];
        }
        if (node.nodeMask != 0 && !leavesWorld(node, kind.role)) counts[identityOf(node)] = count;
    }
    return count;
}

void requireFewInstances(double count, const Limits& limits) {
    if (count <= static_cast<double>(limits.maxInstances)) return;
    throw Error(ErrorCode::LimitExceeded, "the scene shows more than " + std::to_string(limits.maxInstances) +
                                              " instances of nodes, which is the limit \"instances\"");
}

}  // namespace osgserial::exchange
