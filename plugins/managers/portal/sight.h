#pragma once

#include <unordered_set>

#include "floor_plan.h"
#include "viewpoint.h"

namespace osgserial::portal {

/// The rooms that can be seen from a viewpoint, and through which windows. It errs only by seeing too much.
class Sight {
public:
    struct Glimpse {
        const Room* room = nullptr;
        std::vector<Window> windows;
        std::size_t widenings = 0;
    };

    /// Looks through `whole` from each of the rooms, past the anti-portals.
    Sight(const Viewpoint& viewpoint, const Window& whole, const Rooms& start,
          std::vector<const PlacedFigure*> antiPortals = {});

    /// False if it gave up on a plan of absurd size.
    bool isComplete() const { return waiting_.empty(); }
    const std::vector<Glimpse>& glimpses() const { return glimpses_; }
    bool sees(const Room* room) const { return positions_.contains(room); }
    std::size_t doorwaysPassed() const { return passed_.size(); }
    /// Whether one anti-portal hides all that lies between the points.
    bool isHidden(std::span<const Vec3d> points) const;

private:
    void lookThrough(const Doorway& doorway, const Window& window);
    void add(const Room& room, Window window);

    Viewpoint viewpoint_;
    std::vector<const PlacedFigure*> antiPortals_;
    std::vector<Glimpse> glimpses_;
    std::unordered_map<const Room*, std::size_t> positions_;
    std::unordered_set<const Doorway*> passed_;
    std::deque<std::pair<const Room*, Window>> waiting_;
};

}  // namespace osgserial::portal
