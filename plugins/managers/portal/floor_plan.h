#pragma once

#include <osgserial/spatial/managed_scene.h>

#include <deque>
#include <map>
#include <unordered_map>

#include "placed_figure.h"

namespace osgserial::portal {

struct Doorway;
struct Enclosure;

/// All the zones of one name.
struct Room {
    std::string name;
    std::vector<const Enclosure*> enclosures;
    std::vector<const Doorway*> exits;
    std::vector<const Doorway*> entrances;

    /// Around its enclosures and doorways.
    BoundingBoxd bounds() const;
};

using IndexMaker = std::function<std::unique_ptr<SpatialIndex>()>;
using Rooms = std::vector<const Room*>;

/// One instance of a zone, portal or anti-portal. Its Instance part is what the plan's own indexes hold.
struct Marker : Instance {
    const Instance* source = nullptr;
    PlacedFigure figure;
};

struct Enclosure : Marker {
    const Room* room = nullptr;
};

/// A portal. Its bounds also span the gap between the two enclosures, where a thick wall leaves one.
struct Doorway : Marker {
    const Portal* portal = nullptr;
    const Portal* twin = nullptr;
    const Room* from = nullptr;
    const Room* to = nullptr;
    Vec3d ahead;  ///< The normal of a quad on its target's side. Zero if the enclosures do not tell.
    Matrix placement;

    bool isOpen() const { return portal->isOpen && (twin == nullptr || twin->isOpen); }
};

/// Where the zones of a scene are, and how they join.
class FloorPlan {
public:
    /// What moving some markers has changed.
    struct Shift {
        std::vector<BoundingBoxd> regions;
        /// Takes a point along with each doorway that moved.
        std::unordered_map<const Doorway*, Matrix> motions;
    };

    explicit FloorPlan(IndexMaker makeIndex);

    static bool isMarker(const Node& node);
    /// Starts again from these instances of markers. Rooms keep their addresses.
    void redraw(const Instances& markers);
    Shift update(std::span<const SceneObserver::Move> moves);

    const Room& outside() const { return outside_; }
    /// Null if no zone has the name.
    const Room* find(const std::string& name) const;
    const std::deque<Enclosure>& enclosures() const { return enclosures_; }
    const std::deque<Doorway>& doorways() const { return doorways_; }
    const std::deque<Marker>& antiPortals() const { return antiPortals_; }

    /// That of the smallest enclosure around the point.
    const Room& roomAt(const Vec3d& point) const;
    /// Those whose doorways the box touches, and `home`. Each comes once.
    Rooms roomsByDoorways(const BoundingBoxd& box, const Room& home) const;
    /// Those whose doorways or space the box touches. The space of a room lacks the enclosures that it surrounds.
    Rooms roomsTouching(const BoundingBoxd& box) const;
    /// Where a point that was in `start` is after going straight from `from` to `to`, while the plan shifted.
    const Room& follow(const Room& start, const Vec3d& from, const Vec3d& to, const Shift& shift) const;
    /// How many enclosures and doorways have been tested against boxes so far.
    std::size_t effort() const { return effort_; }

private:
    void nameRooms(const Instances& markers);
    void addDoorway(const Instance& source, const Portal& portal);
    void pairTwins();
    void place(Doorway& doorway) const;
    /// It tests at most `most`, which bounds the work for a file that piles zones on one spot.
    std::vector<const Enclosure*> enclosuresTouching(const BoundingBoxd& box, std::size_t most) const;
    Rooms withDoorways(Rooms rooms, const BoundingBoxd& box) const;

    IndexMaker makeIndex_;
    Room outside_;
    std::map<std::string, Room> enclosedRooms_;
    std::map<std::string, Room*> roomsByName_;
    std::deque<Enclosure> enclosures_;
    std::deque<Doorway> doorways_;
    std::deque<Marker> antiPortals_;
    std::unordered_map<const Instance*, Marker*> markers_;  ///< By their sources.
    std::unique_ptr<SpatialIndex> enclosureIndex_, doorwayIndex_;
    mutable std::size_t effort_ = 0;
};

}  // namespace osgserial::portal
