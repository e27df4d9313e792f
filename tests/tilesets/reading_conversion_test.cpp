// The commands on a tileset, and the way back to .osgb.

#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/survey.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/raster_state.h>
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
        CHECK(outcome.status == (command.starts_with("check") ? 1 : 2));
        CHECK(contains(outcome.out + outcome.err, R"("2.glb", which is missing)"));
    }
    folder.write("in/2.glb", "damaged");
    CHECK(run(folder, "osgserial check in").status == 2);
    CHECK(modelsShownAt(folder / "out", 400) == std::vector{0});
}

TEST_CASE("a survey with a tileset at its top is still that survey") {
    const TemporaryFolder folder;
    generateSurvey(folder.path(), {.levels = 1});
    writeTileset(folder, tileJson(""));
    if (GENERATE(false, true)) std::filesystem::remove(folder / "metadata.xml");
    CHECK(openSurvey(standardRegistry(), folder.path()).roots.size() == 2);
}

TEST_CASE("a folder's tileset is told by its content, whatever its name") {
    const TemporaryFolder folder;
    writeTwoLevels(folder);
    std::filesystem::rename(folder / "in/tileset.json", folder / "in/Production #1.json");
    folder.write("in/tileset.json", R"({"tilewidth": 16})");
    folder.write("in/settings.json", R"({"root": true})");
    CHECK(modelsShownAt(folder / "in", 400) == std::vector{1, 2});
    REQUIRE(run(folder, "osgserial convert in in/paged --to osgb").status == 0);
    CHECK(modelsShownAt(folder / "in/paged", 400) == std::vector{1, 2});
    CHECK(tilesetAt(standardRegistry(), folder / "in") == folder / "in/Production #1.json");

    std::filesystem::remove(folder / "in/Production #1.json");
    CHECK_FALSE(tilesetAt(standardRegistry(), folder / "in"));
}

TEST_CASE("a folder job copies a b3dm, which has no place without its tileset") {
    const TemporaryFolder folder;
    folder.write("in/web/0.b3dm", b3dmOf(triangleGlb({})));
    REQUIRE(run(folder, "osgserial convert in out --to osgb").status == 0);
    CHECK(folder.read("out/web/0.b3dm") == folder.read("in/web/0.b3dm"));
}

TEST_CASE("a site below the volume of the whole globe has its own place") {
    const TemporaryFolder folder;
    const std::string globe =
        GENERATE(R"("box": [0,0,0, 7e6,0,0, 0,7e6,0, 0,0,7e6])", R"("region": [-3,-1.5,3,1.5,0,9])");
    const std::string site = tileJson("", {}, R"("transform": [-1,0,0,0, 0,0,1,0, 0,1,0,0, 0,6378137,0,1],)");
    const Document scene =
        readDocument(writeTileset(folder, tileJson("", {site}, R"("boundingVolume": {)" + globe + "},")));
    std::vector<Vec3d> origin(1);
    MapProjection(georeferenceOf(scene).value()).toEarth(origin);
    CHECK(lengthOf(origin.front() - Vec3d{0, 6378137, 0}) < 0.001);
}

TEST_CASE("a tileset in map coordinates is not taken to lie high above the equator") {
    const TemporaryFolder folder;
    const auto file =
        writeTileset(folder, tileJson("", {}, R"("boundingVolume": {"sphere": [320000,6400000,30,500]},)"));
    CHECK_FALSE(georeferenceOf(readDocument(file)));
}

TEST_CASE("a tile's transform that mirrors keeps the faces' fronts") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 1);
    const auto file =
        writeTileset(folder, tileJson("0.glb", {}, R"("transform": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1],)"));
    std::vector<FrontFace::Mode> windings;
    forEachObject(standardRegistry(), readDocument(file).root, [&](const Ref<Object>& object) {
        if (const auto winding = as<FrontFace>(object)) windings.push_back(winding->mode);
    });
    CHECK(windings == std::vector{FrontFace::Mode::Clockwise});
}

}  // namespace osgserial::test
