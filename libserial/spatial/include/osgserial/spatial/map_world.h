#pragma once

// Queries in map coordinates, as `osgserial query --map` answers them:
//
//     MapWorld map(world, document);
//     if (const auto ground = map.groundAt(501100, 2488800)) std::cout << ground->point.z;

#include <osgserial/assets/map_projection.h>
#include <osgserial/spatial/paged_world.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// A PagedWorld's queries, with points as MapProjection::toMap() gives them. In a system of degrees, lengths and
/// directions are in metres east, north and up, and planes are an Error. A geocentric one has no groundAt().
class MapWorld {
public:
    /// The world is that of the document, and must outlive this. Throws Error if it has no place on the map.
    MapWorld(PagedWorld& world, const Document& document);

    std::vector<SurfaceHit> castRay(const Ray& ray, const QueryFilter& filter = {}, std::size_t maxCount = SIZE_MAX);
    std::optional<SurfaceHit> groundAt(double easting, double northing, const QueryFilter& filter = {});
    std::vector<FoundObject> findIn(const Region& region, const QueryFilter& filter = {},
                                    std::size_t maxCount = SIZE_MAX);
    std::vector<std::array<FoundObject, 2>> findPairs(const QueryFilter& filter = {});

    bool isInDegrees() const { return projection_.kind() == SystemKind::Geographic; }

private:
    Matrix rotationBetween(const Vec3d& from, const Vec3d& to) const;
    Region inScene(const Region& region) const;
    void putOnMap(FoundObject& object) const;
    void putOnMap(SurfaceHit& hit) const;

    PagedWorld& world_;
    MapProjection projection_;
};

}  // namespace osgserial
#pragma GCC visibility pop
