#pragma once

#include <unordered_set>

#include "floor_plan.h"

namespace osgserial::portal {

/// Keeps a floor plan of a scene, and knows in which rooms each instance is.
class Residents final : public SceneObserver {
public:
    /// `objects` is the scene's index, which hears of each change first.
    Residents(const SpatialIndex& objects, IndexMaker makeIndex) : plan_(std::move(makeIndex)), objects_(objects) {}

    void added(std::span<const Instance* const> instances) override;
    void moved(std::span<const Move> moves) override;
    void removing(std::span<const Instance* const> instances) override;

    /// Without a zone, the instance goes back to the anchor of those above it.
    void setAnchor(const Instance& instance, const std::optional<std::string>& zone);

    const FloorPlan& plan() const { return plan_; }
    const Room& homeOf(const Instance& instance);
    /// Its home, and those that it visits, in the order of their addresses.
    const Rooms& roomsOf(const Instance& instance);
    /// Objects that are anchored may lie anywhere.
    const std::unordered_set<const Instance*>& anchoredIn(const Room& room) { return anchored_[room.name]; }
    /// The bits of a mask that show the instance for certain: none below a switch or a LOD.
    std::uint32_t certainMaskOf(const Instance& instance) const { return residents_[instance.id].certainMask; }

private:
    struct Resident {
        const std::string* anchor = nullptr;  ///< A key of `anchored_`.
        const Room* home = nullptr;           ///< As last found; a change of the plan may have outdated it.
        Rooms rooms;                          ///< Empty until they are asked for.
        std::uint32_t certainMask = 0;
    };

    void redraw();
    void inheritAnchor(const Instance& instance);
    void dropAnchor(const Instance& instance);
    const Room* anchorOf(const Instance& instance) const;
    void follow(const Instance& instance, const Vec3d& from, const FloorPlan::Shift& shift);

    FloorPlan plan_;
    const SpatialIndex& objects_;
    std::vector<Resident> residents_;  ///< By id.
    Instances markers_;
    std::unordered_map<const Instance*, std::string> givenAnchors_;
    std::map<std::string, std::unordered_set<const Instance*>> anchored_;  ///< By the name of a zone.
};

}  // namespace osgserial::portal
