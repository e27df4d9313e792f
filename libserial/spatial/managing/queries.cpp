#include <osgserial/core/error.h>
#include <osgserial/math/box_probes.h>

#include <memory_resource>
#include <queue>

#include "contacts.h"
#include "instance_tree.h"

namespace osgserial {
namespace {

constexpr ObjectKind kindsWithTriangles = ObjectKind::Geometry | ObjectKind::World;

bool passesFilter(const Instance& object, const QueryFilter& filter) {
    const TreeInstance& instance = inTree(object);
    return includes(filter.kinds, object.kind) && instance.inherited.isSwitchedOn && instance.inherited.isFinest &&
           instance.passes(filter.nodeMask);
}

bool isTestedByTriangles(const Instance& object, const QueryFilter& filter) {
    return includes(filter.isExact ? kindsWithTriangles : ObjectKind::World, object.kind);
}

bool isFiniteFigure(const BoundingBoxd& box) { return isFinite(box.minimum) && isFinite(box.maximum); }
bool isFiniteFigure(const BoundingSphered& sphere) { return isFinite(sphere.center) && std::isfinite(sphere.radius); }
bool isFiniteFigure(const ConvexVolume& volume) {
    return std::ranges::all_of(volume.planes, [](const Plane& plane) {
        return isFinite(Vec3d{plane.a, plane.b, plane.c}) && std::isfinite(plane.d);
    });
}

/// The same stretch, with a direction of length 1.
Ray unitRayOf(const Ray& ray) {
    if (!isFinite(ray.origin) || !isFinite(ray.direction) || std::isnan(ray.end))
        throw Error(ErrorCode::Misuse, "a ray has a number that is not finite");
    const auto& [x, y, z] = ray.direction;
    const double largest = std::max({std::abs(x), std::abs(y), std::abs(z)});
    if (largest == 0) throw Error(ErrorCode::Misuse, "a ray's direction cannot be zero");
    const Vec3d direction{x / largest, y / largest, z / largest};
    return {ray.origin, normalized(direction), ray.end * largest * lengthOf(direction)};
}

bool isFartherHit(const RayHit& a, const RayHit& b) {
    return a.distance != b.distance ? a.distance > b.distance : a.object->id > b.object->id;
}

/// Their bounds are known to touch.
bool areInContact(const Instance& a, const Instance& b, const QueryFilter& filter) {
    if (a.kind == ObjectKind::World && b.kind == ObjectKind::World) return false;
    const bool byA = isTestedByTriangles(a, filter), byB = isTestedByTriangles(b, filter);
    if (byA && byB) return trianglesTouch(a, b);
    return byA ? trianglesTouch(a, b.bounds) : !byB || trianglesTouch(b, a.bounds);
}

}  // namespace

// Triangles are tested in the order of their boxes, and only until the listener has had enough.
void SceneManager::castRay(const Ray& ray, const QueryFilter& filter, const RayListener& listener) {
    const Ray unit = unitRayOf(ray);
    const RayProbe probe(unit);
    const detail::InstanceTree::Reading reading(tree_);
    std::array<std::byte, 2048> stackRoom;  // Most rays then need no heap.
    std::pmr::monotonic_buffer_resource memory(stackRoom.data(), stackRoom.size());
    std::pmr::vector<std::pair<double, const Instance*>> candidates(&memory);
    const auto collect = [&](const Instance& object) {
        if (includes(kindsWithTriangles, object.kind) && passesFilter(object, filter))
            candidates.emplace_back(probe.entryInto(object.bounds), &object);
        return true;
    };
    index_->search(unit, std::ref(collect));
    std::ranges::sort(candidates, {},
                      [](const auto& candidate) { return std::pair(candidate.first, candidate.second->id); });

    std::priority_queue<RayHit, std::pmr::vector<RayHit>, decltype(&isFartherHit)> hits(isFartherHit, &memory);
    const auto reportBefore = [&](double distance) {
        for (; !hits.empty() && hits.top().distance < distance; hits.pop()) {
            if (!listener(hits.top())) return false;
        }
        return true;
    };
    for (const auto& [entry, object] : candidates) {
        if (!reportBefore(entry)) return;
        if (std::optional<RayHit> hit = hitOnTriangles(*object, unit)) {
            hit->distance = std::max(hit->distance, entry);  // Rounding must not upset the order.
            hits.push(*hit);
        }
    }
    reportBefore(HUGE_VAL);
}

std::vector<RayHit> SceneManager::castRay(const Ray& ray, const QueryFilter& filter, std::size_t maxCount) {
    std::vector<RayHit> hits;
    castRay(ray, filter, [&](const RayHit& hit) {
        if (hits.size() < maxCount) hits.push_back(hit);
        return hits.size() < maxCount;
    });
    return hits;
}

void SceneManager::findIn(const Region& region, const QueryFilter& filter, const ObjectListener& listener) {
    if (!std::visit([](const auto& figure) { return isFiniteFigure(figure); }, region))
        throw Error(ErrorCode::Misuse, "a region has a number that is not finite");
    const auto* box = std::get_if<BoundingBoxd>(&region);
    if (box != nullptr && componentMin(box->minimum, box->maximum) != box->minimum) return;
    const detail::InstanceTree::Reading reading(tree_);
    index_->search(region, [&](const Instance& object) {
        const bool isFound =
            passesFilter(object, filter) && (!isTestedByTriangles(object, filter) || trianglesTouch(object, region));
        return !isFound || listener(object);
    });
}

Instances SceneManager::findIn(const Region& region, const QueryFilter& filter) {
    Instances objects;
    findIn(region, filter, [&](const Instance& object) {
        objects.push_back(&object);
        return true;
    });
    std::ranges::sort(objects, {}, &Instance::id);
    return objects;
}

void SceneManager::findPairs(const QueryFilter& filter, const PairListener& listener) {
    const detail::InstanceTree::Reading reading(tree_);
    bool goesOn = true;
    index_->search(ConvexVolume(), [&](const Instance& first) {
        if (!passesFilter(first, filter)) return true;
        index_->search(first.bounds, [&](const Instance& second) {
            if (second.id > first.id && passesFilter(second, filter) && areInContact(first, second, filter))
                goesOn = listener(first, second);
            return goesOn;
        });
        return goesOn;
    });
}

std::vector<std::array<const Instance*, 2>> SceneManager::findPairs(const QueryFilter& filter) {
    std::vector<std::array<const Instance*, 2>> pairs;
    findPairs(filter, [&](const Instance& first, const Instance& second) {
        pairs.push_back({&first, &second});
        return true;
    });
    std::ranges::sort(pairs, {}, [](const auto& pair) { return std::pair(pair[0]->id, pair[1]->id); });
    return pairs;
}

std::optional<RayHit> SceneManager::groundUnder(const Vec3d& point, const QueryFilter& filter) {
    if (!isFinite(Vec3d{point.x, point.y, 0}) || std::isnan(point.z))
        throw Error(ErrorCode::Misuse, "a point has a number that is not finite");
    constexpr double largest = BoundingBoxd::largest;
    for (const ObjectKind kind : {ObjectKind::World, ObjectKind::Geometry}) {
        if (!includes(filter.kinds, kind)) continue;
        const QueryFilter oneKind{filter.nodeMask, kind};
        std::optional<double> top;  // A ray from far above would lose precision.
        index_->search(BoundingBoxd{{point.x, point.y, -largest}, point}, [&](const Instance& object) {
            if (passesFilter(object, oneKind)) top = std::max(top.value_or(-largest), object.bounds.maximum.z);
            return true;
        });
        if (!top) continue;
        const Vec3d start{point.x, point.y, std::min({point.z, *top + 1 + std::abs(*top) * 1e-9, largest})};
        for (RayHit& hit : castRay({start, {0, 0, -1}}, oneKind, 1)) {
            hit.distance = point.z - hit.point.z;
            return hit;
        }
    }
    return std::nullopt;
}

}  // namespace osgserial
