// Making the plan, and keeping it up to date.

#include "floor_plan.h"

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

BoundingBoxd Room::bounds() const {
    BoundingBoxd box;
    for (const Enclosure* enclosure : enclosures) enclose(box, enclosure->bounds);
    for (const auto* doorways : {&exits, &entrances}) {
        for (const Doorway* doorway : *doorways) enclose(box, doorway->bounds);
    }
    return box;
}

FloorPlan::FloorPlan(IndexMaker makeIndex) : makeIndex_(std::move(makeIndex)) { redraw({}); }

bool FloorPlan::isMarker(const Node& node) {
    return dynamic_cast<const Zone*>(&node) != nullptr || dynamic_cast<const Portal*>(&node) != nullptr ||
           dynamic_cast<const AntiPortal*>(&node) != nullptr;
}

const Room* FloorPlan::find(const std::string& name) const {
    const auto found = roomsByName_.find(name);
    return found == roomsByName_.end() ? nullptr : found->second;
}

void FloorPlan::redraw(const Instances& markers) {
    enclosureIndex_ = makeIndex_();
    doorwayIndex_ = makeIndex_();
    markers_.clear();
    enclosures_.clear();
    doorways_.clear();
    antiPortals_.clear();
    nameRooms(markers);

    for (const Instance* source : markers) {
        if (const auto* zone = nodeAs<Zone>(*source); zone != nullptr && zone->enclosure) {
            Enclosure& enclosure = appendMarker(enclosures_, *source);
            Room& room = *roomsByName_.at(zone->name);
            enclosure.room = &room;
            room.enclosures.push_back(&enclosure);
            placeSteady(*(markers_[source] = &enclosure));
        } else if (nodeAs<AntiPortal>(*source) != nullptr) {
            placeSteady(*(markers_[source] = &appendMarker(antiPortals_, *source)));
        }
    }
    fillIndex(*enclosureIndex_, enclosures_);
    for (const Instance* source : markers) {
        if (const auto* portal = nodeAs<Portal>(*source)) addDoorway(*source, *portal);
    }
    fillIndex(*doorwayIndex_, doorways_);
    pairTwins();
}

void FloorPlan::nameRooms(const Instances& markers) {
    outside_ = {};
    for (auto& [name, room] : enclosedRooms_) room = {};
    roomsByName_.clear();
    for (const Instance* source : markers) {
        const auto* zone = nodeAs<Zone>(*source);
        if (zone == nullptr) continue;
        Room*& room = roomsByName_[zone->name];
        if (room != &outside_) room = zone->enclosure ? &enclosedRooms_[zone->name] : &outside_;
        if (room->name.empty()) room->name = zone->name;
    }
}

void FloorPlan::addDoorway(const Instance& source, const Portal& portal) {
    if (find(portal.zone) == nullptr || find(portal.target) == nullptr) return;
    Room &from = *roomsByName_[portal.zone], &to = *roomsByName_[portal.target];
    Doorway& doorway = appendMarker(doorways_, source);
    doorway.portal = &portal;
    doorway.from = &from;
    doorway.to = &to;
    from.exits.push_back(&doorway);
    to.entrances.push_back(&doorway);
    markers_[&source] = &doorway;
    place(doorway);
}

void FloorPlan::pairTwins() {
    using Link = std::array<std::string_view, 3>;
    std::map<Link, const Portal*> links;
    for (const Doorway& each : doorways_) {
        // Of several that fit, an open one counts.
        const Portal*& known = links[{each.portal->name, each.portal->zone, each.portal->target}];
        if (known == nullptr || !known->isOpen) known = each.portal;
    }
    for (Doorway& each : doorways_) {
        const auto twin = links.find({each.portal->twin, each.portal->target, each.portal->zone});
        if (twin != links.end() && !each.portal->twin.empty()) each.twin = twin->second;
    }
}

void FloorPlan::place(Doorway& doorway) const {
    doorway.placement = *doorway.source->toWorld;
    const PlacedFigure& figure = doorway.figure = {doorway.portal->figure, doorway.placement};
    doorway.bounds = figure.bounds();
    doorway.ahead = {};
    if (!figure.isQuad()) return;

    const Vec3d middle = middleOf(figure.bounds());
    const auto distanceOf = [&](const Enclosure* each) { return lengthOf(each->figure.nearestTo(middle) - middle); };
    constexpr std::size_t mostNeighbours = 128;
    const std::vector<const Enclosure*> around = enclosuresTouching(padded(figure.bounds(), 1), mostNeighbours);
    double smallest = HUGE_VAL;
    for (const Room* room : {doorway.from, doorway.to}) {
        const Enclosure* nearest = nullptr;
        for (const Enclosure* each : around) {
            if (each->room == room && (nearest == nullptr || distanceOf(each) < distanceOf(nearest))) nearest = each;
        }
        if (nearest == nullptr) continue;
        for (const Vec3d& corner : figure.corners()) {
            const Vec3d threshold = nearest->figure.nearestTo(corner);
            enclose(doorway.bounds, {threshold, threshold});
        }
        // The larger may surround the smaller, and so lie on both sides.
        if (nearest->figure.volume() >= smallest) continue;
        smallest = nearest->figure.volume();
        doorway.ahead = figure.normal() * (sideOf(nearest->figure, figure) * (room == doorway.to ? 1 : -1));
    }
}

FloorPlan::Shift FloorPlan::update(std::span<const SceneObserver::Move> moves) {
    Shift shift;
    std::vector<SceneObserver::Move> movedEnclosures, movedDoorways;
    std::set<const Room*> movedRooms;
    std::set<std::uint32_t> staleDoorways;
    for (const SceneObserver::Move& move : moves) {
        const auto found = markers_.find(move.instance);
        if (found == markers_.end()) continue;
        Marker& marker = *found->second;
        if (nodeAs<Portal>(*marker.source) != nullptr) {
            staleDoorways.insert(marker.id);
            const Doorway& doorway = doorways_[marker.id];
            if (const std::optional<Matrix> back = inverseOf(doorway.placement); back && !move.isTeleport)
                shift.motions[&doorway] = *back * *marker.source->toWorld;
            continue;
        }
        if (nodeAs<Zone>(*marker.source) != nullptr) {
            movedEnclosures.push_back({&marker, {}, marker.bounds});
            movedRooms.insert(enclosures_[marker.id].room);
        }
        placeSteady(marker);
    }
    enclosureIndex_->moved(movedEnclosures);

    for (const Room* room : movedRooms) {
        for (const auto* doorways : {&room->exits, &room->entrances}) {
            for (const Doorway* doorway : *doorways) staleDoorways.insert(doorway->id);
        }
    }
    for (const std::uint32_t id : staleDoorways) {
        movedDoorways.push_back({&doorways_[id], {}, doorways_[id].bounds});
        place(doorways_[id]);
    }
    doorwayIndex_->moved(movedDoorways);

    for (const auto* list : {&movedEnclosures, &movedDoorways}) {
        for (const auto& move : *list) shift.regions.push_back(boxAround(move.previousBounds, move.instance->bounds));
    }
    return shift;
}

}  // namespace osgserial::portal
