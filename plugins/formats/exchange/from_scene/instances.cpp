#include "from_scene/instances.h"

#include <osgserial/core/address_hash.h>
#include <osgserial/core/error.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/spatial/path_motion.h>
#include <tsl/robin_map.h>

#include <unordered_set>

namespace osgserial::exchange {
namespace {

/// Adds to `met` the path or the skinned mesh that the node has. One that is used once costs nothing more.
double weightOfCopies(const NodeGraph::Entry& entry, std::unordered_set<const Object*>& met) {
    const auto isCopied = [&](const Object& object) { return !met.insert(&object).second || entry.instances > 1; };
    if (const AnimationPathCallback* path = pathCallbackOf(*entry.node);
        path != nullptr && isCopied(*path->animationPath))
        return static_cast<double>(path->animationPath->controlPoints.size()) / keysPerInstance;
    const auto rig = as<animation::RigGeometry>(entry.node);
    if (!rig) return 0;
    const Geometry& mesh = rig->sourceGeometry ? *rig->sourceGeometry : *rig;
    return isCopied(mesh) ? static_cast<double>(VertexPositions(mesh).size()) / skinnedVerticesPerInstance : 0;
}

}  // namespace

double countShownInstances(const NodeGraph& graph) {
    NodeClasses classes;
    tsl::robin_map<const Object*, double, AddressHash> counts;  // Of a node and all below it.
    std::unordered_set<const Object*> met;
    double count = 0;
    for (const NodeGraph::Entry& entry : graph.entries) {
        const Node& node = *entry.node;
        const NodeClass& kind = classes.of(node);
        const Children children(node, kind);
        const std::vector<bool> isShown = shownChildrenOf(node, kind, children.size());
        count = 1 + weightOfCopies(entry, met);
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
