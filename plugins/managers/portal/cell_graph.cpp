// Making the graph, and keeping it up to date.

#include "cell_graph.h"

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <set>

namespace osgserial::portal {
namespace {

template <class Class>
const Class* nodeAs(const Instance& instance) {
    return dynamic_cast<const Class*>(instance.node.get());
}

template <class Kind>
Kind& appendMarker(std::deque<Kind>& markers, const Instance& source) {
    Kind& marker = markers.emplace_back();
    marker.id = static_cast<std::uint32_t>(markers.size() - 1);
    marker.kind = ObjectKind::Geometry;
    marker.toWorld = source.toWorld;
    marker.source = &source;
    return marker;
}

/// What is animated or follows the eye is not where the manager has it, so it neither encloses nor hides.
void placeSteady(Marker& marker) {
    const Instance& source = *marker.source;
    const auto* zone = nodeAs<Zone>(source);
    marker.figure = {zone != nullptr ? zone->enclosure.value_or(Figure()) : nodeAs<AntiPortal>(source)->figure,
                     *source.toWorld};
    if (!source.isCullable || (zone != nullptr && marker.figure.isQuad())) marker.figure = {};
    marker.bounds = marker.figure.bounds();
}

template <class Kind>
void fillIndex(SpatialIndex& index, const std::deque<Kind>& markers) {
    Instances entries;
    entries.reserve(markers.size());
    for (const Marker& marker : markers) entries.push_back(&marker);
    index.added(entries);
}

/// 1 if most of the solid lies on the side of the quad's normal, -1 if on the other, and else 0.
double sideOf(const PlacedFigure& solid, const PlacedFigure& quad) {
    double front = 0, back = 0;
    for (const Vec3d& corner : solid.corners()) {
        const double height = dot(corner - quad.corners()[0], quad.normal());
        front = std::max(front, height);
        back = std::max(back, -height);
    }
    constexpr double clearRatio = 3;
    return front > clearRatio * back ? 1 : back > clearRatio * front ? -1 : 0;
}

}  // namespace

BoundingBoxd Cell::bounds() const {
    BoundingBoxd box;
    for (const Enclosure* enclosure : enclosures) enclose(box, enclosure->bounds);
    for (const auto* openings : {&exits, &entrances}) {
        for (const Opening* opening : *openings) enclose(box, opening->bounds);
    }
    return box;
}

CellGraph::CellGraph(IndexMaker makeIndex) : makeIndex_(std::move(makeIndex)) { rebuild({}); }

bool CellGraph::isMarker(const Node& node) {
    return dynamic_cast<const Zone*>(&node) != nullptr || dynamic_cast<const Portal*>(&node) != nullptr ||
           dynamic_cast<const AntiPortal*>(&node) != nullptr;
}

const Cell* CellGraph::find(const std::string& name) const {
    const auto found = cellsByName_.find(name);
    return found == cellsByName_.end() ? nullptr : found->second;
}

void CellGraph::rebuild(const Instances& markers) {
    enclosureIndex_ = makeIndex_();
    openingIndex_ = makeIndex_();
    markers_.clear();
    enclosures_.clear();
    openings_.clear();
    antiPortals_.clear();
    nameCells(markers);

    for (const Instance* source : markers) {
        if (const auto* zone = nodeAs<Zone>(*source); zone != nullptr && zone->enclosure) {
            Enclosure& enclosure = appendMarker(enclosures_, *source);
            Cell& cell = *cellsByName_.at(zone->name);
            enclosure.cell = &cell;
            cell.enclosures.push_back(&enclosure);
            placeSteady(*(markers_[source] = &enclosure));
        } else if (nodeAs<AntiPortal>(*source) != nullptr) {
            placeSteady(*(markers_[source] = &appendMarker(antiPortals_, *source)));
        }
    }
    fillIndex(*enclosureIndex_, enclosures_);
    for (const Instance* source : markers) {
        if (const auto* portal = nodeAs<Portal>(*source)) addOpening(*source, *portal);
    }
    fillIndex(*openingIndex_, openings_);
    pairTwins();
}

void CellGraph::nameCells(const Instances& markers) {
    outside_ = {};
    for (auto& [name, cell] : enclosedCells_) cell = {};
    cellsByName_.clear();
    for (const Instance* source : markers) {
        const auto* zone = nodeAs<Zone>(*source);
        if (zone == nullptr) continue;
        Cell*& cell = cellsByName_[zone->name];
        if (cell != &outside_) cell = zone->enclosure ? &enclosedCells_[zone->name] : &outside_;
        if (cell->name.empty()) cell->name = zone->name;
    }
}

void CellGraph::addOpening(const Instance& source, const Portal& portal) {
    if (find(portal.zone) == nullptr || find(portal.target) == nullptr) return;
    Cell &from = *cellsByName_[portal.zone], &to = *cellsByName_[portal.target];
    Opening& opening = appendMarker(openings_, source);
    opening.portal = &portal;
    opening.from = &from;
    opening.to = &to;
    from.exits.push_back(&opening);
    to.entrances.push_back(&opening);
    markers_[&source] = &opening;
    place(opening);
}

void CellGraph::pairTwins() {
    using Link = std::array<std::string_view, 3>;
    std::map<Link, const Portal*> links;
    for (const Opening& each : openings_) {
        // Of several that fit, an open one counts.
        const Portal*& known = links[{each.portal->name, each.portal->zone, each.portal->target}];
        if (known == nullptr || !known->isOpen) known = each.portal;
    }
    for (Opening& each : openings_) {
        const auto twin = links.find({each.portal->twin, each.portal->target, each.portal->zone});
        if (twin != links.end() && !each.portal->twin.empty()) each.twin = twin->second;
    }
}

void CellGraph::place(Opening& opening) const {
    opening.placement = *opening.source->toWorld;
    const PlacedFigure& figure = opening.figure = {opening.portal->figure, opening.placement};
    opening.bounds = figure.bounds();
    opening.ahead = {};
    if (!figure.isQuad()) return;

    const Vec3d middle = middleOf(figure.bounds());
    const auto distanceOf = [&](const Enclosure* each) { return lengthOf(each->figure.nearestTo(middle) - middle); };
    constexpr std::size_t mostNeighbours = 128;
    const std::vector<const Enclosure*> around = enclosuresTouching(padded(figure.bounds(), 1), mostNeighbours);
    double smallest = HUGE_VAL;
    for (const Cell* cell : {opening.from, opening.to}) {
        const Enclosure* nearest = nullptr;
        for (const Enclosure* each : around) {
            if (each->cell == cell && (nearest == nullptr || distanceOf(each) < distanceOf(nearest))) nearest = each;
        }
        if (nearest == nullptr) continue;
        for (const Vec3d& corner : figure.corners()) {
            const Vec3d threshold = nearest->figure.nearestTo(corner);
            enclose(opening.bounds, {threshold, threshold});
        }
        // The larger may surround the smaller, and so lie on both sides.
        if (nearest->figure.volume() >= smallest) continue;
        smallest = nearest->figure.volume();
        opening.ahead = figure.normal() * (sideOf(nearest->figure, figure) * (cell == opening.to ? 1 : -1));
    }
}

CellGraph::Shift CellGraph::update(std::span<const SceneObserver::Move> moves) {
    Shift shift;
    std::vector<SceneObserver::Move> movedEnclosures, movedOpenings;
    std::set<const Cell*> movedCells;
    std::set<std::uint32_t> staleOpenings;
    for (const SceneObserver::Move& move : moves) {
        const auto found = markers_.find(move.instance);
        if (found == markers_.end()) continue;
        Marker& marker = *found->second;
        if (nodeAs<Portal>(*marker.source) != nullptr) {
            staleOpenings.insert(marker.id);
            const Opening& opening = openings_[marker.id];
            if (const std::optional<Matrix> back = inverseOf(opening.placement); back && !move.isTeleport)
                shift.motions[&opening] = *back * *marker.source->toWorld;
            continue;
        }
        if (nodeAs<Zone>(*marker.source) != nullptr) {
            movedEnclosures.push_back({&marker, {}, marker.bounds});
            movedCells.insert(enclosures_[marker.id].cell);
        }
        placeSteady(marker);
    }
    enclosureIndex_->moved(movedEnclosures);

    for (const Cell* cell : movedCells) {
        for (const auto* openings : {&cell->exits, &cell->entrances}) {
            for (const Opening* opening : *openings) staleOpenings.insert(opening->id);
        }
    }
    for (const std::uint32_t id : staleOpenings) {
        movedOpenings.push_back({&openings_[id], {}, openings_[id].bounds});
        place(openings_[id]);
    }
    openingIndex_->moved(movedOpenings);

    for (const auto* list : {&movedEnclosures, &movedOpenings}) {
        for (const auto& move : *list) shift.regions.push_back(boxAround(move.previousBounds, move.instance->bounds));
    }
    return shift;
}

}  // namespace osgserial::portal
