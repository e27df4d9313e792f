#include "worlds.h"

namespace osgserial::test {
namespace {

/// A tile at that x, whose finer level is a level or two below.
void putTile(const World& world, const std::string& root, const Names& finer, float x) {
    const auto nameOf = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };
    std::string parent = root;
    for (const std::string& child : finer) {
        world.put(parent, pagedTo(nameOf(child), square(red, {x, 0, 0}), {x, 0, 0}));
        parent = child;
    }
    world.put(parent, square(green, {x, 0, 0}));
}

/// Draws the folder `survey` as the Studio would, and compares that with green squares at those x.
bool showsGreenAt(const World& world, const std::vector<float>& places, const std::string& flags = {}) {
    const auto expected = make<Group>();
    for (const float x : places) expected->children.push_back(square(green, {x, 0, 0}));
    world.put("expected.osgb", expected);
    const std::string camera = " --size 64x64 --eye 0,0,10 --center 0,0,0 ";
    const Outcome outcome = run(world.folder, "osgserial render survey -o survey.png" + camera + flags +
                                                  " && osgserial render expected.osgb -o expected.png" + camera);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(!contains(outcome.err, "left out"));
    return world.folder.read("survey.png") == world.folder.read("expected.png");
}

}  // namespace

TEST_CASE("a survey opens without an index and only its roots are read to find them") {
    World world;
    putTile(world, "survey/Data/Tile_1/Tile_1.osgb", {"survey/Data/Tile_1/Tile_1_L15_0.osgb"}, -1);
    putTile(world, "survey/Data/Tile_2/Tile_2.osgt", {"survey/Data/Tile_2/finer.osgt"}, 1);
    world.put("survey/Data/Tile_1/Tile_1_L20_orphan.osgb", square(red));
    world.folder.write("survey/metadata.xml", "<?xml version=\"1.0\"?><ModelMetadata/>");
    CHECK(showsGreenAt(world, {-1, 1}));
}

TEST_CASE("the roots of a folder in any layout are the scenes that no other names") {
    World world;
    putTile(world, "survey/the-longest-name.osgb", {"survey/b.osgb", "survey/a.osgb"}, -2);
    putTile(world, "survey/more/t.osgb", {"survey/more/t_0.osgb", "survey/more/t_0_0.osgb"}, 0);
    putTile(world, "survey/more/t2.osgb", {}, 2);
    CHECK(showsGreenAt(world, {-2, 0, 2}));
}

TEST_CASE("a survey that is compressed and encrypted opens with its key") {
    World world;
    putTile(world, "plain/Tile_1/Tile_1.osgb", {"plain/Tile_1/Tile_1_L15_0.osgb"}, 0);
    REQUIRE(run(world.folder,
                "osgserial keygen key && osgserial convert plain survey --compress zstd --encrypt "
                "--key-file key")
                .status == 0);
    CHECK(showsGreenAt(world, {0}, "--key-file key --memory 10M"));
    const Outcome locked = run(world.folder, "osgserial render survey -o survey.png");
    CHECK(locked.status == 2);
    CHECK(contains(locked.err, "--key-file"));
}

TEST_CASE("a damaged root is a warning and a folder without scenes or a tiny budget an error") {
    World world;
    putTile(world, "survey/Tile_1/Tile_1.osgb", {}, 0);
    world.folder.write("survey/Tile_2/Tile_2.osgb", "no scene");
    world.folder.write("empty/notes.txt", "");
    const Outcome damaged = run(world.folder, "osgserial render survey -o survey.png --size 8x8");
    CHECK(damaged.status == 0);
    CHECK(contains(damaged.err, "Tile_2.osgb"));
    CHECK(contains(run(world.folder, "osgserial render empty -o empty.png").err, "holds no scenes"));
    CHECK(contains(run(world.folder, "osgserial render survey -o survey.png --memory 500").err, "at least 1M"));
}

TEST_CASE("a real survey shows more the more memory it has", "[corpus]") {
    const TemporaryFolder folder;
    const std::string command =
        "osgserial render --size 128x128 --eye 142,1088,165 --center 50,1250,27 " +
        shellWord((corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Production_5").string());
    const Outcome ample = run(folder, command + " -o ample.png"),
                  scarce = run(folder, command + " -o scarce.png --memory 1M");
    CHECK(ample.status == 0);
    CHECK(!contains(ample.err, "memory budget"));
    CHECK(scarce.status == 0);
    CHECK(contains(scarce.err, "memory budget"));
    CHECK(folder.read("ample.png").size() > folder.read("scarce.png").size());
}

}  // namespace osgserial::test
