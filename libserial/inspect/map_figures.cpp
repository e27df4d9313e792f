#include "map_figures.h"

#include <osgserial/assets/map_projection.h>
#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/math/point_map.h>

#include <algorithm>
#include <cmath>

namespace osgserial {
namespace {

/// Straight edges bend in degrees, so the corners are not enough.
std::vector<Vec3d> pointsAllOver(const BoundingBoxd& box) {
    std::vector<Vec3d> points;
    for (const Vec3d& one : cornersOf(box)) {
        for (const Vec3d& other : cornersOf(box)) points.push_back(lerp(one, other, 0.5));
    }
    return points;
}

DegreeBounds degreesOf(const MapProjection& projection, const BoundingBoxd& bounds) {
    const double meridian = projection.toGeodetic(middleOf(bounds)).longitude;
    BoundingBoxd box;
    for (const Vec3d& point : pointsAllOver(bounds)) {
        const Geodetic place = projection.toGeodetic(point);
        const Vec3d degrees{std::remainder(place.longitude - meridian, 360), place.latitude, 0};
        enclose(box, {degrees, degrees});
    }
    // Content around a pole, or around the Earth, has every longitude.
    if (box.maximum.x - box.minimum.x > 180)
        return {-180, box.minimum.y > 0 ? box.minimum.y : -90, 180, box.maximum.y < 0 ? box.maximum.y : 90};
    return {std::remainder(meridian + box.minimum.x, 360), box.minimum.y, std::remainder(meridian + box.maximum.x, 360),
            box.maximum.y};
}

/// A map's metre is not the ground's: Web Mercator's is half of one at 60 degrees.
double groundAreaOfUnitSquare(const MapProjection& projection, const BoundingBoxd& bounds) {
    const auto axes = axesOf(affineWithin(bounds, [&](std::span<Vec3d> points) { projection.toEarth(points); }).matrix);
    return lengthOf(cross(axes[0], axes[1]));
}

void addFigures(MapInfo& info, const MapProjection& projection, const BoundingBoxd& bounds,
                const CoveredArea& covered) {
    Matrix upright;
    double unitSquare = projection.metresPerUnit().x * projection.metresPerUnit().y;
    try {
        if (projection.isOnEarth()) {
            info.degrees = degreesOf(projection, bounds);
            if (projection.kind() == SystemKind::Projected) unitSquare = groundAreaOfUnitSquare(projection, bounds);
        }
        if (projection.kind() == SystemKind::Geocentric) {
            upright = Matrix::translation(projection.georeference().origin) *
                      inverseOf(eastNorthUpAt(projection.toGeodetic(middleOf(bounds)))).value_or(Matrix());
        }
        if (info.isInDegrees) {
            std::vector<Vec3d> points = pointsAllOver(bounds);
            for (Vec3d& point : points) point = projection.toMap(point);
            info.extent = boxAround(points);
        }
    } catch (const Error& error) {
        if (!info.problem) info.problem = error;
    }
    if (const std::optional<double> area = covered ? covered(upright) : std::nullopt) info.area = *area * unitSquare;
}

}  // namespace

MapInfo mapInfo(const Georeference& georeference, const BoundingBoxd& bounds, const CoveredArea& coveredArea) {
    const bool hasContent = !isEmpty(bounds) && isFinite(bounds.maximum - bounds.minimum);
    MapInfo info;
    if (hasContent) info.extent = {bounds.minimum + georeference.origin, bounds.maximum + georeference.origin};
    std::optional<MapProjection> projection;
    try {
        projection.emplace(georeference);
        info.name = projection->name();
        info.heightReference = projection->heightReference();
        info.isInDegrees = projection->kind() == SystemKind::Geographic;
        if (info.isInDegrees) info.extent = {};
        if (projection->isOnEarth() && hasContent) {
            projection->toGeodetic(middleOf(bounds));
            info.datumShift = projection->datumShift();
            info.warnings = projection->warnings();
        }
    } catch (const Error& error) {
        info.problem = error;
        // No figure but the heights above the ellipsoid needs the geoid.
        if (projection) projection = projection->withoutGeoid();
    }
    if (projection && hasContent) addFigures(info, *projection, bounds, coveredArea);
    return info;
}

void checkPlace(const Georeference& georeference, const BoundingBoxd& bounds, const Finding& subject,
                CheckReport& report) {
    const auto addOnce = [&](std::vector<Finding>& findings, const char* kind, const std::string& message) {
        if (std::ranges::count(findings, message, &Finding::message) > 0) return;
        Finding& finding = findings.emplace_back(subject);
        finding.kind = kind;
        finding.message = message;
    };
    // Content around the map's zero has not been given a place, which is no more a fault than having no metadata.xml.
    const Vec3d middle = georeference.origin + (isEmpty(bounds) ? Vec3d() : middleOf(bounds));
    MapInfo info = mapInfo(georeference, {});
    if (info.isInDegrees || std::hypot(middle.x, middle.y) >= 10000) info = mapInfo(georeference, bounds);
    for (const std::string& warning : info.warnings) addOnce(report.notes, "doubtful-place", warning);
    if (!info.problem) return;
    // What this machine lacks is no fault of the scene.
    const bool isFault = info.problem->code() == ErrorCode::Malformed;
    addOnce(isFault ? report.problems : report.notes, isFault ? "bad-georeference" : "no-transformation",
            info.problem->diagnostic().message);
}

}  // namespace osgserial
