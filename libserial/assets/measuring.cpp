#include <osgserial/assets/measuring.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace osgserial {
namespace {

/// A point with its own vertical.
struct Station {
    Vec3d point;
    Vec3d up;
    double height = 0;
};

double horizontalDistanceBetween(const Station& from, const Station& to) {
    const double chord = lengthOf(cross(to.point - from.point, normalized(from.up + to.up)));
    const double sineOfHalfArc = std::min(lengthOf(to.up - from.up) / 2, 1.0);
    return sineOfHalfArc > 0 ? chord * std::asin(sineOfHalfArc) / sineOfHalfArc : chord;
}

/// As seen along `sight`.
bool crossesItself(const std::vector<Vec3d>& outline, const Vec3d& sight) {
    const auto corner = [&](std::size_t i) { return outline[i % outline.size()]; };
    const auto separatesEnds = [&](std::size_t edge, std::size_t other) {
        const Vec3d left = cross(sight, corner(edge + 1) - corner(edge));
        return (dot(corner(other) - corner(edge), left) > 0) != (dot(corner(other + 1) - corner(edge), left) > 0);
    };
    for (std::size_t edge = 0; edge < outline.size(); ++edge) {
        for (std::size_t other = edge + 2; other < outline.size() - (edge == 0 ? 1 : 0); ++other) {
            if (separatesEnds(edge, other) && separatesEnds(other, edge)) return true;
        }
    }
    return false;
}

/// Square to the polygon's plane, and as long as its area. Empty if its outline crosses itself.
std::optional<Vec3d> areaVectorOf(std::vector<Vec3d> outline) {
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.size() > 1 && outline.back() == outline.front()) outline.pop_back();
    Vec3d sum, largest;  // The halves of a figure of eight cancel, so the sum cannot tell the plane.
    for (std::size_t i = 2; i < outline.size(); ++i) {
        const Vec3d triangle = cross(outline[i - 1] - outline[0], outline[i] - outline[0]) / 2;
        sum += triangle;
        if (lengthOf(triangle) > lengthOf(largest)) largest = triangle;
    }
    const bool hasPlane = lengthOf(sum) > lengthOf(largest);
    return crossesItself(outline, hasPlane ? sum : largest) ? std::nullopt : std::optional(sum);
}

Measurement measureStations(const std::vector<Station>& stations) {
    Measurement result;
    if (stations.empty()) return result;
    for (std::size_t i = 1; i < stations.size(); ++i) {
        result.length += lengthOf(stations[i].point - stations[i - 1].point);
        result.horizontalLength += horizontalDistanceBetween(stations[i - 1], stations[i]);
    }
    const Station &first = stations.front(), &last = stations.back();
    result.distance = lengthOf(last.point - first.point);
    result.horizontalDistance = horizontalDistanceBetween(first, last);
    result.heightDifference = last.height - first.height;
    result.perimeter = result.length + result.distance;
    if (stations.size() < 3) return result;

    double meanHeight = 0;
    for (const Station& station : stations) meanHeight += station.height / static_cast<double>(stations.size());
    std::vector<Vec3d> sloping, level;
    for (const Station& station : stations) {
        sloping.push_back(station.point);
        level.push_back(station.point + station.up * (meanHeight - station.height));
    }
    if (const std::optional<Vec3d> area = areaVectorOf(sloping)) result.slopeArea = lengthOf(*area);
    if (const std::optional<Vec3d> area = areaVectorOf(level)) result.horizontalArea = lengthOf(*area);
    return result;
}

}  // namespace

Measurement measurePoints(std::span<const Vec3d> points, const Vec3d& up) {
    std::vector<Station> stations;
    for (const Vec3d& point : points) stations.push_back({point, up, dot(point, up)});
    return measureStations(stations);
}

Measurement measurePoints(std::span<const Vec3d> scenePoints, const MapProjection& projection) {
    // A system's own heights may follow the geoid, as a level does. In the others, z is no height.
    const bool hasHeights = projection.kind() == SystemKind::Projected || projection.kind() == SystemKind::Geographic;
    std::vector<Station> stations;
    for (const Vec3d& point : scenePoints) {
        const Geodetic place = projection.toGeodetic(point);
        stations.push_back({earthPointOf(place), axesOf(eastNorthUpAt(place))[2],
                            hasHeights ? projection.toMap(point).z * projection.metresPerUnit().z : place.height});
    }
    return measureStations(stations);
}

Matrix toEastNorthUpAt(const Vec3d& scenePoint, const MapProjection& projection) {
    const Vec3d unit = projection.metresPerUnit();
    const std::array<Vec3d, 3> steps{{{1 / unit.x, 0, 0}, {0, 1 / unit.y, 0}, {0, 0, 1 / unit.z}}};
    const auto [east, north, up] = axesOf(eastNorthUpAt(projection.toGeodetic(scenePoint)));
    Matrix result;
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
        std::array ends{scenePoint - steps[axis], scenePoint + steps[axis]};
        projection.toEarth(ends);
        const Vec3d rate = (ends[1] - ends[0]) / (2 * lengthOf(steps[axis]));
        result.rows[axis] = {dot(rate, east), dot(rate, north), dot(rate, up), 0};
    }
    return result;
}

}  // namespace osgserial
