#include <osgserial/assets/map_projection.h>

#include <cmath>
#include <numbers>

namespace osgserial {
namespace {

// The ellipsoid of WGS 84.
constexpr double semiMajorAxis = 6378137, flattening = 1 / 298.257223563;
constexpr double squaredEccentricity = flattening * (2 - flattening);

constexpr double oneDegree = std::numbers::pi / 180;

double primeVerticalRadius(double latitude) {
    return semiMajorAxis / std::sqrt(1 - squaredEccentricity * std::sin(latitude) * std::sin(latitude));
}

}  // namespace

Vec3d earthPointOf(const Geodetic& place) {
    const double latitude = place.latitude * oneDegree, longitude = place.longitude * oneDegree;
    const double radius = primeVerticalRadius(latitude), fromAxis = (radius + place.height) * std::cos(latitude);
    return {fromAxis * std::cos(longitude), fromAxis * std::sin(longitude),
            (radius * (1 - squaredEccentricity) + place.height) * std::sin(latitude)};
}

Geodetic geodeticOf(const Vec3d& earthPoint) {
    const double fromAxis = std::hypot(earthPoint.x, earthPoint.y);
    // This is exact on the ellipsoid, and each step gains two digits off it.
    double latitude = std::atan2(earthPoint.z, fromAxis * (1 - squaredEccentricity));
    for (int step = 0; step < 5; ++step) {
        const double belowCentre = squaredEccentricity * primeVerticalRadius(latitude) * std::sin(latitude);
        latitude = std::atan2(earthPoint.z + belowCentre, fromAxis);
    }
    const double height = fromAxis * std::cos(latitude) + earthPoint.z * std::sin(latitude) -
                          semiMajorAxis * semiMajorAxis / primeVerticalRadius(latitude);
    return {latitude / oneDegree, std::atan2(earthPoint.y, earthPoint.x) / oneDegree, height};
}

Matrix eastNorthUpAt(const Geodetic& place) {
    const double sinLat = std::sin(place.latitude * oneDegree), cosLat = std::cos(place.latitude * oneDegree);
    const double sinLon = std::sin(place.longitude * oneDegree), cosLon = std::cos(place.longitude * oneDegree);
    Matrix frame = Matrix::translation(earthPointOf(place));
    frame.rows[0] = {-sinLon, cosLon, 0, 0};
    frame.rows[1] = {-sinLat * cosLon, -sinLat * sinLon, cosLat, 0};
    frame.rows[2] = {cosLat * cosLon, cosLat * sinLon, sinLat, 0};
    return frame;
}

}  // namespace osgserial
