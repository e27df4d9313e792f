#include "residents.h"

#include <osgserial/core/error.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>

namespace osgserial::portal {
namespace {

Vec3d positionOf(const BoundingBoxd& bounds, const Vec3d& origin) {
    return isEmpty(bounds) ? origin : middleOf(bounds);
}

Vec3d positionOf(const Instance& instance) {
    return positionOf(instance.bounds, transformPoint({}, *instance.toWorld));
}

bool choosesChildren(const Ref<Node>& node) {
    return as<Switch>(node) || as<Sequence>(node) || as<LOD>(node) || as<sim::MultiSwitch>(node);
}

}  // namespace

void Residents::added(std::span<const Instance* const> instances) {
    const bool isFirst = residents_.empty();
    const std::size_t markersBefore = markers_.size();
    for (const Instance* instance : instances) {
        residents_.resize(std::max<std::size_t>(residents_.size(), instance->id + std::size_t{1}));
        const std::uint32_t above = instance->parent != nullptr ? certainMaskOf(*instance->parent) : UINT32_MAX;
        const bool isChooser = instance->kind != ObjectKind::Geometry && choosesChildren(instance->node);
        residents_[instance->id] = {.rooms = {}, .certainMask = isChooser ? 0 : above & instance->node->nodeMask};
        inheritAnchor(*instance);
        if (FloorPlan::isMarker(*instance->node)) markers_.push_back(instance);
    }
    // Only the making of a manager can fail without leaving a change half done.
    constexpr std::size_t mostMarkers = 200'000;
    if (isFirst && markers_.size() > mostMarkers) {
        throw Error(ErrorCode::LimitExceeded,
                    "the scene has more than " + std::to_string(mostMarkers) +
                        " instances of zones and portals, which is the limit of a portal manager");
    }
    if (markers_.size() > markersBefore) redraw();
    for (const Instance* instance : instances) residents_[instance->id].home = &plan_.roomAt(positionOf(*instance));
}

void Residents::removing(std::span<const Instance* const> instances) {
    std::unordered_set<const Instance*> markers;
    for (const Instance* instance : instances) {
        dropAnchor(*instance);
        givenAnchors_.erase(instance);
        if (FloorPlan::isMarker(*instance->node)) markers.insert(instance);
    }
    if (markers.empty()) return;
    std::erase_if(markers_, [&](const Instance* marker) { return markers.contains(marker); });
    redraw();
}

void Residents::redraw() {
    plan_.redraw(markers_);
    for (Resident& resident : residents_) resident.rooms.clear();
}

void Residents::moved(std::span<const Move> moves) {
    const FloorPlan::Shift shift = plan_.update(moves);
    // Those that stayed where a zone or a portal passed.
    std::unordered_set<const Instance*> bystanders;
    for (const BoundingBoxd& region : shift.regions) {
        if (isEmpty(region)) continue;
        objects_.search(region, [&](const Instance& object) {
            bystanders.insert(&object);
            return true;
        });
    }
    for (const Move& move : moves) {
        bystanders.erase(move.instance);
        if (!move.isTeleport) {
            follow(*move.instance, positionOf(move.previousBounds, move.previousOrigin), shift);
        } else {
            residents_[move.instance->id].home = &plan_.roomAt(positionOf(*move.instance));
            residents_[move.instance->id].rooms.clear();
        }
    }
    for (const Instance* object : bystanders) follow(*object, positionOf(*object), shift);
}

void Residents::follow(const Instance& instance, const Vec3d& from, const FloorPlan::Shift& shift) {
    Resident& resident = residents_[instance.id];
    resident.home = &plan_.follow(*resident.home, from, positionOf(instance), shift);
    resident.rooms.clear();
    homeOf(instance);
}

const Room& Residents::homeOf(const Instance& instance) {
    if (const Room* anchor = anchorOf(instance)) return *anchor;
    if (instance.kind == ObjectKind::Light && isEmpty(instance.bounds)) return plan_.outside();
    // It may have gone through a wall, or its zone may have left it.
    const Room*& home = residents_[instance.id].home;
    const Vec3d position = positionOf(instance);
    if (!std::ranges::binary_search(plan_.roomsTouching({position, position}), home)) home = &plan_.roomAt(position);
    return *home;
}

const Rooms& Residents::roomsOf(const Instance& instance) {
    Rooms& rooms = residents_[instance.id].rooms;
    if (!rooms.empty()) return rooms;
    if (isEmpty(instance.bounds)) return rooms = {&homeOf(instance)};
    const Room* anchor = anchorOf(instance);
    return rooms = anchor != nullptr ? plan_.roomsByDoorways(instance.bounds, *anchor)
                                     : plan_.roomsTouching(instance.bounds);
}

const Room* Residents::anchorOf(const Instance& instance) const {
    const std::string* name = residents_[instance.id].anchor;
    return name != nullptr ? plan_.find(*name) : nullptr;
}

void Residents::setAnchor(const Instance& instance, const std::optional<std::string>& zone) {
    givenAnchors_.erase(&instance);
    if (zone) givenAnchors_[&instance] = *zone;
    for (Instances waiting{&instance}; !waiting.empty();) {
        const Instance& next = *waiting.back();
        waiting.pop_back();
        dropAnchor(next);
        inheritAnchor(next);
        waiting.insert(waiting.end(), next.children.begin(), next.children.end());
    }
}

void Residents::inheritAnchor(const Instance& instance) {
    const std::string* name = instance.parent != nullptr ? residents_[instance.parent->id].anchor : nullptr;
    if (as<Zone>(instance.node)) name = &instance.node->name;
    if (const auto given = givenAnchors_.find(&instance); given != givenAnchors_.end()) name = &given->second;
    if (name == nullptr) return;
    auto& [key, members] = *anchored_.try_emplace(*name).first;
    residents_[instance.id].anchor = &key;
    if (instance.kind != ObjectKind::None) members.insert(&instance);
}

void Residents::dropAnchor(const Instance& instance) {
    Resident& resident = residents_[instance.id];
    if (resident.anchor != nullptr) anchored_.at(*resident.anchor).erase(&instance);
    resident.anchor = nullptr;
    resident.rooms.clear();
}

}  // namespace osgserial::portal
