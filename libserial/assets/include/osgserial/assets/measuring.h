#pragma once

// Distances, heights and areas between points of a scene. See docs/viewer.md.
//
//     const Measurement field = measurePoints(corners, MapProjection(*survey.georeference));

#include <osgserial/assets/map_projection.h>

#include <optional>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

/// What is horizontal is measured at the mean height of its points.
struct Measurement {
    // Along the points.
    double length = 0;
    double horizontalLength = 0;

    // From the first point to the last.
    double distance = 0;
    double horizontalDistance = 0;
    double heightDifference = 0;

    // Of the polygon that the points enclose. An area is empty if there are under three, or its outline crosses itself.
    double perimeter = 0;
    std::optional<double> horizontalArea = {};
    std::optional<double> slopeArea = {};  ///< In the polygon's own plane, as of a roof or a wall.
};

/// In the points' own units. `up` has length 1.
Measurement measurePoints(std::span<const Vec3d> points, const Vec3d& up = {0, 0, 1});

/// In metres on the ground, whatever the map's unit and scale. Throws Error as MapProjection::toEarth() does, also for
/// a local system.
Measurement measurePoints(std::span<const Vec3d> scenePoints, const MapProjection& projection);

/// Takes a direction at that point of the scene to metres east, north and up. Throws Error likewise.
Matrix toEastNorthUpAt(const Vec3d& scenePoint, const MapProjection& projection);

}  // namespace osgserial
#pragma GCC visibility pop
