#include "cell_membership.h"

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

void CellMembership::added(std::span<const Instance* const> instances) {
    const bool isFirst = members_.empty();
    const std::size_t markersBefore = markers_.size();
    for (const Instance* instance : instances) {
        members_.resize(std::max<std::size_t>(members_.size(), instance->id + std::size_t{1}));
        const std::uint32_t above = instance->parent != nullptr ? certainMaskOf(*instance->parent) : UINT32_MAX;
        const bool isChooser = instance->kind != ObjectKind::Geometry && choosesChildren(instance->node);
        members_[instance->id] = {.cells = {}, .certainMask = isChooser ? 0 : above & instance->node->nodeMask};
        inheritAnchor(*instance);
        if (CellGraph::isMarker(*instance->node)) markers_.push_back(instance);
    }
    // Only the making of a manager can fail without leaving a change half done.
    constexpr std::size_t mostMarkers = 200'000;
    if (isFirst && markers_.size() > mostMarkers) {
        throw Error(ErrorCode::LimitExceeded,
                    "the scene has more than " + std::to_string(mostMarkers) +
                        " instances of zones and portals, which is the limit of a portal manager");
    }
    if (markers_.size() > markersBefore) rebuild();
    for (const Instance* instance : instances) members_[instance->id].home = &graph_.cellAt(positionOf(*instance));
}

void CellMembership::removing(std::span<const Instance* const> instances) {
    std::unordered_set<const Instance*> markers;
    for (const Instance* instance : instances) {
        dropAnchor(*instance);
        givenAnchors_.erase(instance);
        if (CellGraph::isMarker(*instance->node)) markers.insert(instance);
    }
    if (markers.empty()) return;
    std::erase_if(markers_, [&](const Instance* marker) { return markers.contains(marker); });
    rebuild();
}

void CellMembership::rebuild() {
    graph_.rebuild(markers_);
    for (Member& member : members_) member.cells.clear();
}

void CellMembership::moved(std::span<const Move> moves) {
    const CellGraph::Shift shift = graph_.update(moves);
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
            members_[move.instance->id].home = &graph_.cellAt(positionOf(*move.instance));
            members_[move.instance->id].cells.clear();
        }
    }
    for (const Instance* object : bystanders) follow(*object, positionOf(*object), shift);
}

void CellMembership::follow(const Instance& instance, const Vec3d& from, const CellGraph::Shift& shift) {
    Member& member = members_[instance.id];
    member.home = &graph_.follow(*member.home, from, positionOf(instance), shift);
    member.cells.clear();
    homeOf(instance);
}

const Cell& CellMembership::homeOf(const Instance& instance) {
    if (const Cell* anchor = anchorOf(instance)) return *anchor;
    if (instance.kind == ObjectKind::Light && isEmpty(instance.bounds)) return graph_.outside();
    // It may have gone through a wall, or its zone may have left it.
    const Cell*& home = members_[instance.id].home;
    const Vec3d position = positionOf(instance);
    if (!std::ranges::binary_search(graph_.cellsTouching({position, position}), home)) home = &graph_.cellAt(position);
    return *home;
}

const Cells& CellMembership::cellsOf(const Instance& instance) {
    Cells& cells = members_[instance.id].cells;
    if (!cells.empty()) return cells;
    if (isEmpty(instance.bounds)) return cells = {&homeOf(instance)};
    const Cell* anchor = anchorOf(instance);
    return cells = anchor != nullptr ? graph_.cellsByOpenings(instance.bounds, *anchor)
                                     : graph_.cellsTouching(instance.bounds);
}

const Cell* CellMembership::anchorOf(const Instance& instance) const {
    const std::string* name = members_[instance.id].anchor;
    return name != nullptr ? graph_.find(*name) : nullptr;
}

void CellMembership::setAnchor(const Instance& instance, const std::optional<std::string>& zone) {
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

void CellMembership::inheritAnchor(const Instance& instance) {
    const std::string* name = instance.parent != nullptr ? members_[instance.parent->id].anchor : nullptr;
    if (as<Zone>(instance.node)) name = &instance.node->name;
    if (const auto given = givenAnchors_.find(&instance); given != givenAnchors_.end()) name = &given->second;
    if (name == nullptr) return;
    auto& [key, members] = *anchored_.try_emplace(*name).first;
    members_[instance.id].anchor = &key;
    if (instance.kind != ObjectKind::None) members.insert(&instance);
}

void CellMembership::dropAnchor(const Instance& instance) {
    Member& member = members_[instance.id];
    if (member.anchor != nullptr) anchored_.at(*member.anchor).erase(&instance);
    member.anchor = nullptr;
    member.cells.clear();
}

}  // namespace osgserial::portal
