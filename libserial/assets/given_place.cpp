#include "given_place.h"

#include <osgserial/assets/map_projection.h>
#include <osgserial/core/sources.h>
#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <cmath>

namespace osgserial {
namespace {

/// An origin that was meant for another kind of system, or none at all, would put the scene far from its place.
void requireFittingOrigin(const Georeference& own, const MapProjection& projection, const BoundingBoxd& box) {
    constexpr double largestLocalCoordinate = 10'000, largestOffsetInPlane = 100'000;
    const Vec3d& origin = projection.georeference().origin;
    const auto distanceOf = [](const Vec3d& point) { return std::hypot(point.x, point.y); };
    const auto require = [&](bool fits, const std::string& cause) {
        if (fits) return;
        throw Error(ErrorCode::Misuse, "--srs " + inQuotes(projection.name()) + " needs --origin too, since " + cause);
    };
    switch (projection.kind()) {
        case SystemKind::Local: return;
        case SystemKind::EastNorthUp:
            return require(distanceOf(origin) < largestOffsetInPlane && !hasOriginInDegrees(own),
                           "the scene's own origin is in map coordinates");
        case SystemKind::Geographic:
            return require(distanceOf(origin) > 0 && hasOriginInDegrees(projection.georeference()),
                           "the scene has no origin in degrees");
        case SystemKind::Projected:
        case SystemKind::Geocentric:
            return require(
                distanceOf(origin) > largestLocalCoordinate ||
                    distanceOf(middleOf(box)) > largestLocalCoordinate + distanceOf(box.maximum - box.minimum),
                "the scene has no origin on the map and its coordinates are no map coordinates");
    }
}

Vec3d oneMetreUp(const MapProjection& projection, const BoundingBoxd& box) {
    if (projection.kind() != SystemKind::Geocentric) return {0, 0, 1 / projection.metresPerUnit().z};
    return axesOf(eastNorthUpAt(projection.toGeodetic(middleOf(box))))[2];
}

bool canPlace(const MapProjection& projection, const Vec3d& point) try {
    projection.toGeodetic(point);
    return true;
} catch (const Error&) {
    return false;
}

}  // namespace

Georeference withGivenPlace(const std::optional<Georeference>& own, const PlaceOverride& given,
                            const BoundingBoxd& box) {
    if (!own && !given.system) {
        throw Error(ErrorCode::Misuse, std::string(given.origin ? "--origin" : "--height-offset") +
                                           " needs --srs too, since nothing says which reference system this is in");
    }
    Georeference place = own.value_or(Georeference());
    if (given.system) place.system = *given.system;
    if (given.origin) place.origin = *given.origin;
    if (!given.system && given.heightOffset == 0) return place;

    const MapProjection projection(place);
    const BoundingBoxd content = isEmpty(box) ? BoundingBoxd{{}, {}} : box;
    if (given.system && !given.origin) requireFittingOrigin(own.value_or(Georeference()), projection, content);
    if (given.heightOffset == 0) return place;

    place.origin += oneMetreUp(projection, content) * given.heightOffset;
    // The offset stands in for a geoid whose grid is missing.
    const MapProjection plain = projection.withoutGeoid();
    const bool hasGeoid = plain.georeference().system != place.system;
    if (hasGeoid && !canPlace(projection, middleOf(content)) && canPlace(plain, middleOf(content)))
        place.system = plain.georeference().system;
    return place;
}

std::optional<Georeference> statedPlaceUnlessReplaced(const Document& document) try {
    return statedGeoreferenceOf(document);
} catch (const Error&) {
    if (!document.sources || !replacesWholePlace(document.sources->place())) throw;
    return std::nullopt;
}

void requireOneInputFor(const PlaceOverride& given, std::size_t inputs) {
    if (inputs < 2 || !(given.system || given.origin)) return;
    throw Error(ErrorCode::Misuse,
                std::string(given.origin ? "--origin" : "--srs") +
                    " would replace what tells these inputs apart; convert each with its own place first, or put them "
                    "into one folder");
}

}  // namespace osgserial
