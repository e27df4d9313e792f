#pragma once

#include <osgserial/spatial/managed_scene.h>

#include "collecting/draw_graph.h"

namespace osgserial::gl {

/// What a scene manager finds visible, as the branches of the scene that lead to it.
class VisibleSet {
public:
    /// Null if SceneSource::manager is empty and the scene has no zones, or if it has too many instances to manage.
    static std::unique_ptr<VisibleSet> forScene(const SceneSource& source, const DrawGraph& graph, Problems& problems);

    VisibleSet(const SceneSource& source, const Ref<Node>& root, std::string_view managerType, bool hasZones);

    SceneManager& manager() const { return manager_; }
    const Instance& root() const { return scene_.root(); }
    bool hasZones() const { return hasZones_; }

    void lookFrom(const View& view, const FrameSettings& settings);
    void addCountsTo(FrameStatistics& statistics) const;

    /// The children that are visible or lead to something that is, by slot.
    std::span<const Instance* const> branchesOf(const Instance& parent) const;

private:
    ManagedScene scene_;
    SceneManager& manager_;
    bool hasZones_;
    Visibility visibility_;
    Instances branches_;  ///< By parent and slot.
};

/// False where the renderer has put nodes of its own in place of the children that a manager knows.
bool hasSameChildren(const Instance& instance, const DrawNode& entry, const DrawGraph& graph);

}  // namespace osgserial::gl
