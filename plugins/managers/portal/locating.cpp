// What a FloorPlan says about places and paths.

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "floor_plan.h"

namespace osgserial::portal {
namespace {

const Enclosure* smallestOf(const std::vector<const Enclosure*>& enclosures, const auto& counts) {
    const Enclosure* smallest = nullptr;
    const auto rankOf = [](const Enclosure* each) { return std::pair(each->figure.volume(), each->id); };
    for (const Enclosure* each : enclosures) {
        if (counts(*each) && (smallest == nullptr || rankOf(each) < rankOf(smallest))) smallest = each;
    }
    return smallest;
}

/// The place between 0 and 1 at which the line goes through to the doorway's target.
std::optional<double> crossingOf(const Doorway& doorway, const Vec3d& from, const Vec3d& to) {
    if (!doorway.isOpen() || !doorway.figure.exists() || dot(to - from, doorway.ahead) < 0) return std::nullopt;
    const std::optional<PlacedFigure::Passage> passage = doorway.figure.passageOf(from, to);
    if (!passage) return std::nullopt;
    if (doorway.figure.isQuad()) return passage->enters;
    if (doorway.portal->leadsOut) return passage->leaves < 1 ? std::optional(passage->leaves) : std::nullopt;
    return passage->enters > 0 ? std::optional(passage->enters) : std::nullopt;
}

}  // namespace

std::vector<const Enclosure*> FloorPlan::enclosuresTouching(const BoundingBoxd& box, std::size_t most) const {
    std::vector<const Enclosure*> found;
    if (enclosures_.empty()) return found;
    enclosureIndex_->search(box, [&](const Instance& entry) {
        if (enclosures_[entry.id].figure.touches(box)) found.push_back(&enclosures_[entry.id]);
        ++effort_;
        return --most > 0;
    });
    return found;
}

const Room& FloorPlan::roomAt(const Vec3d& point) const {
    constexpr std::size_t mostOverlaps = 32;
    const Enclosure* smallest =
        smallestOf(enclosuresTouching({point, point}, mostOverlaps), [](const Enclosure& /*each*/) { return true; });
    return smallest != nullptr ? *smallest->room : outside_;
}

Rooms FloorPlan::withDoorways(Rooms rooms, const BoundingBoxd& box) const {
    doorwayIndex_->search(box, [&](const Instance& entry) {
        const Doorway& doorway = doorways_[entry.id];
        ++effort_;
        if (doorway.figure.isQuad() || (doorway.figure.touches(box) && !doorway.figure.holds(box)))
            rooms.insert(rooms.end(), {doorway.from, doorway.to});
        return true;
    });
    std::ranges::sort(rooms);
    rooms.erase(std::unique(rooms.begin(), rooms.end()), rooms.end());
    return rooms;
}

Rooms FloorPlan::roomsByDoorways(const BoundingBoxd& box, const Room& home) const { return withDoorways({&home}, box); }

Rooms FloorPlan::roomsTouching(const BoundingBoxd& box) const {
    const std::vector<const Enclosure*> touched = enclosuresTouching(box, SIZE_MAX);
    const Enclosure* holder = smallestOf(touched, [&](const Enclosure& each) { return each.figure.holds(box); });
    Rooms rooms{holder != nullptr ? holder->room : &outside_};
    for (const Enclosure* each : touched) {
        if (each->room == rooms.back()) continue;
        if (holder == nullptr || !each->figure.surrounds(holder->figure)) rooms.push_back(each->room);
    }
    return withDoorways(std::move(rooms), box);
}

const Room& FloorPlan::follow(const Room& start, const Vec3d& from, const Vec3d& to, const Shift& shift) const {
    const Room* room = &start;
    const Portal* wayBack = nullptr;
    for (double reached = -1;;) {
        const Doorway* next = nullptr;
        double nextPlace = HUGE_VAL;
        for (const Doorway* exit : room->exits) {
            const auto motion = shift.motions.find(exit);
            const Vec3d relativeStart = motion == shift.motions.end() ? from : transformPoint(from, motion->second);
            const std::optional<double> place = crossingOf(*exit, relativeStart, to);
            if (!place || *place <= reached || *place >= nextPlace || exit->portal == wayBack) continue;
            next = exit;
            nextPlace = *place;
        }
        if (next == nullptr) return *room;
        room = next->to;
        reached = nextPlace;
        wayBack = next->figure.isQuad() ? next->twin : nullptr;  // A straight line can leave a solid again.
    }
}

}  // namespace osgserial::portal
