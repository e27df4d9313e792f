// Lengths on the ellipsoid are from PROJ's geod, and angles from its proj -V.

#include <osgserial/assets/measuring.h>
#include <osgserial/core/error.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/catch.h"

namespace osgserial::test {
namespace {

using Clicks = std::vector<Vec3d>;

Vec3d inWebMercator(double latitude, double longitude, double height = 0) {
    constexpr double radius = 6378137, degree = std::numbers::pi / 180;
    return {radius * longitude * degree, radius * std::asinh(std::tan(latitude * degree)), height};
}

/// The points are map coordinates, and the first is the origin.
Measurement measuredIn(const std::string& system, Clicks points) {
    const Vec3d origin = points.front();
    for (Vec3d& point : points) point -= origin;
    return measurePoints(points, MapProjection({system, origin}));
}

}  // namespace

TEST_CASE("measuring gives lengths along the points and from the first to the last") {
    const Measurement path = measurePoints(Clicks{{0, 0, 20}, {3, 4, 8}, {6, 0, 8}, {6, 0, 12}});
    CHECK(path.length == 13 + 5 + 4);
    CHECK(path.horizontalLength == 5 + 5);
    CHECK(path.distance == 10);
    CHECK(path.horizontalDistance == 6);
    CHECK(path.heightDifference == -8);
    CHECK(path.perimeter == 32);

    const Measurement withYUp = measurePoints(Clicks{{0, 0, 0}, {3, 12, 4}}, {0, 1, 0});
    CHECK(withYUp.horizontalDistance == 5);
    CHECK(withYUp.heightDifference == 12);
    CHECK_FALSE(withYUp.horizontalArea);
    CHECK(measurePoints(Clicks()).length == 0);
}

TEST_CASE("measuring gives the area of a concave roof from any corner and in either direction") {
    // A U of 4 by 4 less 2 by 3, which rises by 3 in 4.
    Clicks roof{{0, 0}, {4, 0}, {4, 4}, {3, 4}, {3, 1}, {1, 1}, {1, 4}, {0, 4}};
    for (Vec3d& corner : roof) corner = {corner.x + 500000, corner.y + 4000000, corner.x * 0.75};
    std::rotate(roof.begin(), roof.begin() + GENERATE(range(0, 8)), roof.end());
    if (GENERATE(false, true)) std::ranges::reverse(roof);
    if (GENERATE(false, true)) roof.push_back(roof.front());
    const Measurement measured = measurePoints(roof);
    CHECK(std::abs(measured.horizontalArea.value() - 10) < 1e-9);
    CHECK(std::abs(measured.slopeArea.value() - 12.5) < 1e-9);
}

TEST_CASE("measuring gives a wall an area and a figure of eight none") {
    CHECK(measurePoints(Clicks{{0, 0, 0}, {3, 4, 0}, {3, 4, 2}, {0, 0, 2}}).slopeArea == 10);
    const Measurement eight = measurePoints(Clicks{{0, 0, 0}, {10, 10, 0.1}, {10, 0, 0.3}, {0, 10, 0}});
    CHECK_FALSE(eight.horizontalArea);
    CHECK_FALSE(eight.slopeArea);
}

TEST_CASE("measuring takes out the scale of Web Mercator and follows the curve of the Earth") {
    const Measurement street = measuredIn("EPSG:3857", {inWebMercator(60, 10, -50), inWebMercator(60, 10.02, 50)});
    CHECK(std::abs(street.horizontalDistance - 1116.0000) < 1e-3);
    CHECK(std::abs(street.distance - std::hypot(1116, 100)) < 1e-3);
    CHECK(street.heightDifference == 100);
    CHECK(std::abs(measuredIn("EPSG:3857", {inWebMercator(47, 8), inWebMercator(47.5, 9)}).horizontalDistance -
                   93916.6346) < 5e-3);

    // Between two parallels and two meridians, by the closed formula for the ellipsoid.
    const Measurement field = measuredIn("EPSG:3857", {inWebMercator(60, 10, 30), inWebMercator(60, 10.02, -30),
                                                       inWebMercator(60.01, 10.02), inWebMercator(60.01, 10)});
    CHECK(std::abs(field.horizontalArea.value() - 1243174.49) < 0.5);
}

TEST_CASE("measuring gives metres for a survey in feet") {
    const Measurement measured = measuredIn("EPSG:2263", {{1000000, 200000, -50}, {1003000, 204000, 50}});
    CHECK(std::abs(measured.horizontalDistance - 1524.0070) < 1e-3);
    CHECK(std::abs(measured.heightDifference - 100 * 1200.0 / 3937) < 1e-9);
}

TEST_CASE("measuring takes heights from the geoid if the system does and from the ellipsoid if z is none") {
    CHECK(measuredIn("EPSG:32632+5773", {{540000, 5200000, 700}, {540000, 5210000, 700}}).heightDifference == 0);

    // A plane that touches the equator leaves it as a tangent leaves a circle.
    const Measurement tangent = measuredIn("ENU:0,20", {{0, 0, 0}, {10000, 0, 0}});
    CHECK(std::abs(tangent.heightDifference - (std::hypot(6378137, 10000) - 6378137)) < 1e-4);
    const Measurement mast = measuredIn("EPSG:4978", {{6378137, 0, 0}, {6378167, 0, 0}});
    CHECK(std::abs(mast.heightDifference - 30) < 1e-4);
    CHECK(mast.horizontalDistance < 1e-4);
    CHECK_THROWS_AS(measuredIn("LOCAL", {{0, 0, 0}, {1, 0, 0}}), Error);
}

TEST_CASE("measuring knows how the grid is turned and scaled against the ground") {
    const MapProjection zone({"EPSG:32633", {667294.8211, 6655205.4836, 0}});
    const Vec3d gridNorth = transformDirection({0, 1, 0}, toEastNorthUpAt({}, zone));
    CHECK(std::abs(std::atan2(gridNorth.x, gridNorth.y) * 180 / std::numbers::pi - 2.59867) < 1e-3);
    CHECK(std::abs(lengthOf(gridNorth) - 1 / 0.999943) < 1e-5);
}

}  // namespace osgserial::test
