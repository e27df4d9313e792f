#include "contacts.h"

#include <osgserial/math/box_probes.h>
#include <osgserial/math/ray_frame.h>
#include <osgserial/meaning/box_builder.h>
#include <osgserial/spatial/transforms.h>

#include "instance_tree.h"

namespace osgserial {
namespace {

BoundingBoxd commonPartOf(const BoundingBoxd& a, const BoundingBoxd& b) {
    return {componentMax(a.minimum, b.minimum), componentMin(a.maximum, b.maximum)};
}

BoundingBoxd widenedBy(const BoundingBoxd& box, double margin) {
    return {box.minimum - Vec3d{margin, margin, margin}, box.maximum + Vec3d{margin, margin, margin}};
}

/// Asks about the object's triangles near a box. All is in the world's coordinates.
bool anyTriangleNear(const Instance& object, const BoundingBoxd& box,
                     const std::function<bool(const Triangle&)>& accepts) {
    const TreeInstance& instance = inTree(object);
    BoundingBoxd local = instance.record->bounds;
    if (const std::optional<Matrix>& fromWorld = instance.inherited.frame->fromWorld()) {
        const BoundingBoxd common = commonPartOf(box, object.bounds);
        const double rounding = 1e-12 * (lengthOf(common.minimum) + lengthOf(common.maximum));
        if (std::isfinite(rounding)) local = movedBox(widenedBy(common, rounding), *fromWorld);
    }
    return instance.record->collider().anyTriangle(local, [&](Triangle triangle) {
        for (Vec3d& corner : triangle) corner = transformPoint(corner, *object.toWorld);
        return accepts(triangle);
    });
}

/// The slow way, for an object that the ray cannot be carried into.
std::optional<Collider::Hit> hitInWorld(const Instance& object, Ray ray) {
    std::optional<Collider::Hit> nearest;
    anyTriangleNear(object, object.bounds, [&](const Triangle& triangle) {
        if (const std::optional<double> place = firstHit(ray, triangle)) {
            nearest = {*place, normalOf(triangle)};
            ray.end = *place;
        }
        return false;
    });
    return nearest;
}

std::optional<Collider::Hit> hitInOwnFrame(const Instance& object, const Ray& ray, const Matrix& fromWorld) {
    std::optional<Collider::Hit> hit = inTree(object).record->collider().intersect(
        {transformPoint(ray.origin, fromWorld), transformDirection(ray.direction, fromWorld), ray.end});
    if (!hit) return std::nullopt;
    const auto along = [&](const Vec4d& row) { return dot({row.x, row.y, row.z}, hit->normal); };
    hit->normal = {along(fromWorld.rows[0]), along(fromWorld.rows[1]), along(fromWorld.rows[2])};
    return hit;
}

/// A volume with no thickness.
ConvexVolume volumeOf(const Triangle& triangle, const Vec3d& normal) {
    ConvexVolume volume;
    const auto add = [&](const Vec3d& inward, const Vec3d& point) {
        volume.planes.push_back({inward.x, inward.y, inward.z, -dot(inward, point)});
    };
    for (const Vec3d& side : {normal, -normal}) add(side, triangle[0]);
    for (std::size_t i = 0; i < triangle.size(); ++i)
        add(cross(normal, triangle[(i + 1) % 3] - triangle[i]), triangle[i]);
    return volume;
}

}  // namespace

std::optional<RayHit> hitOnTriangles(const Instance& object, const Ray& ray) {
    const std::optional<Matrix>& fromWorld = inTree(object).inherited.frame->fromWorld();
    const std::optional<Collider::Hit> hit =
        fromWorld ? hitInOwnFrame(object, ray, *fromWorld) : hitInWorld(object, ray);
    if (!hit) return std::nullopt;
    const Vec3d normal = normalized(dot(hit->normal, ray.direction) > 0 ? -hit->normal : hit->normal);
    return RayHit{&object, hit->place, ray.at(hit->place), normal};
}

bool trianglesTouch(const Instance& object, const Region& region) {
    BoundingBoxd near = object.bounds;
    if (const auto* box = std::get_if<BoundingBoxd>(&region)) near = *box;
    if (const auto* sphere = std::get_if<BoundingSphered>(&region))
        near = widenedBy({sphere->center, sphere->center}, sphere->radius);
    return anyTriangleNear(object, near, [&](const Triangle& triangle) { return touches(region, triangle); });
}

bool trianglesTouch(const Instance& first, const Instance& second) {
    return anyTriangleNear(first, second.bounds, [&](const Triangle& triangle) {
        const Vec3d normal = normalized(normalOf(triangle));
        const BoundingBoxd box = boxAround(triangle);
        if (normal == Vec3d() || !meets(box, second.bounds)) return false;
        const Region flat = volumeOf(triangle, normal);
        return anyTriangleNear(second, box, [&](const Triangle& other) { return touches(flat, other); });
    });
}

}  // namespace osgserial
