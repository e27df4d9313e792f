// The commands on a tileset, and the way back to .osgb.

#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/survey.h>
#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/shown.h>

#include <set>

#include "reading_support.h"
#include "support/surveys.h"

namespace osgserial::test {
namespace {

struct FinestLevel {
    explicit FinestLevel(const std::filesystem::path& input) {
        const Document scene = finestLevelOf(input);
        std::vector<Vec3d> points;
        forEachShown(scene.root, {}, [&](const Shown& item) {
            const VertexPositions positions(item.geometry);
            for (const PrimitiveRun& run : runsOf(item.geometry)) {
                for (std::uint64_t i = 0; i < run.triangleCount(); ++i, ++triangles)
                    for (const std::int64_t vertex : run.triangle(i))
                        points.push_back(transformPoint(positions.find(vertex).value(), item.toWorld));
            }
        });
        MapProjection(georeferenceOf(scene).value()).toEarth(points);
        onEarth = boxAround(points);
        forEachObject(standardRegistry(), scene.root, [&](const Ref<Object>& object) {
            if (const auto image = as<Image>(object)) images.emplace(asText(image->data));
        });
    }

    std::uint64_t triangles = 0;
    BoundingBoxd onEarth;
    std::set<std::string> images;
};

void writeTwoLevels(const TemporaryFolder& folder) {
    for (int i = 0; i < 3; ++i) folder.write("in/" + std::to_string(i) + ".glb", triangleGlb({1.0 * i, 0, 0}));
    writeTileset(folder,
                 tileJson("0.glb", {tileJson("1.glb"), tileJson("2.glb")},
                          R"("transform": [0,1,0,0, 0,0,1,0, 1,0,0,0, 6378137,0,0,1],)"),
                 "in/tileset.json");
}

}  // namespace

TEST_CASE("a survey keeps its place, triangles and JPEGs through 3D Tiles, paged .osgb and 3D Tiles again") {
    const TemporaryFolder folder;
    generateSurvey(folder / "survey", {.levels = 2});
    const std::string options = GENERATE("", " --tiles-version 1.0");
    const Outcome outcome =
        run(folder, "osgserial convert survey tiles --to 3dtiles" + options +
                        " && osgserial convert tiles back --to osgb --strict && osgserial check back"
                        " && osgserial convert back again --to 3dtiles");
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    const FinestLevel original(folder / "survey");
    for (const char* name : {"tiles", "back", "again"}) {
        INFO(name);
        const FinestLevel level(folder / name);
        CHECK(level.triangles == original.triangles);
        CHECK(lengthOf(level.onEarth.minimum - original.onEarth.minimum) < 0.001);
        CHECK(lengthOf(level.onEarth.maximum - original.onEarth.maximum) < 0.001);
        CHECK((level.images == original.images));
    }
}

TEST_CASE("a tileset becomes a paged survey with its place") {
    const TemporaryFolder folder;
    writeTwoLevels(folder);
    const auto [arguments, root] = GENERATE(std::pair("in/tileset.json out --to osgb", "tileset.osgb"),
                                            std::pair("in out --to osgb", "tileset.osgb"),
                                            std::pair("in/tileset.json out/site.osgt --recursive", "site.osgt"));
    const std::string command = "osgserial convert " + std::string(arguments);
    REQUIRE(run(folder, command).status == 0);
    const Survey survey = openSurvey(standardRegistry(), folder / "out");
    REQUIRE(survey.roots.size() == 1);
    CHECK(survey.roots.front().name == root);
    CHECK(parseMetadata(asBytes(folder.read("out/metadata.xml"))) == eastNorthUpReference({}));
    CHECK(modelsShownAt(folder / "out", 300) == std::vector{0});
    CHECK(modelsShownAt(folder / "out", 400) == std::vector{1, 2});

    CHECK(contains(run(folder, command + " --resume --json").out, R"("skipped": 2)"));
    folder.write("in/2.glb", triangleGlb({70, 0, 0}));
    CHECK(contains(run(folder, command + " --resume --json").out, R"("skipped": 1)"));
    CHECK(modelsShownAt(folder / "out", 400) == std::vector{1, 70});
}

TEST_CASE("a tileset is not written where it would lose its tiles or move another survey") {
    const TemporaryFolder folder;
    writeTwoLevels(folder);
    const Outcome single = run(folder, "osgserial convert in/tileset.json one.osgb");
    CHECK(single.status == 2);
    CHECK(contains(single.err, "--recursive"));
    CHECK_FALSE(std::filesystem::exists(folder / "one.osgb"));

    CHECK(contains(run(folder, "osgserial convert in models --to obj").err, "--exclude tileset.json"));
    CHECK(run(folder, "osgserial convert in models --to obj --exclude tileset.json").status == 0);

    folder.write("out/metadata.xml", "<ModelMetadata><SRS>EPSG:32632</SRS></ModelMetadata>");
    CHECK(contains(run(folder, "osgserial convert in out --to osgb").err, "another place"));
    CHECK(contains(folder.read("out/metadata.xml"), "EPSG:32632"));
}

TEST_CASE("a missing tile fails the check and the conversion, whose result shows the parent") {
    const TemporaryFolder folder;
    writeTwoLevels(folder);
    CHECK(contains(run(folder, "osgserial check in/tileset.json").out, "2 tiles checked, no problems"));
    std::filesystem::remove(folder / "in/2.glb");
    for (const std::string command : {"check in", "check in/tileset.json", "convert in out --to osgb"}) {
        const Outcome outcome = run(folder, "osgserial " + command);
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, R"("2.glb", which is missing)"));
    }
    CHECK(modelsShownAt(folder / "out", 400) == std::vector{0});
}

TEST_CASE("a survey with a tileset at its top is still that survey") {
    const TemporaryFolder folder;
    generateSurvey(folder.path(), {.levels = 1});
    writeTileset(folder, tileJson(""));
    CHECK(openSurvey(standardRegistry(), folder.path()).roots.size() == 2);
}

}  // namespace osgserial::test
