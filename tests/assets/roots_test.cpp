#include <osgserial/assets/survey_scan.h>

#include <algorithm>
#include <atomic>

#include "tiles.h"

namespace osgserial::test {
namespace {

Names rootsIn(const std::filesystem::path& folder) {
    Names names;
    for (const Survey::Root& root : openSurvey(standardRegistry(), folder).roots) names.push_back(root.name);
    return names;
}

/// An STL file has a header of 84 bytes, and 50 for each triangle.
std::size_t trianglesJoinedFrom(const TemporaryFolder& folder, const std::string& survey) {
    CHECK_FALSE(contains(warningsOf(folder, "osgserial convert " + survey + " joined.stl --lod finest"), "left out"));
    return (folder.read("joined.stl").size() - 84) / 50;
}

}  // namespace

TEST_CASE("every tile folder counts but not a model that was saved beside them") {
    const TemporaryFolder folder;
    folder.write("s/metadata.xml", metadataFile("1,2,3"));
    const Names tiles{"Block/Block.osgb", "Data/Tile_0/Tile_0.osgb", "Data2/loose.osgb"};
    for (const std::string& name : tiles) folder.write("s/" + name, tileFile());
    CHECK(trianglesJoinedFrom(folder, "s") == 3);
    folder.write("s/preview.osgb", tileFile());
    folder.write("s/exports/whole.osgb", tileFile());
    CHECK(rootsIn(folder / "s") == tiles);
    for (const std::string command :
         {"convert s a.glb", "convert s a.glb --lod 0", "query s --ground 0.2,0.2", "info s"})
        CHECK(contains(warningsOf(folder, "osgserial " + command), "exports/whole.osgb: "));
    CHECK(contains(failureOf(folder, "osgserial convert s b.glb --strict"), "earlier export"));
}

TEST_CASE("an index that is called after the survey hides no tile folder that it leaves out") {
    const TemporaryFolder folder;
    folder.write("s/metadata.xml", metadataFile("0,0,0"));
    folder.write("s/s.osgb", tileFile({"Data/A/A.osgb"}));
    folder.write("s/Data/A/A.osgb", tileFile());
    folder.write("s/Data2/B/B.osgb", tileFile());
    CHECK(rootsIn(folder / "s") == Names{"Data2/B/B.osgb", "s.osgb"});
}

TEST_CASE("tiles that an index reaches through levels of its own are no roots") {
    const TemporaryFolder folder;
    folder.write("s/top.osgb", tileFile({"top_L1.osgb"}));
    folder.write("s/top_L1.osgb", tileFile({"top_L2.osgb"}));
    folder.write("s/top_L2.osgb", tileFile({"Data/A/A.osgb"}));
    folder.write("s/Data/A/A.osgb", tileFile());
    CHECK(rootsIn(folder / "s") == Names{"top.osgb"});
    CHECK(trianglesJoinedFrom(folder, "s") == 1);
}

TEST_CASE("a tile in two encodings counts once") {
    const TemporaryFolder folder;
    for (const std::string format : {"osgb", "osgt"}) {
        folder.write("s/A/A." + format, tileFile({"fine.osgt"}, {}, format));
        folder.write("s/A/fine." + format, tileFile({}, {}, format));
        folder.write("s/b." + format, tileFile({}, {}, format));
    }
    CHECK(rootsIn(folder / "s") == Names{"A/A.osgb", "b.osgb"});
    CHECK(trianglesJoinedFrom(folder, "s") == 2);
    Names duplicates;
    for (const SurveyScan::Tile& tile : scanSurvey(standardRegistry(), folder / "s").tiles) {
        CHECK_FALSE(tile.isOrphan());
        if (tile.isDuplicate) duplicates.push_back(tile.name);
    }
    CHECK(duplicates == Names{"A/A.osgt", "A/fine.osgb", "b.osgt"});
}

TEST_CASE("without its top a tile starts at its coarsest level") {
    const TemporaryFolder folder;
    folder.write("s/T/T_L9_0.osgb", tileFile({"T_L10_00.osgb"}));
    folder.write("s/T/T_L9_1.osgb", tileFile());
    folder.write("s/T/T_L10_00.osgb", tileFile());
    folder.write("s/T/T_L11_stray.osgb", tileFile());
    folder.write("s/parts/wing_L1.osgb", tileFile());
    folder.write("s/parts/wing_L2.osgb", tileFile());
    CHECK(rootsIn(folder / "s") == Names{"T/T_L9_0.osgb", "T/T_L9_1.osgb", "parts/wing_L1.osgb", "parts/wing_L2.osgb"});
}

TEST_CASE("opening reads only the roots and scanning finds every missing tile") {
    const TemporaryFolder folder;
    for (const std::string stem : {"s/Data/A/A", "s/east", "s/west"}) {
        const std::string name = std::filesystem::path(stem).filename();
        folder.write(stem + ".osgb", tileFile({name + "_L1.osgb", "gone.osgb"}));
        folder.write(stem + "_L1.osgb", tileFile({name + "_L2.osgb"}));
    }
    std::atomic<int> reads = 0;
    const auto read = [&](const std::filesystem::path& file) {
        ++reads;
        return readDocument(file);
    };
    const Survey survey = openSurvey(standardRegistry(), folder / "s", {.read = read});
    CHECK(reads == 3);
    REQUIRE(survey.missing.size() == 3);
    CHECK(survey.missing.front() == MissingTile{"gone.osgb", "Data/A/A.osgb"});

    const SurveyScan scan = scanSurvey(standardRegistry(), folder / "s");
    CHECK(scan.survey.missing.size() == 6);
    CHECK(scan.tiles.at(1).name == "Data/A/A_L1.osgb");
    CHECK(scan.tiles.at(1).level == 1U);
}

TEST_CASE("a damaged root is left out of a picture but fails a join") {
    const TemporaryFolder folder;
    folder.write("s/A/A.osgb", tileFile());
    folder.write("s/B/B.osgb", "damaged");
    Warnings warnings;
    const Document scene = openScene(standardRegistry(), folder / "s", {.onWarning = warnings.collector()});
    CHECK(as<Group>(scene.root)->children.size() == 1);
    CHECK(warnings.mention("B.osgb"));
    CHECK(contains(failureOf(folder, "osgserial convert s a.glb --lod finest"), "B.osgb"));
}

TEST_CASE("a tile counts whatever its neighbour is called and wherever it lies") {
    const TemporaryFolder folder;
    const auto [paged, leaf] = GENERATE(table<std::string, std::string>({{"Tile_0", "Tile_1"},
                                                                         {"BlockA/Tile_0", "BlockB/Tile_1"},
                                                                         {"Data/Tile_1", "Data/Tile_1_1"},
                                                                         {"s", "Data/Tile_1/Tile_1"}}));
    INFO(leaf);
    if (paged != "s") folder.write("s/metadata.xml", metadataFile("1,2,3"));
    folder.write("s/" + paged + ".osgb", tileFile({std::filesystem::path(paged).filename().string() + "_L15_0.osgb"}));
    folder.write("s/" + paged + "_L15_0.osgb", tileFile());
    folder.write("s/" + leaf + ".osgb", movedBy(1, tileFile()));
    CHECK(trianglesJoinedFrom(folder, "s") == 2);
    CHECK(openSurvey(standardRegistry(), folder / "s").roots.size() == 2);
}

TEST_CASE("an index inside the data folder hides no tile folder") {
    const TemporaryFolder folder;
    folder.write("s/Data/Data.osgb", tileFile({"A/A.osgb"}));
    for (const std::string name : {"A/A.osgb", "B/B.osgb"}) folder.write("s/Data/" + name, tileFile());
    CHECK(rootsIn(folder / "s") == Names{"Data/B/B.osgb", "Data/Data.osgb"});
}

TEST_CASE("a strict join fails on an orphan") {
    const TemporaryFolder folder;
    folder.write("s/A/A.osgb", tileFile({"A_L1.osgb"}));
    for (const std::string name : {"A_L1.osgb", "A_L2.osgb"}) folder.write("s/A/" + name, tileFile());
    CHECK(contains(failureOf(folder, "osgserial convert s a.glb --strict"), "A_L2.osgb"));
}

TEST_CASE("a copy in another folder and encoding counts once but another tile of that name counts") {
    const TemporaryFolder folder;
    folder.write("s/Data/A/A.osgb", tileFile({"A_L1.osgb"}));
    folder.write("s/Data/A/A_L1.osgb", tileFile());
    warningsOf(folder, "osgserial convert s s/Copy --to osgt");
    CHECK(rootsIn(folder / "s") == Names{"Data/A/A.osgb"});
    CHECK(trianglesJoinedFrom(folder, "s") == 1);
    CHECK(std::ranges::count(scanSurvey(standardRegistry(), folder / "s").tiles, true,
                             &SurveyScan::Tile::isDuplicate) == 2);
    warningsOf(folder, "osgserial convert s/Data s/Other --to osgt --translate 5,0,0");
    CHECK(trianglesJoinedFrom(folder, "s") == 2);
}

TEST_CASE("a merged index or a joined tile inside the folder doubles nothing") {
    const TemporaryFolder folder;
    for (const std::string side : {"east", "west"}) {
        folder.write("s/" + side + "/metadata.xml", metadataFile(side == "east" ? "9,0,0" : "0,0,0"));
        folder.write("s/" + side + "/index.osgb", tileFile({"Data/A/A.osgb"}));
        folder.write("s/" + side + "/Data/A/A.osgb", tileFile());
    }
    warningsOf(folder, "osgserial convert --merge s/east/index.osgb s/west/index.osgb s/all.osgb");
    CHECK(rootsIn(folder / "s") == Names{"all.osgb"});

    folder.write("t/metadata.xml", metadataFile("0,0,0"));
    folder.write("t/Data/A/A.osgb", tileFile({"A_L1.osgb"}));
    folder.write("t/Data/B/B.osgb", movedBy(5, tileFile()));
    folder.write("t/Data/A.osgb", tileFile());
    CHECK(rootsIn(folder / "t") == Names{"Data/A/A.osgb", "Data/B/B.osgb"});
}

}  // namespace osgserial::test
