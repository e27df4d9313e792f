#pragma once

// From a scene's coordinates to the map and the Earth, through PROJ. See docs/map-coordinates.md.
//
//     const MapProjection projection(*survey.georeference);
//     const Geodetic place = projection.toGeodetic({120, 35, 8});

#include <osgserial/assets/georeference.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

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

enum class SystemKind {
    Local,        ///< Not on the Earth.
    EastNorthUp,  ///< `ENU:`, a plane that touches the ellipsoid.
    Projected,
    Geographic,  ///< The origin is longitude, latitude and height, and the scene is metres east, north and up of it.
    Geocentric,  ///< The scene's axes are the Earth's, so z is not up.
};

/// Threads may share one. Copies are cheap, and share the work done so far. It never uses the network.
///
/// One datum shift serves the whole scene: the one at its origin. An origin within 10,000 units of 0,0 says nothing,
/// since the tiles may hold whole map coordinates; the first point that is converted then takes its place.
class MapProjection {
public:
    /// Throws Error if the system cannot be understood. A local one can, but is not on the Earth.
    explicit MapProjection(Georeference georeference);

    const Georeference& georeference() const;
    SystemKind kind() const;
    /// Such as "WGS 84 / UTM zone 33S".
    std::string name() const;
    /// What heights are measured from, such as "the ellipsoid" or "EGM96 height", and their unit unless it is the
    /// metre.
    std::string heightReference() const;
    /// The length of the scene's units along x, y and z.
    Vec3d metresPerUnit() const;
    /// The same with its heights taken as above the ellipsoid, for longitudes and latitudes where a geoid grid is
    /// missing.
    MapProjection withoutGeoid() const;

    /// Easting, northing and height in the reference system. One in degrees has longitude and latitude, and throws as
    /// toEarth() does.
    Vec3d toMap(const Vec3d& scenePoint) const;
    Vec3d fromMap(const Vec3d& mapPoint) const;

    /// False for a local system. What follows then throws an Error that names --srs and --origin. It also throws for a
    /// missing grid or datum shift, and for an origin or a point that the system cannot hold.
    bool isOnEarth() const { return kind() != SystemKind::Local; }
    /// Between the scene's and Earth-centred coordinates, in place, within 0.1 mm of PROJ. A point has the same result
    /// in every call. One that is not finite stays so.
    void toEarth(std::span<Vec3d> points) const;
    void fromEarth(std::span<Vec3d> points) const;
    Geodetic toGeodetic(const Vec3d& scenePoint) const;
    /// The way to WGS 84, such as "OSGB36 to WGS 84 (6), good to 2 m". Empty if nothing is shifted.
    std::string datumShift() const;
    /// Reasons to doubt the place, for the user: a rough datum shift, or an origin outside the system's area.
    std::vector<std::string> warnings() const;

private:
    struct State;

    std::shared_ptr<State> state_;
};

/// For work that needs a place on the Earth. Throws an Error that names --srs and --origin if there is none. With a
/// point in the `middle` of the scene, it also throws now what toEarth() would.
MapProjection requirePlaceOnEarth(const std::optional<Georeference>& georeference,
                                  const std::optional<Vec3d>& middle = {});

/// Whether two texts define one system, as a code and its WKT do. One that is not understood equals only the same text,
/// but for letter case and white space.
bool isSameSystem(const std::string& first, const std::string& second);

/// Whether the system is geographic. False if it is not understood.
bool isGeographic(const std::string& system);

/// `ENU:latitude,longitude`, whose scene coordinates are those of eastNorthUpAt().
Georeference eastNorthUpReference(const Geodetic& place);

}  // namespace osgserial
#pragma GCC visibility pop
