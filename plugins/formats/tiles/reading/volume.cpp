#include "reading/volume.h"

#include <osgserial/assets/map_projection.h>
#include <osgserial/math/boxes.h>

#include <cmath>
#include <numbers>

namespace osgserial::tiles {
namespace {

/// A region can cross the 180th meridian.
double eastOf(const std::vector<double>& region) {
    return region[2] + (region[2] < region[0] ? 2 * std::numbers::pi : 0);
}

std::vector<Vec3d> pointsAround(const Volume& volume) {
    const std::vector<double>& n = volume.numbers;
    std::vector<Vec3d> points;
    if (volume.kind == Volume::Kind::Box) {
        const Vec3d centre{n[0], n[1], n[2]}, x{n[3], n[4], n[5]}, y{n[6], n[7], n[8]}, z{n[9], n[10], n[11]};
        for (const Vec3d& sign : cornersOf({{-1, -1, -1}, {1, 1, 1}}))
            points.push_back(centre + x * sign.x + y * sign.y + z * sign.z);
        return points;
    }
    constexpr double degrees = 180 / std::numbers::pi;
    constexpr std::array shares{0.0, 0.25, 0.5, 0.75, 1.0};
    for (const double north : shares) {
        for (const double east : shares) {
            const double latitude = std::lerp(n[1], n[3], north), longitude = std::lerp(n[0], eastOf(n), east);
            for (const double height : {n[4], n[5]})
                points.push_back(earthPointOf({latitude * degrees, longitude * degrees, height}));
        }
    }
    return points;
}

}  // namespace

BoundingSphered sphereAround(const Volume& volume, const Matrix& fromTile, const Matrix& fromEarth) {
    const std::vector<double>& n = volume.numbers;
    if (volume.kind == Volume::Kind::Sphere)
        return {transformPoint({n[0], n[1], n[2]}, fromTile), n[3] * largestScaleOf(fromTile)};
    std::vector<Vec3d> points = pointsAround(volume);
    for (Vec3d& point : points) point = transformPoint(point, volume.kind == Volume::Kind::Box ? fromTile : fromEarth);
    BoundingSphered sphere{middleOf(boxAround(points)), 0};
    for (const Vec3d& point : points) sphere.radius = std::max(sphere.radius, lengthOf(point - sphere.center));
    return sphere;
}

Volume subdivided(Volume volume, unsigned axes, std::size_t part) {
    std::vector<double>& n = volume.numbers;
    if (volume.kind == Volume::Kind::Region) n[2] = eastOf(n);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const bool isGreater = (part >> axis & 1) != 0;
        if (volume.kind == Volume::Kind::Region) {
            const std::size_t low = axis < 2 ? axis : 4, high = axis < 2 ? axis + 2 : 5;
            n[isGreater ? low : high] = (n[low] + n[high]) / 2;
            continue;
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const double half = n[3 + 3 * axis + i] /= 2;
            n[i] += isGreater ? half : -half;
        }
    }
    return volume;
}

}  // namespace osgserial::tiles
