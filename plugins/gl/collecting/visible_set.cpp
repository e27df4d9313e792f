#include "collecting/visible_set.h"

#include <osgserial/portal/zones.h>

#include <algorithm>

namespace osgserial::gl {
namespace {

bool holdsZones(const DrawGraph& graph) {
    for (std::uint32_t position = 0; position < graph.size(); ++position) {
        const DrawNode& entry = graph[position];
        if (entry.role == NodeRole::Group && typeid(*entry.node) == typeid(portal::Zone)) return true;
    }
    return false;
}

std::uint32_t parentIdOf(const Instance* instance) { return instance->parent->id; }

}  // namespace

std::unique_ptr<VisibleSet> VisibleSet::forScene(const SceneSource& source, const DrawGraph& graph,
                                                 Problems& problems) {
    const bool hasZones = holdsZones(graph);
    if (source.manager.empty() && !hasZones) return nullptr;
    const std::string_view type =
        findManagerFactory(*source.registry, source.manager.empty() ? "portal" : source.manager).typeName();
    const Ref<Node> root = as<Node>(source.root);
    try {
        return root ? std::make_unique<VisibleSet>(source, root, type, hasZones) : nullptr;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::LimitExceeded) throw;
        problems.report(error.diagnostic().message + ", so it is drawn without one");
        return nullptr;
    }
}

VisibleSet::VisibleSet(const SceneSource& source, const Ref<Node>& root, std::string_view managerType, bool hasZones)
    : scene_(*source.registry, root, source.limits.maxInstances),
      manager_(scene_.createManager(managerType)),
      hasZones_(hasZones) {}

void VisibleSet::lookFrom(const View& view, const FrameSettings& settings) {
    visibility_ = manager_.findVisible({.view = view,
                                        .aspect = 1.0 * settings.width / settings.height,
                                        .heightInPixels = 1.0 * settings.height,
                                        .includesHidden = true,
                                        .isOrdered = false});
    branches_.clear();
    std::vector<bool> isBranch;
    for (const Instance* each : std::exchange(visibility_.objects, {})) {
        for (; each->parent != nullptr; each = each->parent) {
            if (each->id >= isBranch.size()) isBranch.resize(2 * std::size_t{each->id} + 1);
            if (isBranch[each->id]) break;
            isBranch[each->id] = true;
            branches_.push_back(each);
        }
    }
    std::ranges::sort(branches_, {}, [](const Instance* each) { return std::pair(parentIdOf(each), each->slot); });
}

void VisibleSet::addCountsTo(FrameStatistics& statistics) const {
    statistics.manager = manager_.typeName();
    statistics.culled = visibility_.culled;
    for (const auto& [name, value] : visibility_.counts) statistics.managerCounts.emplace_back(name, value);
}

std::span<const Instance* const> VisibleSet::branchesOf(const Instance& parent) const {
    return {std::ranges::lower_bound(branches_, parent.id, {}, parentIdOf),
            std::ranges::upper_bound(branches_, parent.id, {}, parentIdOf)};
}

bool hasSameChildren(const Instance& instance, const DrawNode& entry, const DrawGraph& graph) {
    if (entry.role == NodeRole::Proxy || instance.children.empty() ||
        instance.children.back()->slot >= entry.childCount)
        return false;
    for (const Instance* child : instance.children) {
        const std::uint32_t position = graph.childrenOf(entry)[child->slot];
        if (position != DrawGraph::gap) return graph[position].node == child->node.get();
    }
    return false;
}

}  // namespace osgserial::gl
