#include <osgserial/assets/map_projection.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>
#include <proj.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <thread>

#include "support/catch.h"
#include "support/scenes.h"

namespace osgserial::test {
namespace {

constexpr double usFoot = 1200.0 / 3937;

/// WKT that claims to be EPSG:4547, whose meridian is 114.
std::string gaussKrueger(const std::string& meridian, const std::string& spheroid = "6378137,298.257222101") {
    return R"(PROJCS["CGCS2000 / 3-degree Gauss-Kruger CM 114E", GEOGCS["China Geodetic Coordinate System 2000",
        DATUM["China_2000",SPHEROID["CGCS2000",)" +
           spheroid + R"(]], PRIMEM["Greenwich",0], UNIT["degree",0.0174532925199433]],
        PROJECTION["Transverse_Mercator"], PARAMETER["latitude_of_origin",0], PARAMETER["central_meridian",)" +
           meridian + R"(], PARAMETER["scale_factor",1], PARAMETER["false_easting",500000],
        PARAMETER["false_northing",0], UNIT["metre",1], AUTHORITY["EPSG","4547"]])";
}

struct SystemCase {
    std::string system;
    Vec3d origin;
    bool isNorthingFirst = false;
    std::string forProj = {};  ///< Another spelling, if the reference is to use one.
    double heightScale = 1;
};

/// As cs2cs does it, point by point.
std::vector<Vec3d> placedByProj(const SystemCase& given, std::vector<Vec3d> points) {
    PJ_CONTEXT* const context = proj_context_create();
    proj_context_set_enable_network(context, 0);
    const std::string& system = given.forProj.empty() ? given.system : given.forProj;
    PJ* const operation = proj_create_crs_to_crs(context, system.c_str(), "EPSG:4978", nullptr);
    REQUIRE(operation != nullptr);
    for (Vec3d& point : points) {
        point += given.origin;
        if (given.isNorthingFirst) std::swap(point.x, point.y);
        const PJ_XYZ result =
            proj_trans(operation, PJ_FWD, proj_coord(point.x, point.y, point.z * given.heightScale, HUGE_VAL)).xyz;
        point = {result.x, result.y, result.z};
    }
    proj_destroy(operation);
    proj_context_destroy(context);
    return points;
}

std::vector<Vec3d> scatteredPoints(std::size_t count, double reach) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> across(-reach, reach), up(-100, 900);
    std::vector<Vec3d> points(count);
    for (Vec3d& point : points) point = {across(random), across(random), up(random)};
    return points;
}

double largestGap(const std::vector<Vec3d>& first, const std::vector<Vec3d>& second) {
    double largest = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        const double gap = lengthOf(first[i] - second[i]);
        if (!(gap <= largest)) largest = std::isnan(gap) ? HUGE_VAL : gap;
    }
    return largest;
}

Vec3d onEarth(const Georeference& place, Vec3d point = {}) {
    MapProjection(place).toEarth({&point, 1});
    return point;
}

}  // namespace

TEST_CASE("points up to 15 km from the origin lie within 0.1 mm of where PROJ puts them") {
    const SystemCase given = GENERATE(
        SystemCase{"EPSG:32733", {715000, 7503000, 1650}}, SystemCase{"EPSG:4547", {501000, 2488000, 0}, true},
        SystemCase{" epsg: 4547 + 5773", {501000, 2488000, 0}, true, "EPSG:4547+5773"},
        SystemCase{"EPSG::32632+EPSG::5773", {510000, 5400000, 0}, false, "EPSG:32632+5773"},
        SystemCase{"32632+5773", {510000, 5400000, 0}, false, "EPSG:32632+5773"},
        SystemCase{
            gaussKrueger("113.37"), {501000, 2488000, 0}, false, "+proj=tmerc +lon_0=113.37 +x_0=500000 +ellps=GRS80"},
        SystemCase{gaussKrueger("114", "6379137,298.257222101"), {501000, 2488000, 0}},
        SystemCase{"EPSG:27700", {400000, 300000, 0}}, SystemCase{"EPSG:31467", {3500000, 5400000, 0}, true},
        SystemCase{"EPSG:2053", {50000, 2900000, 1500}}, SystemCase{"EPSG:5513", {740000, 1040000, 0}, true},
        SystemCase{"EPSG:32661", {2100000, 1500000, 0}, true}, SystemCase{"EPSG:3857", {1000000, 9000000, 0}},
        SystemCase{"EPSG:4978", {4157000, 671000, 4774000}},
        SystemCase{"EPSG:2263", {1000000, 200000, 50}, false, "", usFoot},
        SystemCase{"+proj=utm +zone=33 +datum=WGS84 +units=us-ft +vunits=m", {1640000, 16400000, 50}},
        SystemCase{"+init=epsg:32633", {500000, 5000000, 0}, false, "EPSG:32633"},
        SystemCase{"+proj=utm +zone=33 +datum=WGS84 +geoidgrids=@egm96_15.gtx",
                   {500000, 5000000, 0},
                   false,
                   "EPSG:32633+5773"},
        SystemCase{"+proj=tmerc +lon_0=114 +x_0=500000 +ellps=krass +towgs84=15,-154,-82,0,0,1,2",
                   {501000, 2488000, 0}});
    CAPTURE(given.system);
    const MapProjection projection({given.system, given.origin});
    const std::vector<Vec3d> scene = scatteredPoints(500, 15000);
    std::vector<Vec3d> points = scene;
    projection.toEarth(points);
    CHECK(largestGap(points, placedByProj(given, scene)) < 1e-4);
    // PROJ's datum shifts return only to within millimetres.
    projection.fromEarth(points);
    CHECK(largestGap(points, scene) < (projection.datumShift().empty() ? 1e-4 : 0.02));
    CHECK(projection.fromMap(projection.toMap({1, 2, 3})) == Vec3d{1, 2, 3});
}

TEST_CASE("a point has the same place in every call and thread") {
    const Georeference place{"EPSG:32632+5773", {510000, 5400000, 0}};
    const std::vector<Vec3d> scene = scatteredPoints(400, 20000);
    const MapProjection shared(place), other(place);
    std::vector<Vec3d> first = scene, second = scene, oneByOne = scene;
    std::thread thread([&] { shared.toEarth(first); });
    shared.toEarth(second);
    thread.join();
    for (std::size_t i = oneByOne.size(); i-- > 0;) other.toEarth({&oneByOne[i], 1});
    CHECK((first == second && first == oneByOne));
}

TEST_CASE("the origin of an ENU system is a point in its tangent frame") {
    const Matrix frame = eastNorthUpAt({35.9, 117.1, 0});
    CHECK(lengthOf(onEarth({"ENU:35.9,117.1", {-958, -993, 69}}, {8, 3, 1}) - transformPoint({-950, -990, 70}, frame)) <
          1e-6);
    CHECK(lengthOf(onEarth({"enu: 0, 90", {}}, {1, 2, 3}) - Vec3d{-1, 6378140, 2}) < 1e-6);

    const Geodetic place = MapProjection(eastNorthUpReference({-89.25, -70.125, 8800})).toGeodetic({});
    CHECK(lengthOf(Vec3d{place.latitude, place.longitude, place.height / 1e5} - Vec3d{-89.25, -70.125, 0.088}) < 1e-11);
}

TEST_CASE("a scene in a geographic system is metres east, north and up of its origin") {
    const MapProjection projection({"EPSG:4326", {113.4, 22.5, 30}});
    CHECK(lengthOf(onEarth(projection.georeference(), {900, 50, 4}) -
                   onEarth({"ENU:22.5,113.4", {0, 0, 30}}, {900, 50, 4})) < 1e-5);
    const Vec3d onMap = projection.toMap({900, 0, 0});
    CHECK(std::abs(onMap.x - 113.40875) < 1e-5);
    CHECK(lengthOf(projection.fromMap(onMap) - Vec3d{900, 0, 0}) < 1e-5);
    CHECK(projection.metresPerUnit() == Vec3d{1, 1, 1});
}

TEST_CASE("tiles may hold whole map coordinates, with an origin of zero") {
    const Vec3d point{3500000, 5400000, 20};
    CHECK(lengthOf(onEarth({"EPSG:31467", {}}, point) - onEarth({"EPSG:31467", point})) < 1e-4);
}

TEST_CASE("a scene may lie at the zero of a map that holds it, or lead back from a far origin") {
    CHECK(std::abs(MapProjection({"EPSG:6677", {}}).toGeodetic({}).latitude - 36) < 1e-7);
    CHECK(lengthOf(onEarth({"ENU:22.5,114", {-500000, 0, 0}}, {500000, 0, 0}) - onEarth({"ENU:22.5,114", {}})) < 1e-6);
}

TEST_CASE("a system says what its heights are") {
    const auto heightsOf = [](const std::string& system) { return MapProjection({system}).heightReference(); };
    CHECK(heightsOf("EPSG:4547") == "the ellipsoid");
    CHECK(heightsOf("EPSG:4547+5773") == "EGM96 height");
    CHECK(heightsOf("EPSG:2263") == "the ellipsoid, unit: US survey foot");
    CHECK(heightsOf("COMPD_CS[\"\"," + gaussKrueger("114") +
                    R"(,VERT_CS["h",VERT_DATUM["Ellipsoid",2002],UNIT["metre",1]]])") == "the ellipsoid");

    const MapProjection local({R"(LOCAL_CS["site",LOCAL_DATUM["none",0],UNIT["foot",0.3048]])", {10, 20, 0}});
    CHECK_FALSE(local.isOnEarth());
    CHECK(local.metresPerUnit() == Vec3d{0.3048, 0.3048, 0.3048});
    CHECK(local.toMap({1, 1, 1}) == Vec3d{11, 21, 1});
}

TEST_CASE("what would give a wrong place is refused, with the cause and the way on") {
    struct Refusal {
        Georeference place;
        std::string cause, wayOn;
    };
    const Vec3d inChina{501000, 3388000, 0}, inEurope{500000, 5000000, 0};
    const Refusal given = GENERATE_COPY(
        Refusal{{"", {}}, "local", "--srs and --origin"}, Refusal{{"Local", {}}, "local", "--srs and --origin"},
        Refusal{{"EPSG:99999", {}}, "not understood", "--srs"}, Refusal{{"Amers", {}}, "not understood", "--srs"},
        Refusal{{"EPSG:5773", {}}, "not projected", "--srs"},
        Refusal{{"+proj=pipeline +step +proj=affine", {}}, "no coordinate reference system", "--srs"},
        Refusal{{"ENU:113.4,22.5", {}}, "latitude and then longitude", "--srs"},
        Refusal{{"EPSG:4326", {22.5, 113.4, 0}}, "longitude must come first", "--origin"},
        Refusal{{"EPSG:4326", {}}, "in degrees", "--origin"},
        Refusal{{"EPSG:4547", {3388000, 501000, 0}}, "easting must come first", "--origin"},
        Refusal{{gaussKrueger("113"), {3388000, 501000, 0}}, "easting must come first", "--origin"},
        Refusal{{"EPSG:4526", inChina}, "zone number", "--origin"},
        Refusal{{"EPSG:4547", {}}, "outside the area", "--origin"},
        Refusal{{"EPSG:32650", {}}, "outside the area", "--origin"},
        Refusal{{gaussKrueger("113"), {113.1, 22.5, 0}}, "outside the area", "--origin"},
        Refusal{{"ENU:22.5,114", inChina}, "must be metres", "--origin"},
        Refusal{{"ENU:22.5,114", {114, 22.5, 30}}, "must be metres", "--origin"},
        Refusal{{"EPSG:4547+5737", inChina}, "no geoid grid", "--height-offset"},
        Refusal{{"EPSG:32633+5798", inEurope}, "grid", "--height-offset"},
        Refusal{{"+proj=utm +zone=33 +datum=WGS84 +geoidgrids=@absent.gtx", inEurope},
                "grid absent.gtx",
                "--height-offset"},
        Refusal{{"EPSG:2383", inChina}, "no shift to WGS 84", "+ellps=IAU76"},
        Refusal{{"EPSG:2435", inChina}, "no shift to WGS 84", "+towgs84="},
        Refusal{{gaussKrueger("114", "6378245,298.3"), inChina}, "no shift to WGS 84", "+towgs84="});
    const std::string message = errorOf([&] { requirePlaceOnEarth(given.place, Vec3d()); }).what();
    CAPTURE(given.place.system, message);
    CHECK(message.find(given.cause) != std::string::npos);
    CHECK(message.find(given.wayOn) != std::string::npos);
}

TEST_CASE("a point that the system cannot hold is an error, and one that is no number stays so") {
    const Georeference place{"EPSG:32633", {500000, 5000000, 0}};
    CHECK(errorOf([&] { onEarth(place, {1e8, 0, 0}); }).code() == ErrorCode::Unsupported);
    std::vector<Vec3d> points{{NAN, 0, 0}, {}};
    MapProjection(place).toEarth(points);
    CHECK_FALSE(isFinite(points[0]));
    CHECK(points[1] == onEarth(place));
}

TEST_CASE("a rough datum shift and a distant origin are warnings") {
    const auto warningsOf = [](const Georeference& place) { return MapProjection(place).warnings(); };
    CHECK(warningsOf({"EPSG:4547", {501000, 2488000, 0}}).empty());
    CHECK(warningsOf({"EPSG:32633", {200000, 5000000, 0}}).empty());
    CHECK(warningsOf({"EPSG:4547", {990000, 2488000, 0}}).at(0).find("km outside") != std::string::npos);
    CHECK(warningsOf({"EPSG:2435", {501000, 2488000, 0}}).at(0).find("good to 15 m") != std::string::npos);
}

TEST_CASE("systems are compared by their parameters") {
    CHECK(isSameSystem("EPSG:4547", gaussKrueger("114")));
    CHECK_FALSE(isSameSystem("EPSG:4547", gaussKrueger("113.37")));
    CHECK_FALSE(isSameSystem("EPSG:4547", "EPSG:4547+5773"));
    CHECK(isSameSystem("EPSG:32633", "+proj=utm +zone=33 +datum=WGS84"));
    CHECK(isSameSystem("ENU:22.5,113", "ENU:22.50,113.0"));
    CHECK(isSameSystem("made up", "Made  Up"));
    CHECK_FALSE(isSameSystem("made up", "EPSG:4547"));
    CHECK(isGeographic("EPSG:4490+5773"));
    CHECK_FALSE((isGeographic("EPSG:4547") || isGeographic("ENU:1,2") || isGeographic("made up")));
}

}  // namespace osgserial::test
