// Every vertex of a written tileset against PROJ. Each reference is a pipeline that is spelled out here, so it depends
// neither on MapProjection nor on how PROJ reads a code or a WKT.

#include <osgserial/math/matrices.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/vectors.h>
#include <proj.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <span>

#include "placed_tiles.h"
#include "support/surveys.h"
#include "tools/command_support.h"

namespace osgserial::test {
namespace {

constexpr double oneMillimetre = 0.001;

struct MapSystem {
    std::string text;
    Vec3d origin;
    std::string toEarth;  ///< The steps of a pipeline from easting, northing and height.
    double metresPerUnit = 1;
};

MapSystem projectedSystem(const std::string& text, const Vec3d& origin, const std::string& projection) {
    return {text, origin, "+step +inv " + projection + " +step +proj=cart +ellps=WGS84"};
}

MapSystem utmSouth() {
    return projectedSystem("EPSG:32733", {715000, 7503000, 1650}, "+proj=utm +zone=33 +south +ellps=WGS84");
}

/// It claims the code of the zone at 114 degrees east, as real surveys do.
constexpr const char* ownMeridianWkt =
    R"(PROJCS["Site grid",GEOGCS["China Geodetic Coordinate System 2000",DATUM["China_2000",)"
    R"(SPHEROID["CGCS2000",6378137,298.257222101]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],)"
    R"(AUTHORITY["EPSG","4490"]],PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",0],)"
    R"(PARAMETER["central_meridian",114.75],PARAMETER["scale_factor",1],PARAMETER["false_easting",500000],)"
    R"(PARAMETER["false_northing",0],UNIT["metre",1],AUTHORITY["EPSG","4547"]])";

std::vector<MapSystem> mapSystems() {
    const std::string gaussKruger = "+proj=tmerc +x_0=500000 +ellps=GRS80 +lon_0=";
    return {
        utmSouth(),
        projectedSystem("EPSG:4547", {431000, 2551000, 40}, gaussKruger + "114"),  // It has northing first.
        projectedSystem(ownMeridianWkt, {503000, 2551000, 0}, gaussKruger + "114.75"),
        projectedSystem("EPSG:3857", {1190000, 8380000, 90}, "+proj=webmerc +ellps=WGS84"),
        {"ENU:-33.9,151.2", {30, -20, 55}, "+step +inv +proj=topocentric +lat_0=-33.9 +lon_0=151.2 +ellps=WGS84"},
        {"EPSG:2263",
         {990000, 210000, 120},
         "+step +proj=unitconvert +xy_in=us-ft +z_in=us-ft +xy_out=m +z_out=m +step +inv +proj=lcc "
         "+lat_0=40.1666666666667 +lon_0=-74 +lat_1=41.0333333333333 +lat_2=40.6666666666667 +x_0=300000 +ellps=GRS80 "
         "+step +proj=cart +ellps=WGS84",
         1200.0 / 3937},
        projectedSystem("EPSG:32632+5773", {540000, 5360000, 720},
                        "+proj=utm +zone=32 +ellps=WGS84 +step +proj=vgridshift +grids=egm96_15.gtx +multiplier=1"),
    };
}

/// The vertices and triangles of all levels.
struct AllLevels {
    std::vector<Vec3d> vertices;
    std::size_t triangles = 0;

    void add(const Ref<Node>& node) {
        if (const auto group = as<Group>(node)) {
            for (const Ref<Node>& child : group->children) add(child);
            return;
        }
        for (const auto& drawable : as<Geode>(node)->drawables) {
            const Ref<Geometry> mesh = as<Geometry>(drawable);
            for (const Vec3f& vertex : as<Vec3Array>(mesh->vertexArray)->elements)
                vertices.push_back(inDoubles(vertex));
            for (const auto& set : mesh->primitiveSets) {
                const auto shorts = as<DrawElementsUShort>(set);
                triangles += (shorts ? shorts->indices.size() : as<DrawElementsUInt>(set)->indices.size()) / 3;
            }
        }
    }

    void add(const PlacedTile& tile) {
        vertices.insert(vertices.end(), tile.vertices.begin(), tile.vertices.end());
        triangles += tile.triangles;
        for (const PlacedTile& child : tile.children) add(child);
    }
};

AllLevels placedByProj(const std::filesystem::path& survey, const MapSystem& system) {
    AllLevels all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(survey)) {
        if (entry.path().extension() == ".osgb") all.add(readNode(entry.path()));
    }
    const std::unique_ptr<PJ, decltype(&proj_destroy)> pipeline(
        proj_create(nullptr, ("+proj=pipeline " + system.toEarth).c_str()), proj_destroy);
    REQUIRE(pipeline);
    for (Vec3d& vertex : all.vertices) {
        const Vec3d map = vertex + system.origin;
        const PJ_XYZ earth = proj_trans(pipeline.get(), PJ_FWD, proj_coord(map.x, map.y, map.z, HUGE_VAL)).xyz;
        vertex = {earth.x, earth.y, earth.z};
    }
    REQUIRE(!all.vertices.empty());
    REQUIRE(std::ranges::all_of(all.vertices, isFinite<Vec3d>));
    return all;
}

/// Calls `use` with the index of each point, and each other that lies within `reach` of it.
template <class Use>
void forEachPairWithin(double reach, const std::vector<Vec3d>& points, std::vector<Vec3d> others, const Use& use) {
    std::ranges::sort(others, {}, &Vec3d::x);
    for (std::size_t i = 0; i < points.size(); ++i) {
        auto other = std::ranges::lower_bound(others, points[i].x - reach, {}, &Vec3d::x);
        for (; other != others.end() && other->x <= points[i].x + reach; ++other) {
            if (std::abs(other->y - points[i].y) <= reach && lengthOf(*other - points[i]) <= reach) use(i, *other);
        }
    }
}

/// How many of the points have no other within a millimetre.
std::ptrdiff_t countAstray(const std::vector<Vec3d>& points, const std::vector<Vec3d>& others) {
    std::vector<bool> isMatched(points.size());
    forEachPairWithin(oneMillimetre, points, others, [&](std::size_t i, const Vec3d&) { isMatched[i] = true; });
    return std::count(isMatched.begin(), isMatched.end(), false);
}

/// The vertices of a generated survey either coincide or lie millimetres apart.
double widestSeam(const std::vector<Vec3d>& vertices) {
    double widest = 0;
    forEachPairWithin(2 * oneMillimetre, vertices, vertices, [&](std::size_t i, const Vec3d& other) {
        widest = std::max(widest, lengthOf(other - vertices[i]));
    });
    return widest;
}

/// For each of the box's six faces, the metres by which the furthest point lies beyond it.
std::array<double, 6> overhangsOf(std::span<const Vec3d> points, const Matrix& box) {
    std::array<double, 6> overhangs{};
    overhangs.fill(-HUGE_VAL);
    const Vec3d center = transformPoint({}, box);
    for (std::size_t face = 0; face < 6; ++face) {
        const Vec3d half = axesOf(box)[face / 2] * (face % 2 == 0 ? 1 : -1), outward = normalized(half);
        const double limit = dot(center, outward) + lengthOf(half);
        for (const Vec3d& point : points) overhangs[face] = std::max(overhangs[face], dot(point, outward) - limit);
    }
    return overhangs;
}

void checkBounds(const PlacedTile& tile) {
    constexpr double rounding = 1e-6, mostSlack = 0.01;
    INFO("the tile of " + tile.content);
    AllLevels below;
    below.add(tile);
    const std::array<double, 6> overhangs = overhangsOf(below.vertices, tile.box);
    CHECK(std::ranges::max(overhangs) <= rounding);
    CHECK(std::ranges::min(overhangs) >= -mostSlack);
    for (const PlacedTile& child : tile.children) {
        std::array<Vec3d, 8> corners;
        for (unsigned i = 0; i < 8; ++i)
            corners[i] = transformPoint({i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, i & 4 ? 1.0 : -1.0}, child.box);
        CHECK(std::ranges::max(overhangsOf(corners, tile.box)) <= rounding);
        checkBounds(child);
    }
}

/// Converts the survey, checks its bounds, and returns what the tileset holds.
AllLevels convertedToTiles(const std::filesystem::path& survey, const std::string& options = {}) {
    const TemporaryFolder folder;
    warningsOf(folder, "osgserial convert " + shellWord(survey.string()) + " out --to 3dtiles " + options);
    const PlacedTile root = placeTileset(folder / "out/tileset.json");
    checkBounds(root);
    AllLevels all;
    all.add(root);
    return all;
}

void checkSameSurface(const AllLevels& written, const AllLevels& expected) {
    CHECK(countAstray(written.vertices, expected.vertices) == 0);
    CHECK(countAstray(expected.vertices, written.vertices) == 0);
    CHECK(written.triangles == expected.triangles);
}

void checkGeneratedSurvey(const MapSystem& system, const Vec2d& metresOut, const std::string& options = {}) {
    CAPTURE(system.text, metresOut.x, options);
    const TemporaryFolder folder;
    generateSurvey(folder.path(), {.system = system.text,
                                   .origin = system.origin,
                                   .offset = metresOut / system.metresPerUnit,
                                   .rows = 2,
                                   .cells = 2});
    const AllLevels written = convertedToTiles(folder.path(), options);
    checkSameSurface(written, placedByProj(folder.path(), system));
    CHECK(widestSeam(written.vertices) < oneMillimetre / 100);
}

constexpr Vec2d tenKilometresOut = {-8250, 6080};

}  // namespace

TEST_CASE("every vertex lies within a millimetre of PROJ's in each kind of system and neighbours meet") {
    for (const MapSystem& system : mapSystems()) {
        checkGeneratedSurvey(system, {-70, -90});
        checkGeneratedSurvey(system, tenKilometresOut);
    }
}

TEST_CASE("version 1.0 and compressed meshes keep the millimetre and the seams") {
    for (const char* options : {"--tiles-version 1.0", "--compress-meshes meshopt", "--compress-meshes draco"}) {
        checkGeneratedSurvey(utmSouth(), {}, options);
        checkGeneratedSurvey(utmSouth(), tenKilometresOut, options);
    }
}

TEST_CASE("tiles that are kilometres wide follow the Earth within a millimetre") {
    const TemporaryFolder folder;
    const MapSystem system = utmSouth();
    generateSurvey(folder.path(), {.system = system.text,
                                   .origin = system.origin,
                                   .offset = {-10000, -5000},
                                   .tileWidth = 10000,
                                   .hasHousesAndTrees = false});
    const AllLevels written = convertedToTiles(folder.path());
    checkSameSurface(written, placedByProj(folder.path(), system));
    CHECK(widestSeam(written.vertices) < oneMillimetre / 100);
}

TEST_CASE("coarser levels leave every vertex in its place and lie within their bounds") {
    const TemporaryFolder folder;
    const MapSystem system = utmSouth();
    generateSurvey(folder.path(), {.system = system.text,
                                   .origin = system.origin,
                                   .offset = tenKilometresOut,
                                   .columns = 6,
                                   .rows = 5,
                                   .levels = 2,
                                   .hasHousesAndTrees = false});
    const AllLevels written = convertedToTiles(folder.path(), "--overview");
    const AllLevels expected = placedByProj(folder.path(), system);
    CHECK(written.triangles > expected.triangles);
    CHECK(countAstray(expected.vertices, written.vertices) == 0);
}

TEST_CASE("the comparison with PROJ notices two millimetres") {
    const TemporaryFolder folder;
    const MapSystem system = utmSouth();
    generateSurvey(folder.path(), {.system = system.text, .origin = system.origin, .levels = 1});
    const AllLevels written = convertedToTiles(folder.path(), "--height-offset 0.002");
    CHECK(countAstray(written.vertices, placedByProj(folder.path(), system).vertices) == std::ssize(written.vertices));
}

TEST_CASE("every vertex of the real survey lies within a millimetre of PROJ's", "[corpus]") {
    const auto survey = corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Production_5";
    const MapSystem system =
        projectedSystem({}, {501027.524, 2488718.808, 0}, "+proj=tmerc +lon_0=113.37 +x_0=500000 +y_0=90 +ellps=GRS80");
    checkSameSurface(convertedToTiles(survey), placedByProj(survey, system));
}

}  // namespace osgserial::test
