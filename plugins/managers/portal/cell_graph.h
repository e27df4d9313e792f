#pragma once

#include <osgserial/spatial/managed_scene.h>

#include <deque>
#include <map>
#include <unordered_map>

#include "placed_figure.h"

namespace osgserial::portal {

struct Opening;
struct Enclosure;

/// All the zones of one name.
struct Cell {
    std::string name;
    std::vector<const Enclosure*> enclosures;
    std::vector<const Opening*> exits;
    std::vector<const Opening*> entrances;

    /// Around its enclosures and openings.
    BoundingBoxd bounds() const;
};

using IndexMaker = std::function<std::unique_ptr<SpatialIndex>()>;
using Cells = std::vector<const Cell*>;

/// One instance of a zone, portal or anti-portal. Its Instance part is what the graph's own indexes hold.
struct Marker : Instance {
    const Instance* source = nullptr;
    PlacedFigure figure;
};

struct Enclosure : Marker {
    const Cell* cell = nullptr;
};

/// A portal. Its bounds also span the gap between the two enclosures, where a thick wall leaves one.
struct Opening : Marker {
    const Portal* portal = nullptr;
    const Portal* twin = nullptr;
    const Cell* from = nullptr;
    const Cell* to = nullptr;
    Vec3d ahead;  ///< The normal of a quad on its target's side. Zero if the enclosures do not tell.
    Matrix placement;

    bool isOpen() const { return portal->isOpen && (twin == nullptr || twin->isOpen); }
};

/// Where the zones of a scene are, and how they join.
class CellGraph {
public:
    /// What moving some markers has changed.
    struct Shift {
        std::vector<BoundingBoxd> regions;
        /// Takes a point along with each opening that moved.
        std::unordered_map<const Opening*, Matrix> motions;
    };

    explicit CellGraph(IndexMaker makeIndex);

    static bool isMarker(const Node& node);
    /// Starts again from these instances of markers. Cells keep their addresses.
    void rebuild(const Instances& markers);
    Shift update(std::span<const SceneObserver::Move> moves);

    const Cell& outside() const { return outside_; }
    /// Null if no zone has the name.
    const Cell* find(const std::string& name) const;
    const std::deque<Enclosure>& enclosures() const { return enclosures_; }
    const std::deque<Opening>& openings() const { return openings_; }
    const std::deque<Marker>& antiPortals() const { return antiPortals_; }

    /// That of the smallest enclosure around the point.
    const Cell& cellAt(const Vec3d& point) const;
    /// Those whose openings the box touches, and `home`. Each comes once.
    Cells cellsByOpenings(const BoundingBoxd& box, const Cell& home) const;
    /// Those whose openings or space the box touches. The space of a cell lacks the enclosures that it surrounds.
    Cells cellsTouching(const BoundingBoxd& box) const;
    /// Where a point that was in `start` is after going straight from `from` to `to`, while the graph shifted.
    const Cell& follow(const Cell& start, const Vec3d& from, const Vec3d& to, const Shift& shift) const;
    /// How many enclosures and openings have been tested against boxes so far.
    std::size_t effort() const { return effort_; }

private:
    void nameCells(const Instances& markers);
    void addOpening(const Instance& source, const Portal& portal);
    void pairTwins();
    void place(Opening& opening) const;
    /// It tests at most `most`, which bounds the work for a file that piles zones on one spot.
    std::vector<const Enclosure*> enclosuresTouching(const BoundingBoxd& box, std::size_t most) const;
    Cells withOpenings(Cells cells, const BoundingBoxd& box) const;

    IndexMaker makeIndex_;
    Cell outside_;
    std::map<std::string, Cell> enclosedCells_;
    std::map<std::string, Cell*> cellsByName_;
    std::deque<Enclosure> enclosures_;
    std::deque<Opening> openings_;
    std::deque<Marker> antiPortals_;
    std::unordered_map<const Instance*, Marker*> markers_;  ///< By their sources.
    std::unique_ptr<SpatialIndex> enclosureIndex_, openingIndex_;
    mutable std::size_t effort_ = 0;
};

}  // namespace osgserial::portal
