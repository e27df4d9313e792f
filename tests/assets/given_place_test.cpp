#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/survey.h>
#include <osgserial/core/clone.h>
#include <osgserial/editing/editing.h>

#include "tiles.h"

namespace osgserial::test {
namespace {

void putPlacedSurvey(const TemporaryFolder& folder, const std::string& name = "s",
                     const std::string& metadata = metadataFile("500000,3400000,10")) {
    folder.write(name + "/metadata.xml", metadata);
    folder.write(name + "/Data/A/A.osgb", tileFile({"A_L1.osgb"}));
    folder.write(name + "/Data/A/A_L1.osgb", tileFile());
}

std::optional<Georeference> placeAfter(const TemporaryFolder& folder, const std::string& words,
                                       const std::string& output = "out.osgb") {
    warningsOf(folder, "osgserial convert " + words + " " + output);
    return statedGeoreferenceOf(readDocument(folder / output));
}

}  // namespace

TEST_CASE("a given place replaces that of the input and is applied once") {
    const TemporaryFolder folder;
    putPlacedSurvey(folder);
    warningsOf(folder, "osgserial convert s joined.osgb --lod 0 && osgserial convert s joined.glb");
    const std::string input = GENERATE("s --lod finest", "s/Data/A/A.osgb --lod 0", "s/Data/A/A_L1.osgb", "joined.osgb",
                                       "joined.glb", "joined.osgb --lod 0");
    INFO(input);
    CHECK(placeAfter(folder, input + " --srs EPSG:4547") == Georeference{"EPSG:4547", {500000, 3400000, 10}});
    CHECK(placeAfter(folder, input + " --origin 400000,3300000 --height-offset -2.5 --translate 7,0,0", "out.glb") ==
          Georeference{"EPSG:4544", {399993, 3300000, -2.5}});
}

TEST_CASE("a height offset is in metres and lifts every merged survey once") {
    const TemporaryFolder folder;
    putPlacedSurvey(folder);
    putPlacedSurvey(folder, "t", metadataFile("500100,3400000,10"));
    CHECK(placeAfter(folder, "--lod 0 --height-offset 3 --merge s t") ==
          Georeference{"EPSG:4544", {500000, 3400000, 13}});
    CHECK(contains(run(folder, "osgserial query out.osgb --box 100,0,-0.1,101,1,0.1").out, "geometry"));
    CHECK(placeAfter(folder, "s --lod 0 --srs EPSG:2263 --origin 1000000,200000 --height-offset 3", "feet.osgb")
              ->origin.z == Approx(3 * 3937.0 / 1200));

    Document opened = openScene(standardRegistry(), folder / "s", {.place = {.heightOffset = 3}});
    opened.root = clone(standardRegistry(), opened.root);
    const Document joined = edit::pickLevel(standardRegistry(), std::move(opened));
    CHECK(georeferenceOf(joined)->origin.z == 13);
}

TEST_CASE("a height offset stands in for a missing geoid, and adds to one that is there") {
    const auto placeOf = [](const std::string& system, double offset) {
        const TemporaryFolder folder;
        putPlacedSurvey(folder);
        const PlaceOverride given{system, Vec3d{500000, 200000, 10}, offset};
        const MapProjection projection =
            requirePlaceOnEarth(openSurvey(standardRegistry(), folder / "s", {{.place = given}}).georeference);
        return projection.toGeodetic({0, 0, 100});
    };
    // No grid comes with PROJ for these heights, which are in metres even where the eastings are in feet.
    const std::string horizontal = GENERATE("EPSG:32633", "EPSG:2263");
    CHECK(placeOf(horizontal + "+5737", 45).height == Approx(155).margin(2));
    CHECK(placeOf(horizontal + "+5737", 45).latitude == Approx(placeOf(horizontal, 45).latitude).margin(1e-8));
    CHECK(placeOf(horizontal + "+5773", 45).height == Approx(placeOf(horizontal + "+5773", 0).height + 45));
}

TEST_CASE("a whole given place stands in for a damaged or missing one") {
    const TemporaryFolder folder;
    putPlacedSurvey(folder, "s", "<ModelMetadata><SRS>");
    folder.write("site.prj", "\xEF\xBB\xBF+proj=utm +zone=33 +datum=WGS84\r\n");
    folder.write("model.osgb", tileFile());
    const std::string given = " --srs site.prj --origin 500000,5000000,1";
    for (const std::string input : {"s --lod 0", "s/Data/A/A.osgb --lod 0", "model.osgb", "model.osgb --scale 0.01"})
        CHECK(placeAfter(folder, input + given) ==
              Georeference{"+proj=utm +zone=33 +datum=WGS84", {500000, 5000000, 1}});
    for (const std::string input : {"s", "model.osgb"}) {
        const Outcome info = run(folder, "osgserial info --json " + input + given);
        CHECK(info.status == 0);
        CHECK(contains(info.out, "+zone=33"));
    }
    CHECK(warningsOf(folder, "osgserial query s --ground 0.2,0.2" + given).empty());
    CHECK(contains(failureOf(folder, "osgserial query s --ground 0,0 --height-offset 1"), "metadata.xml"));
}

TEST_CASE("a system without an origin needs a scene in map coordinates") {
    const TemporaryFolder folder;
    folder.write("local.osgb", tileFile());
    folder.write("mapped.osgb", movedBy(500000, tileFile()));
    putPlacedSurvey(folder, "plane", metadataFile("0,0,0", "ENU:22.5,113.4"));
    putPlacedSurvey(folder);
    for (const std::string words : {"local.osgb --srs EPSG:32633", "local.osgb --srs EPSG:4326",
                                    "plane --lod 0 --srs EPSG:32633", "s --lod 0 --srs ENU:22.5,113.4"})
        CHECK(contains(failureOf(folder, "osgserial convert " + words + " out.osgb"), "needs --origin"));
    CHECK(placeAfter(folder, "mapped.osgb --srs EPSG:32633") == Georeference{"EPSG:32633"});
    CHECK(placeAfter(folder, "local.osgb --srs ENU:22.5,113.4") == Georeference{"ENU:22.5,113.4"});
}

TEST_CASE("a given place that cannot be used is refused") {
    const TemporaryFolder folder;
    putPlacedSurvey(folder, "both/a");
    putPlacedSurvey(folder, "both/b", metadataFile("500100,3400000,10", "EPSG:4547"));
    folder.write("model.osgb", tileFile());
    const auto [words, cause] = GENERATE(table<std::string, std::string>({
        {"convert model.osgb out.osgb --origin 1,2,3", "needs --srs"},
        {"query model.osgb --ground 0,0 --height-offset 1", "needs --srs"},
        {"info model.osgb --height-offset 1", "needs --srs"},
        {"convert model.osgb out.osgb --srs nonsense --origin 1,2,3", "nonsense"},
        {"convert model.osgb out.osgb --srs EPSG:4544 --origin 1", "--origin cannot be"},
        {"convert both out.glb --origin 500000,3400000", "different origins"},
        {"info both --srs EPSG:4544", "different reference systems"},
        {"convert --merge both/a both/b out.glb --srs EPSG:4544", "tells these inputs apart"},
        {"convert both/a out --height-offset 1", "metadata.xml"},
        {"convert both/a out.glb --height-offset 1 --scale 2", "turned or scaled"},
        {"diff model.osgb model.osgb --srs ENU:1,2", "--render"},
    }));
    CHECK(contains(failureOf(folder, "osgserial " + words), cause));
}

}  // namespace osgserial::test
