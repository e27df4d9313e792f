#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/survey.h>
#include <osgserial/inspect/survey_report.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/shown.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

#include "tiles.h"

namespace osgserial::test {
namespace {

/// A paged tile of one triangle whose sides are that long.
void putSurveyIn(const TemporaryFolder& folder, const std::string& name, const std::string& system,
                 const std::string& origin, double side) {
    const auto scaled = [&](const std::string& file) {
        const auto transform = make<MatrixTransform>();
        transform->matrix = scalingMatrix({side, side, side});
        transform->children = {as<Node>(parse(file).root)};
        return save(documentOf(transform), "osgb");
    };
    folder.write(name + "/metadata.xml", metadataFile(origin, system));
    folder.write(name + "/Data/T/T.osgb", scaled(tileFile({"T_L1.osgb"})));
    folder.write(name + "/Data/T/T_L1.osgb", tileFile());
}

std::vector<Vec3d> cornersOnEarth(const std::filesystem::path& file) {
    const Document scene = readDocument(file);
    std::vector<Vec3d> corners;
    forEachShown(scene.root, {}, [&](const Shown& item) {
        for (const std::int64_t vertex : runsOf(item.geometry).at(0).triangle(0))
            corners.push_back(transformPoint(VertexPositions(item.geometry).find(vertex).value(), item.toWorld));
    });
    MapProjection(georeferenceOf(scene).value()).toEarth(corners);
    return corners;
}

// These lie within a few kilometres of each other.
const std::pair<std::string, std::string> neighbours[] = {
    {"EPSG:32649", "808000,2491000,5"},
    {"ENU:22.5,114.0", "0,0,0"},
    {"EPSG:4326", "114.01,22.51,20"},
    {"+proj=tmerc +lon_0=114 +datum=WGS84 +units=us-ft", "3000,8166000,0"},
};

}  // namespace

TEST_CASE("surveys in different systems are joined with every vertex in its place on the Earth") {
    const std::size_t first = GENERATE(0U, 1U, 2U, 3U);
    const auto& [system, origin] = neighbours[first];
    const auto& [otherSystem, otherOrigin] = neighbours[(first + 1) % 4];
    const TemporaryFolder folder;
    putSurveyIn(folder, "both/a", system, origin, 100);
    putSurveyIn(folder, "both/b", otherSystem, otherOrigin, 1500);
    warningsOf(folder, "osgserial convert both/a a.osgb --lod finest && osgserial convert both/b b.osgb --lod finest");
    std::vector<Vec3d> wanted = cornersOnEarth(folder / "a.osgb");
    for (const Vec3d& corner : cornersOnEarth(folder / "b.osgb")) wanted.push_back(corner);

    for (const std::string words :
         {"both --lod finest joined.osgb", "both joined.glb", "--merge a.osgb b.osgb merged.osgb"}) {
        INFO(system + " " + words);
        warningsOf(folder, "osgserial convert " + words);
        CHECK(std::ranges::equal(cornersOnEarth(folder / words.substr(words.rfind(' ') + 1)), wanted,
                                 [](const Vec3d& a, const Vec3d& b) { return lengthOf(a - b) < 3e-4; }));
    }
}

TEST_CASE("two origins in degrees or in planes are no translation apart") {
    CHECK(offsetBetween({"EPSG:4547", {113, 22, 0}}, {"epsg:4547", {100, 20, 0}}) == Vec3d{13, 2, 0});
    const std::string prefix = GENERATE("EPSG:4326", "ENU:");
    const auto onEquator = [&](int longitude) {
        return prefix == "ENU:" ? Georeference{"ENU:0," + std::to_string(longitude)}
                                : Georeference{prefix, {1.0 * longitude, 0, 0}};
    };
    CHECK_FALSE(offsetBetween(onEquator(100), onEquator(10)));
    Vec3d point{0, 0, 1};
    mapBetween(onEquator(100), onEquator(10))({&point, 1});
    CHECK(lengthOf(point - Vec3d{6378138, 0, -6378137}) < 1e-4);
}

TEST_CASE("a paged root of another system is placed at its own middle") {
    const TemporaryFolder folder;
    putSurveyIn(folder, "both/a", "ENU:0,10", "0,0,0", 50);
    putSurveyIn(folder, "both/b", "EPSG:32632", "500000,0,0", 50);
    folder.write("both/b/Data/T/T.osgb", movedBy(120000, folder.read("both/b/Data/T/T.osgb")));
    Vec3d inside{120010, 10, 0};
    mapBetween({"EPSG:32632", {500000, 0, 0}}, {"ENU:0,10"})({&inside, 1});
    REQUIRE(inside.z < -5);

    const std::string table =
        run(folder, "osgserial query both --ground " + std::to_string(inside.x) + "," + std::to_string(inside.y)).out;
    CHECK(std::abs(std::stod(table.substr(table.find('\n'))) - inside.z) < 2e-4);
    CHECK(surveyInfo(standardRegistry(), folder / "both").contentBounds.minimum.z == Approx(inside.z).margin(0.1));
    CHECK(checkSurvey(standardRegistry(), folder / "both").findings.problems.empty());
}

TEST_CASE("a wide paged root of another system is shown with a warning and merged only with a level") {
    const TemporaryFolder folder;
    putSurveyIn(folder, "both/a", "ENU:0,9", "0,0,0", 50);
    putSurveyIn(folder, "both/b", "EPSG:32632", "500000,0,0", 5000);
    CHECK(contains(warningsOf(folder, "osgserial query both --ground 1,1"), "cm off"));
    const std::string merge = "osgserial convert --merge both/a/Data/T/T.osgb both/b/Data/T/T.osgb out.osgb";
    CHECK(contains(failureOf(folder, merge), "--lod finest"));
    CHECK(warningsOf(folder, merge + " --lod finest").empty());
}

}  // namespace osgserial::test
