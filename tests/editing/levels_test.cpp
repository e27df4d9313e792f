#include <osgserial/scene/value_object.h>

#include "support.h"

namespace osgserial::test {
namespace {

/// Three levels, of which the last has two parts.
void storeTile(const TemporaryFolder& folder, const std::string& path, const std::string& tile) {
    store(folder, path + tile + ".osgb", pagedLevels({tile + "0", tile + "_L15_0.osgb"}));
    store(folder, path + tile + "_L15_0.osgb",
          groupOf(
              {pagedLevels({tile + "1a", tile + "_L16_00.osgb"}), pagedLevels({tile + "1b", tile + "_L16_01.osgb"})}));
    store(folder, path + tile + "_L16_00.osgb", meshCalled(tile + "2a"));
    store(folder, path + tile + "_L16_01.osgb", meshCalled(tile + "2b"));
}

std::string levelOf(const Ref<Node>& scene, const std::string& level) {
    return meshNames(edited(scene, "--lod " + level).root);
}

Ref<LOD> distanceLevels(const std::vector<std::pair<std::string, LOD::Range>>& levels) {
    auto lod = make<LOD>();
    for (const auto& [name, range] : levels) {
        lod->children.push_back(meshCalled(name));
        lod->ranges.push_back(range);
    }
    return lod;
}

}  // namespace

TEST_CASE("each level of a tile is joined whole and alone") {
    const TemporaryFolder folder;
    storeTile(folder, "", "T");
    const auto namesAt = [&](const std::string& level) {
        const Edited result = converted(folder, "T.osgb --lod " + level);
        CHECK(result.warnings.empty());
        CHECK(objectsIn<LOD>(result.root).empty());
        return meshNames(result.root);
    };
    CHECK(namesAt("coarsest") == "T0");
    CHECK(namesAt("1") == "T1a T1b");
    CHECK(namesAt("2") == "T2a T2b");
    CHECK(namesAt("finest") == "T2a T2b");
    CHECK(contains(converted(folder, "T.osgb --lod 17").warnings, "this is the finest, level 2"));
}

TEST_CASE("the parent stands in for a child file that is missing or damaged") {
    const TemporaryFolder folder;
    storeTile(folder, "", "T");
    std::filesystem::remove(folder / "T_L16_00.osgb");
    const Edited missing = converted(folder, "T.osgb --lod finest");
    CHECK(meshNames(missing.root) == "T1a T2b");
    CHECK(contains(missing.warnings, "\"T_L16_00.osgb\"; another level stands in"));

    std::filesystem::resize_file(folder / "T_L16_01.osgb", 60);
    const Edited damaged = converted(folder, "T.osgb --lod finest");
    CHECK(meshNames(damaged.root) == "T1a T1b");
    CHECK(contains(damaged.warnings, "T_L16_01.osgb: byte"));
}

TEST_CASE("a hole is filled from the nearest level above that has content") {
    const TemporaryFolder folder;
    store(folder, "top.osgb", pagedLevels({"whole", "parts.osgb"}));
    store(folder, "parts.osgb", groupOf({pagedLevels({"left.osgb"}), pagedLevels({"right.osgb"})}));
    store(folder, "left.osgb", meshCalled("left"));
    CHECK(meshNames(converted(folder, "top.osgb --lod finest").root) == "whole");

    CHECK(contains(failureOf(folder, "osgserial convert parts.osgb x.osgb --lod finest"), "--allow-loss"));
    const Edited partial = converted(folder, "parts.osgb --lod finest --allow-loss");
    CHECK(meshNames(partial.root) == "left");
    CHECK(contains(partial.warnings, "has holes"));

    std::filesystem::remove(folder / "left.osgb");
    CHECK(contains(failureOf(folder, "osgserial convert parts.osgb x.osgb --lod 0"), "nothing to join"));
}

TEST_CASE("the coarsest level is the first that draws something") {
    const auto lod = distanceLevels({{"", {100, 1e10F}}, {"near", {0, 100}}});
    lod->children.front() = make<Geode>();
    CHECK(levelOf(lod, "coarsest") == "near");
}

TEST_CASE("ranges decide which level is which whatever the order of the children") {
    const auto lod = distanceLevels({{"middle", {10, 100}}, {"near", {0, 10.5F}}, {"far", {99, 1e10F}}});
    CHECK(levelOf(lod, "0") == "far");
    CHECK(levelOf(lod, "1") == "middle");
    CHECK(levelOf(lod, "finest") == "near");
    lod->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    CHECK(levelOf(lod, "0") == "near");
    CHECK(levelOf(lod, "finest") == "far");
}

TEST_CASE("levels that are shown together are joined together") {
    const auto lod = distanceLevels({{"base", {0, 1e30F}}, {"roof", {50, 3e38F}}, {"detail", {0, 50}}});
    CHECK(levelOf(lod, "coarsest") == "base roof");
    CHECK(levelOf(lod, "finest") == "base detail");
}

TEST_CASE("a LOD's name and state outlive it") {
    const auto lod = distanceLevels({{"only", {0, 1}}});
    lod->name = "house";
    lod->stateSet = make<StateSet>();
    const Ref<Node> root = edited(lod, "--lod 0").root;
    CHECK(root->name == "house");
    CHECK(root->stateSet);
    CHECK(!as<LOD>(root));
}

TEST_CASE("child files are found through backslashes and DatabasePath and keep their images") {
    const TemporaryFolder folder;
    const auto paged = pagedLevels({"coarse", "Sub\\FINE.osgb"});
    paged->databasePath = "D:\\jobs\\levels\\";
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"extra.osgb"};
    store(folder, "top.osgb", groupOf({paged, proxy}));
    store(folder, "extra.osgb", meshCalled("extra"));
    const auto fine = texturedWith({imageCalled("skin.png", Image::Storage::External)});
    fine->children = {meshCalled("fine")};
    store(folder, "levels/sub/fine.osgb", fine);
    folder.write("levels/sub/skin.png", "pixels");

    const Ref<Node> root = converted(folder, "top.osgb --lod finest").root;
    CHECK(meshNames(root) == "fine extra");
    CHECK(objectsIn<Image>(root).at(0)->fileName == "levels/sub/skin.png");
}

TEST_CASE("files that load each other are joined once") {
    const TemporaryFolder folder;
    store(folder, "loop/a.osgb", pagedLevels({"a", "b.osgb"}));
    store(folder, "loop/b.osgb", pagedLevels({"b", "a.osgb"}));
    for (const char* input : {"loop/a.osgb", "loop"}) {
        const Edited result = converted(folder, input + std::string(" --lod finest"));
        CHECK(meshNames(result.root) == "b");
        CHECK(contains(result.warnings, "lead back"));
    }
}

TEST_CASE("a billion instances of a LOD stay instances") {
    const Ref<Node> root = edited(doubled(pagedLevels({"coarse", "fine"}), 30), "--lod finest").root;
    REQUIRE(objectsIn<Geometry>(root).size() == 1);
    CHECK(objectsIn<Geometry>(root).front()->name == "fine");
}

TEST_CASE("a LOD within an unknown class is resolved") {
    const TemporaryFolder folder;
    folder.write("in.osgt", textFile(R"(acme::Map { UniqueID 1 Children 1 {
        osg::LOD { UniqueID 2 Children 2 { osg::Geometry { UniqueID 3 Name "far" } osg::Geometry { UniqueID 4 Name "near" } }
                   RangeList 2 { 10 100 0 10 } } } })"));
    warningsOf(folder, "osgserial convert in.osgt out.osgt --lod finest");
    const std::string text = folder.read("out.osgt");
    CHECK(contains(text, "acme::Map"));
    CHECK(contains(text, "\"near\""));
    CHECK(!contains(text, "\"far\""));
}

TEST_CASE("a child file outside the folder or in the place of OUT is refused") {
    const TemporaryFolder folder;
    store(folder, "in/top.osgb", pagedLevels({"coarse", "../private.osgb"}));
    store(folder, "private.osgb", meshCalled("private"));
    CHECK(contains(failureOf(folder, "osgserial convert in/top.osgb x.osgb --lod 1"), "--allow-outside"));
    CHECK(meshNames(converted(folder, "in/top.osgb --lod 1 --allow-outside").root) == "private");
    CHECK(contains(failureOf(folder, "osgserial convert in/top.osgb private.osgb --lod 1 --allow-outside"),
                   "one of the inputs"));
}

TEST_CASE("a survey folder becomes one model that knows its coordinate system") {
    const TemporaryFolder folder;
    storeTile(folder, "survey/Data/A/", "A");
    storeTile(folder, "survey/Data/B/", "B");
    store(folder, "survey/earlier export.osgb", meshCalled("export"));
    folder.write("survey/metadata.xml",
                 "<ModelMetadata><SRS>EPSG:4547</SRS><SRSOrigin>501027.5,2488718.8,0</SRSOrigin></ModelMetadata>");

    const Edited result = converted(folder, "survey --lod 1");
    CHECK(contains(result.warnings, "earlier export.osgb: left out"));
    CHECK(meshNames(result.root) == "A1a A1b B1a B1b");
    const auto values = objectsIn<StringValueObject>(result.root);
    REQUIRE(values.size() == 2);
    CHECK(values[0]->name + "=" + values[0]->value == "SRS=EPSG:4547");
    CHECK(values[1]->value == "501027.5,2488718.8,0");
    CHECK(contains(failureOf(folder, "osgserial convert survey out/ --lod 1"), "OUT must be a file"));
}

TEST_CASE("neither an index file nor orphaned levels make a survey overlap") {
    const TemporaryFolder folder;
    storeTile(folder, "survey/A/", "A");
    storeTile(folder, "survey/B/", "B");
    store(folder, "survey/main.osgb", groupOf({pagedLevels({"A\\A.osgb"}), pagedLevels({"B\\B.osgb"})}));
    std::filesystem::remove(folder / "survey/B/B_L15_0.osgb");
    const Edited result = converted(folder, "survey --lod finest");
    CHECK(meshNames(result.root) == "A2a A2b B0");
    CHECK(contains(result.warnings, "left out: \"B/B_L16_00.osgb\" and 1 more"));
}

TEST_CASE("the levels of the real survey have the triangles of their files", "[corpus]") {
    const TemporaryFolder folder;
    const auto survey = corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Production_5";
    const auto cornersIn = [&](const std::vector<std::string>& endings) {
        std::size_t corners = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(survey)) {
            for (const std::string& ending : endings) {
                if (entry.path().string().ends_with(ending + ".osgb"))
                    corners += worldCorners(readNode(entry.path())).size();
            }
        }
        return corners;
    };
    const auto cornersAt = [&](const std::string& level) {
        return worldCorners(converted(folder, shellWord(survey.string()) + " --lod " + level).root).size();
    };
    CHECK(cornersAt("coarsest") == cornersIn({"+012", "+013", "+014"}));
    CHECK(cornersAt("1") == cornersIn({"L15_0u"}));
    CHECK(cornersAt("finest") ==
          cornersIn({"012_L15_0u", "014_L15_0u", "u0", "u1", "u2", "u3", "u4", "u5", "u6", "u7"}));
}

TEST_CASE("the tiles of a joined survey are named after their files") {
    const TemporaryFolder folder;
    storeTile(folder, "survey/A/", "A");
    storeTile(folder, "survey/B/", "B");
    const auto site = as<Group>(converted(folder, "survey --lod 1").root);
    REQUIRE(site->children.size() == 2);
    CHECK(site->children[0]->name == "A");
    CHECK(site->children[1]->name == "B");
}

}  // namespace osgserial::test
