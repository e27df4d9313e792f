#pragma once

// From a scene's coordinates to the map and the Earth, through PROJ. See docs/map-coordinates.md.
//
//     const MapProjection projection(*survey.georeference);
//     const Geodetic place = projection.toGeodetic({120, 35, 8});

#include <osgserial/assets/georeference.h>

#include <memory>
#include <span>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// A place in WGS 84.
struct Geodetic {
    double latitude = 0;   ///< Degrees.
    double longitude = 0;  ///< Degrees.
    double height = 0;     ///< Metres above the ellipsoid.
};

/// Earth-centred, Earth-fixed coordinates (EPSG:4978), in metres.
Vec3d earthPointOf(const Geodetic& place);
Geodetic geodeticOf(const Vec3d& earthPoint);

/// From metres east, north and up of a place to Earth-centred coordinates.
Matrix eastNorthUpAt(const Geodetic& place);

/// Threads may share one, and making another for the same system is cheap. It never uses the network.
class MapProjection {
public:
    /// Throws Error if the system cannot be understood. A local one can, but is not on the Earth.
    explicit MapProjection(Georeference georeference);

    const Georeference& georeference() const { return georeference_; }
    /// Such as "WGS 84 / UTM zone 33S".
    std::string name() const;
    /// What heights are measured from, such as "the ellipsoid" or "EGM96 height".
    std::string heightReference() const;
    /// The length of the scene's units along x, y and z.
    Vec3d metresPerUnit() const;

    /// Easting, northing and height in the reference system. One in degrees has longitude and latitude.
    Vec3d toMap(const Vec3d& scenePoint) const;
    Vec3d fromMap(const Vec3d& mapPoint) const;

    /// False for a local system. What follows then throws an Error that names --srs and --origin. It also throws for a
    /// missing grid, and for a point that the system cannot place.
    bool isOnEarth() const;
    /// Between the scene's and Earth-centred coordinates, in place, within 0.02 mm of PROJ.
    void toEarth(std::span<Vec3d> points) const;
    void fromEarth(std::span<Vec3d> points) const;
    Geodetic toGeodetic(const Vec3d& scenePoint) const;

private:
    struct System;

    Georeference georeference_;
    std::shared_ptr<const System> system_;
};

/// For work that needs a place on the Earth. Throws an Error that names --srs and --origin if there is none.
MapProjection requirePlaceOnEarth(const std::optional<Georeference>& georeference);

/// `ENU:latitude,longitude`, whose scene coordinates are those of eastNorthUpAt().
Georeference eastNorthUpReference(const Geodetic& place);

}  // namespace osgserial
#pragma GCC visibility pop
