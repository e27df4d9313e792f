#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/map_world.h>

namespace osgserial {
namespace {

Georeference placeOnMapOf(const Document& document) {
    if (std::optional<Georeference> place = georeferenceOf(document)) return *place;
    throw Error(ErrorCode::Unsupported, "it has no place on the map; give one with --srs and --origin");
}

}  // namespace

MapWorld::MapWorld(PagedWorld& world, const Document& document) : world_(world), projection_(placeOnMapOf(document)) {}

/// Takes a direction from east, north and up at one point of the scene to those at another.
Matrix MapWorld::rotationBetween(const Vec3d& from, const Vec3d& to) const {
    if (!isInDegrees()) return {};
    return eastNorthUpAt(projection_.toGeodetic(from)) *
           inverseOf(eastNorthUpAt(projection_.toGeodetic(to))).value_or(Matrix());
}

Region MapWorld::inScene(const Region& region) const {
    if (const auto* sphere = std::get_if<BoundingSphered>(&region))
        return BoundingSphered{projection_.fromMap(sphere->center), sphere->radius};
    if (const auto* box = std::get_if<BoundingBoxd>(&region)) {
        // In degrees the box is curved, and reaches furthest where it is nearest to the origin.
        const Vec3d nearest = nearestPointIn(*box, projection_.georeference().origin);
        BoundingBoxd around;
        for (const Vec3d& corner : cornersOf(*box)) {
            for (const Vec3d& part : cornersOf({corner, nearest})) {
                const Vec3d point = projection_.fromMap(part);
                enclose(around, {point, point});
            }
        }
        return around;
    }
    if (isInDegrees())
        throw Error(ErrorCode::Unsupported, "planes are not flat in degrees; ask with --box, or without --map");
    ConvexVolume volume = std::get<ConvexVolume>(region);
    for (Plane& plane : volume.planes)
        plane.d += dot(Vec3d{plane.a, plane.b, plane.c}, projection_.georeference().origin);
    return volume;
}

void MapWorld::putOnMap(FoundObject& object) const {
    if (isEmpty(object.bounds)) return;
    std::array<Vec3d, 8> corners = cornersOf(object.bounds);
    for (Vec3d& corner : corners) corner = projection_.toMap(corner);
    object.bounds = boxAround(corners);
}

void MapWorld::putOnMap(SurfaceHit& hit) const {
    putOnMap(hit.object);
    hit.normal = transformDirection(hit.normal, rotationBetween({}, hit.point));
    hit.point = projection_.toMap(hit.point);
}

std::vector<SurfaceHit> MapWorld::castRay(const Ray& ray, const QueryFilter& filter, std::size_t maxCount) {
    const Vec3d origin = projection_.fromMap(ray.origin);
    const Vec3d direction = transformDirection(ray.direction, rotationBetween(origin, {}));
    std::vector<SurfaceHit> hits = world_.castRay({origin, direction, ray.end}, filter, maxCount);
    for (SurfaceHit& hit : hits) putOnMap(hit);
    return hits;
}

std::optional<SurfaceHit> MapWorld::groundAt(double easting, double northing, const QueryFilter& filter) {
    if (projection_.kind() == SystemKind::Geocentric)
        throw Error(ErrorCode::Unsupported, "z is not up in Earth-centred coordinates; ask with --ray");
    // In degrees the plumb line leans against the scene's z, so where to look depends a little on the height.
    std::optional<SurfaceHit> hit;
    for (int step = 0; step < (isInDegrees() ? 3 : 1); ++step) {
        const Vec3d point =
            projection_.fromMap({easting, northing, hit ? hit->point.z : projection_.georeference().origin.z});
        hit = world_.groundAt(point.x, point.y, filter);
        if (!hit) break;
        putOnMap(*hit);
    }
    return hit;
}

std::vector<FoundObject> MapWorld::findIn(const Region& region, const QueryFilter& filter, std::size_t maxCount) {
    std::vector<FoundObject> objects = world_.findIn(inScene(region), filter, maxCount);
    for (FoundObject& object : objects) putOnMap(object);
    return objects;
}

std::vector<std::array<FoundObject, 2>> MapWorld::findPairs(const QueryFilter& filter) {
    std::vector<std::array<FoundObject, 2>> pairs = world_.findPairs(filter);
    for (auto& pair : pairs) {
        for (FoundObject& object : pair) putOnMap(object);
    }
    return pairs;
}

}  // namespace osgserial
