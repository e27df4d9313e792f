#include "light_baker.h"

#include <osgserial/core/error.h>
#include <osgserial/math/boxes.h>
#include <osgserial/spatial/vectors.h>

#include "surface.h"
#include "texels.h"

namespace osgserial::land {
namespace {

constexpr QueryFilter solidObjects{.kinds = ObjectKind::Geometry};

Ref<Group> childrenAlone(const World& world) {
    auto group = make<Group>();
    group->children = world.children;
    return group;
}

/// Around the box and all that lies between it and the sun.
ConvexVolume sunwardsOf(const BoundingBoxd& box, const Vec3d& sun) {
    ConvexVolume volume;
    const Vec3d middle = middleOf(box), half = box.maximum - middle;
    const Vec3d acrossX{sun.z, 0, -sun.x}, acrossY{0, sun.z, -sun.y};
    for (const Vec3d& normal : {acrossX, -acrossX, acrossY, -acrossY, Vec3d{0, 0, 1}}) {
        const double reach = dot({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}, half);
        volume.planes.push_back({normal.x, normal.y, normal.z, reach - dot(normal, middle)});
    }
    return volume;
}

}  // namespace

LightBaker::LightBaker(const Registry& registry, const World& world, HeightLookup heightOf) try
    : world_(world),
      heightOf_(std::move(heightOf)),
      children_(registry, childrenAlone(world)),
      objects_(children_.createManager("octree")) {
} catch (const Error& error) {
    if (error.code() != ErrorCode::LimitExceeded) throw;
    // The manager's message names a limit that cannot be raised here.
    throw Error(error.code(), "the world's objects are too many to cast shadows on its light maps");
}

bool LightBaker::isShadedByAnObject(const Vec3d& point) {
    bool isShaded = false;
    objects_.castRay({point, world_.sun}, solidObjects, [&](const RayHit& hit) {
        isShaded = hit.object->isCullable;  // What moves or follows the eye leaves no lasting shadow.
        return !isShaded;
    });
    return isShaded;
}

Ref<Image> LightBaker::lightMapOf(const Tile& tile, int detail) {
    const TerrainShadows shadows(world_, tile.slot, heightOf_);
    const Surface surface{tile};
    const double spacing = tile.layout.spacing, clearance = spacing / 100;
    const bool hasObjects = !objects_.findIn(sunwardsOf(surface.box(), world_.sun), solidObjects).empty();
    return makeMap(tile.layout.cells() * detail + 1, GlEnum::Luminance, [&](int column, int row) {
        const double x = 1.0 * column / detail, y = 1.0 * row / detail, sunlight = shadows.sunlightAt(x, y);
        const Vec3d point = surface.origin() + Vec3d{x * spacing, y * spacing, surface.heightAt(x, y) + clearance};
        return Vec4f{hasObjects && sunlight > 0 && isShadedByAnObject(point) ? 0 : static_cast<float>(sunlight)};
    });
}

}  // namespace osgserial::land
