#pragma once

#include "collecting/cull_state.h"
#include "collecting/frame_budget.h"
#include "collecting/posing.h"
#include "renderer.h"

namespace osgserial::gl {

class VisibleSet;
class ImpostorPictures;

/// What collecting keeps from one frame to the next.
struct CollectorMemory {
    explicit CollectorMemory(Problems& sink) : problems(sink), states(sink) {}

    Problems& problems;
    StateTree states;
    std::vector<Ref<const Object>> retired;       ///< See Collector::retire().
    std::shared_ptr<ImpostorPictures> impostors;  ///< Of all graphs, so that they share one budget.
};

/// Walks a graph, and lists what one view shows. It makes no OpenGL call.
class Collector {
public:
    Collector(const View& view, const FrameSettings& settings, const Limits& limits, CollectorMemory& memory,
              const ItemListener& listener);

    /// With a `visibleSet`, the main view shows only what that finds. Throws as a FrameBudget does.
    DrawList run(const DrawGraph& graph, VisibleSet* visibleSet) &&;

    // The rest is for handlers.

    const View& view() const { return view_; }
    const FrameSettings& settings() const { return settings_; }
    DrawList& list() { return list_; }
    CollectorMemory& memory() { return memory_; }
    /// Nothing will be painted, and a listener wants to hear of what the view itself shows.
    bool isSurvey() const { return static_cast<bool>(listener_); }

    /// Collects all that the node would show if it had no handler.
    void collectInside(const DrawNode& entry, const CullState& inner);
    void collectChild(const DrawNode& entry, std::size_t slot, const CullState& inner);
    /// Collects a graph of the handler's own, as if its root were a child.
    void collectGraph(const DrawGraph& graph, CullState inner);

    /// `box` is around the geometry, in its own coordinates.
    void addItem(const Geometry& geometry, const BoundingBoxd& box, const CullState& inner);
    void enterState(const StateSet& set, CullState& inner);
    /// The distance or the size on screen of a LOD, as its range mode calls for.
    double measureOf(const DrawNode& levels, const CullState& inner) const;

    /// Counts what a handler has made for one instance, as so many items, towards the limit on a frame.
    void countTowardsLimit(std::size_t parts) { budget_.addParts(parts); }

    /// `action` runs once, when all items are in the list and before they are sorted.
    void whenCollected(std::function<void(DrawList&)> action) { lastActions_.push_back(std::move(action)); }

    /// Geometries, StateSets, textures and programs are remembered by their address, so one that has been drawn must be
    /// retired before it changes or goes. It is kept alive until this frame has been painted, and then forgotten. That
    /// covers a geometry's arrays, but not the textures or programs of a StateSet.
    void retire(Ref<const Object> object) { memory_.retired.push_back(std::move(object)); }

private:
    struct Visit {
        std::uint32_t node = 0;
        std::uint32_t cullState = 0;
        const Instance* instance = nullptr;
    };

    void collectAllThatWaitsAfter(const auto& start);
    void addItem(const Geometry& geometry, std::uint64_t primitives, const BoundingBoxd& box, const CullState& inner);
    bool isCulled(const DrawNode& entry, const CullState& outer);
    void visit(const DrawNode& entry, const Instance* instance, const CullState& outer);
    void goInside(const DrawNode& entry, CullState& inner);
    void descend(const DrawNode& entry, const CullState& inner, const auto& isShown);
    void await(std::uint32_t child, const Instance* instance = nullptr);
    void descendIntoBillboard(const DrawNode& entry, const CullState& inner);
    void descendIntoLevels(const DrawNode& entry, const CullState& inner);
    Matrix matrixOf(const DrawNode& entry) const;
    void enterTransform(const DrawNode& entry, CullState& inner) const;
    void placeAttributes(const DrawNode& entry, const CullState& inner);

    const View& view_;
    const FrameSettings& settings_;
    CollectorMemory& memory_;
    const ItemListener& listener_;
    const VisibleSet* visibleSet_ = nullptr;
    std::vector<const Node*> path_;
    mutable FramePoses poses_{settings_, memory_.retired};
    DrawList list_;
    std::vector<Visit> waiting_;
    std::vector<CullState> cullStates_;
    std::vector<std::function<void(DrawList&)>> lastActions_;
    FrameBudget budget_;
    int nesting_ = 0;
};

}  // namespace osgserial::gl
