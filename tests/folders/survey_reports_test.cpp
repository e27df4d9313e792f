// `info`, `check` and `diff` on folders.

#include "surveys.h"

namespace osgserial::test {
namespace fs = std::filesystem;

TEST_CASE("info gives a survey's totals and levels") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const std::string json = squeezed(reportOf(folder, "osgserial info in --json"));
    CHECK(contains(json, R"("folder":"in","tiles":7,)"));
    CHECK(contains(json, R"("vertices":21,"triangles":7,"lines":0,"points":0},"otherFiles":1,)"));
    for (const char* level : {R"("level":0,"tiles":1,)", R"("level":1,"tiles":2,)", R"("level":2,"tiles":4,)"})
        CHECK(contains(json, level));
    CHECK(contains(json, R"("maximum":[4.125,)"));
    CHECK(contains(json, R"("rootTiles":["root.osgb"],"missingTiles":[],"orphanedTiles":[])"));
    CHECK(squeezed(reportOf(folder, "osgserial info in --json --jobs 1")) == json);
    CHECK(reportOf(folder, "osgserial info in").starts_with("in: 7 tiles of "));
    CHECK(reportOf(folder, "osgserial check in") == "in: 7 tiles checked, no problems\n");
}

TEST_CASE("check names missing tiles and orphans") {
    const TemporaryFolder folder;
    putSurvey(folder);
    fs::remove(folder / "in/Data/Tile_1/Tile_1.osgb");
    putTile(folder, "in/Data/Tile_0/stray.osgb", pagedTile({"Tile_0_L16_0.osgb"}));
    putTile(folder, "in/Data/Tile_1/Tile_1_L16_0.osgb", pagedTile({"Tile_1_L16_1.osgb"}));
    putTile(folder, "in/Data/Tile_1/Tile_1_L16_1.osgb", pagedTile({"Tile_1_L16_0.osgb"}));
    const std::string json = squeezed(reportOf(folder, "osgserial check in --json", 1));
    CHECK(contains(json, R"("missingTiles":[{"name":"Data\\Tile_1\\Tile_1.osgb","namedBy":"root.osgb"}])"));
    CHECK(contains(
        json,
        R"("orphanedTiles":["Data/Tile_0/stray.osgb","Data/Tile_1/Tile_1_L16_0.osgb","Data/Tile_1/Tile_1_L16_1.osgb"])"));
    const std::string text = reportOf(folder, "osgserial check in", 1);
    CHECK(contains(text, "problem: root.osgb: osg::PagedLOD: the scene"));
    CHECK(contains(text, "note: Data/Tile_0/stray.osgb: no root tile leads to this orphan\n"));
}

TEST_CASE("roots are guessed from links and names unless --root gives them") {
    const TemporaryFolder folder;
    putTile(folder, "in/models/boat.osgb");
    putTile(folder, "in/flat/a.osgb", pagedTile({"a_L1.osgb"}));
    putTile(folder, "in/flat/a_L1.osgb");
    putTile(folder, "in/flat/a_L3.osgb", pagedTile({"a_L4.osgb"}));
    putTile(folder, "in/flat/a_L4.osgb");
    putTile(folder, "in/flat/leaf.osgb");
    putTile(folder, "in/Tile_9/Tile_9.osgb");
    CHECK(contains(squeezed(reportOf(folder, "osgserial info in --json")),
                   R"("rootTiles":["Tile_9/Tile_9.osgb","flat/a.osgb","flat/leaf.osgb","models/boat.osgb"],)"
                   R"("missingTiles":[],"orphanedTiles":["flat/a_L3.osgb","flat/a_L4.osgb"])"));
    CHECK(
        contains(squeezed(reportOf(folder, "osgserial info in --json --root flat/a_L3.osgb --root in/flat/leaf.osgb")),
                 R"("rootTiles":["flat/a_L3.osgb","flat/leaf.osgb"])"));
    CHECK(contains(failureOf(folder, "osgserial info in --root none.osgb"), "--root must be a tile"));
}

TEST_CASE("an unreadable tile fails a report but does not end it") {
    const TemporaryFolder folder;
    putSurvey(folder);
    warningsOf(folder, "cp -r in sound");
    folder.write("in/Data/Tile_0/Tile_0_L16_0.osgb", "damaged");
    CHECK(contains(reportOf(folder, "osgserial info in", 2), "6 tiles of"));
    CHECK(reportOf(folder, "osgserial check in", 2) == "in: 6 tiles checked, 1 unreadable file\n");
    CHECK(contains(squeezed(reportOf(folder, "osgserial diff in sound --json", 2)), R"("equal":false)"));
}

TEST_CASE("diff pairs the tiles of two folders whatever their formats") {
    const TemporaryFolder folder;
    putSurvey(folder);
    warningsOf(folder, "osgserial convert in text --to osgt");
    CHECK(reportOf(folder, "osgserial diff in text").empty());

    putTile(folder, "text/Data/Tile_0/Tile_0.osgt", pagedTile({"Tile_0_L16_0.osgt", "./other.osgt"}, 1));
    putTile(folder, "text/new.osgt");
    fs::remove(folder / "text/root.osgt");
    folder.write("text/metadata.xml", "<changed/>");
    const std::string json = squeezed(reportOf(folder, "osgserial diff in text --json", 1));
    CHECK(contains(json, R"("changed":[{"a":"Data/Tile_0/Tile_0.osgb","b":"Data/Tile_0/Tile_0.osgt","total":)"));
    CHECK(contains(json, R"({"a":"metadata.xml","b":"metadata.xml"}],"onlyInA":["root.osgb"],"onlyInB":["new.osgt"])"));
    const std::string text = reportOf(folder, "osgserial diff in text", 1);
    CHECK(contains(text, "./other.*"));
    CHECK(text.ends_with("7 files compared: 2 changed; 1 only in A, 1 only in B\n"));
    CHECK(contains(failureOf(folder, "osgserial diff in in/root.osgb"), "two files or two folders"));
}

}  // namespace osgserial::test
