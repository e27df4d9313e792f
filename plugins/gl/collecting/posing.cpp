#include "collecting/posing.h"

#include <osgserial/meaning/children.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/updaters.h>

namespace osgserial::gl {
namespace {

bool mayBeAnimated(const DrawNode& entry) {
    const Node& node = *entry.node;
    return node.updateCallback || entry.role == NodeRole::Sequence ||
           (entry.role == NodeRole::Geometry && typeid(node) != typeid(Geometry)) ||
           (entry.role == NodeRole::Transform && typeid(node) != typeid(MatrixTransform) &&
            typeid(node) != typeid(PositionAttitudeTransform)) ||
           (node.stateSet && !animation::updaterNamesOf(*node.stateSet).empty());
}

}  // namespace

NodeGraph animatedPartOf(const DrawGraph& graph) {
    NodeGraph part(nullptr);
    std::vector<std::uint32_t> positions(graph.size(), DrawGraph::gap);
    for (std::uint32_t i = 0; i < graph.size(); ++i) {
        std::vector<std::size_t> children;
        for (const std::uint32_t child : graph.childrenOf(graph[i])) {
            if (child != DrawGraph::gap && positions[child] != DrawGraph::gap) children.push_back(positions[child]);
        }
        if (children.empty() && !mayBeAnimated(graph[i])) continue;
        positions[i] = static_cast<std::uint32_t>(part.entries.size());
        part.entries.push_back({Ref<Node>(Ref<Node>(), const_cast<Node*>(graph[i].node)), std::move(children)});
    }
    return part;
}

NodePose poseOf(const DrawNode& entry, const FrameSettings& settings) {
    return entry.animator != nullptr ? entry.animator->poseOf(*entry.node, settings.time, settings.clips) : NodePose();
}

bool showsChild(const DrawNode& parent, const NodePose& pose, std::size_t slot, const FrameSettings& settings) {
    if (pose.shownChildren) return slot < pose.shownChildren->size() && (*pose.shownChildren)[slot];
    const auto given = settings.switchValues.find(parent.node);
    return isSwitchedOn(*parent.node, parent.role, slot,
                        given != settings.switchValues.end() ? &given->second : nullptr);
}

const Geometry& FramePoses::geometryOf(const DrawNode& entry) {
    const NodePose& pose = of(entry);
    return pose.geometry ? *pose.geometry : static_cast<const Geometry&>(*entry.node);
}

const FramePoses::Posed& FramePoses::posed(const DrawNode& entry) {
    const auto [known, isNew] = poses_.try_emplace(&entry);
    auto& [pose, box] = known->second;
    if (!isNew) return known->second;
    pose = poseOf(entry, settings_);
    box = pose.geometry ? extentOf(*pose.geometry).box : entry.extent.box;
    if (pose.geometry) retired_.push_back(pose.geometry);
    if (pose.stateSet) retired_.push_back(pose.stateSet);
    return known->second;
}

}  // namespace osgserial::gl
