// The tree of a tileset: what shows when, and what is refused.

#include <osgserial/assets/references.h>
#include <osgserial/core/sources.h>
#include <osgserial/scene/lod.h>

#include "reading_support.h"

namespace osgserial::test {
namespace {

using Numbers = std::vector<int>;

const std::string adding = R"("refine": "ADD",)", replacing = R"("refine": "REPLACE",)";

Numbers finestModelsOf(const std::filesystem::path& input, const ConvertOptions& options = {}) {
    return numbersOf(firstCornersOf(finestLevelOf(input, options).root));
}

}  // namespace

TEST_CASE("a tileset is told from a glTF by the members of its top object") {
    const Format& format = *standardRegistry().findFormat("3dtiles");
    CHECK(format.recognises(asBytes(R"({"asset": {"version": "1.1"}, "root" : {}})")));
    CHECK_FALSE(format.recognises(asBytes(R"({"asset": {"version": "2.0"}, "extras": {"root": 1}, "x": "root"})")));
}

TEST_CASE("children replace a tile or add to it, as it says or inherits") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 6);
    const std::string fine = R"("geometricError": 5,)";
    const auto file =
        writeTileset(folder, tileJson("0.glb",
                                      {tileJson("1.glb", {tileJson("2.glb")}, fine),
                                       tileJson("3.glb", {tileJson("4.glb", {tileJson("5.glb")})}, fine + adding)},
                                      replacing));
    CHECK(modelsShownAt(file, 319) == Numbers{0});
    CHECK(modelsShownAt(file, 321) == Numbers{1, 3});
    CHECK(modelsShownAt(folder.path(), 641) == Numbers{2, 3, 4, 5});
    CHECK(finestModelsOf(folder.path()) == Numbers{2, 3, 4, 5});
    CHECK(finestModelsOf(file, {.level = 0}) == Numbers{0});
}

TEST_CASE("tiles without content and external tilesets leave no hole") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 4);
    const std::string never = R"("geometricError": 0,)";
    writeTileset(folder, tileJson("", {tileJson("../2.glb"), tileJson("../3.glb")}, never), "sub/tileset.json");
    const auto file = writeTileset(
        folder,
        tileJson("", {tileJson("0.glb", {tileJson("", {tileJson("1.glb")}, never), tileJson("sub/tileset.json")})},
                 never));
    CHECK(modelsShownAt(file, 10) == Numbers{0});
    CHECK(modelsShownAt(file, 400) == Numbers{1, 2, 3});

    SECTION("and a missing file leaves the parent showing, though another folder has one of its name") {
        std::filesystem::remove(folder / GENERATE("3.glb", "sub/tileset.json"));
        Warnings warnings;
        CHECK(modelsShownAt(file, 400, &warnings) == Numbers{0});
        CHECK(warnings.mention("which is missing"));
        CHECK(finestModelsOf(file) == Numbers{0});
    }
}

TEST_CASE("missing content that nothing stands in for is a hole, and the rest shows") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 2);
    const auto file = writeTileset(folder, tileJson("0.glb", {tileJson("1.glb"), tileJson("2.glb")}, adding));
    CHECK(modelsShownAt(file, 400) == Numbers{0, 1});
    CHECK(errorOf([&] { finestLevelOf(file); }).code() == ErrorCode::WouldLoseData);
    CHECK(finestModelsOf(file, {.write = {.allowLoss = true}}) == Numbers{0, 1});

    std::filesystem::remove(folder / "1.glb");
    CHECK(errorOf([&] { finestLevelOf(file); }).code() == ErrorCode::WouldLoseData);
}

TEST_CASE("a level still stands in for a hole where another part of its LOD always shows") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 3);
    const auto model = [&](const char* name) { return as<Node>(readDocument(folder / name).root); };
    const auto missing = make<PagedLOD>();
    missing->ranges = {{0, 1e30F}};
    missing->fileNames = {"missing.osgb"};
    missing->priorities.emplace_back();
    const auto fine = make<Group>();
    fine->children = {model("2.glb"), missing};
    const auto levels = make<LOD>();
    levels->ranges = {{0, 1e30F}, {100, 1e30F}, {0, 100}};
    levels->children = {model("0.glb"), model("1.glb"), fine};
    CHECK(finestModelsOf(folder.write("scene.osgb", save({levels}, "osgb"))) == Numbers{0, 1});
}

TEST_CASE("extras are listed as lost, but for the mark of our own tilesets") {
    const TemporaryFolder folder;
    const auto isLost = [&](const std::string& ofTile, const std::string& ofAsset) {
        Warnings warnings;
        readDocument(writeTileset(folder, tileJson("", {}, ofTile), "tileset.json", ofAsset),
                     {.onWarning = warnings.collector()});
        return warnings.mention("extras");
    };
    CHECK(isLost(R"("extras": {"name": "pier"},)", ""));
    CHECK(isLost("", R"("extras": {"credit": "the town"},)"));
    CHECK_FALSE(isLost("", R"("extras": {"osgserial": {"version": 1}},)"));
}

TEST_CASE("a model may lie in its URI") {
    const TemporaryFolder folder;
    folder.write("7.glb", triangleGlb({7, 0, 0}));
    const std::string uri = "data:model/gltf-binary;base64," + run(folder, "base64 -w0 7.glb").out;
    CHECK(finestModelsOf(writeTileset(folder, tileJson("", {tileJson(uri)}))) == Numbers{7});
    CHECK(contains(errorOf([&] { readDocument(writeTileset(folder, tileJson("data:,text"))); }).what(), "base64"));
}

TEST_CASE("the outermost tileset that gives an up axis decides it") {
    const TemporaryFolder folder;
    folder.write("0.glb", triangleGlb({1, 2, 3}));
    const std::string z = R"("gltfUpAxis": "Z",)", y = R"("gltfUpAxis": "Y",)";
    const auto [top, below] = GENERATE_COPY(std::pair(z, y), std::pair(z, std::string()), std::pair(std::string(), z));
    writeTileset(folder, tileJson("0.glb"), "below.json", below);
    const auto file = writeTileset(folder, tileJson("below.json"), "tileset.json", top);
    CHECK(firstCornersOf(finestLevelOf(file).root) == std::vector{Vec3d{1, 2, 3}});
}

TEST_CASE("opening a tileset reads only its root's content") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 2);
    writeTileset(folder, tileJson("1.glb"), "sub.json");
    const Document scene =
        readDocument(writeTileset(folder, tileJson("0.glb", {tileJson("1.glb"), tileJson("sub.json")})));
    CHECK(scene.format == "3dtiles");
    CHECK(findByName<Group>(scene.root, "0.glb"));
    CHECK(scene.sources->versions().value().size() == 2);
    CHECK(*fileReferencesOf(standardRegistry(), scene.root).at(0).name == "tileset.json#children");
}

TEST_CASE("content is found by every spelling that tilesets have") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 6);
    folder.write("a b+#%/墙.glb", folder.read("0.glb"));
    writeTileset(folder, tileJson("5.glb"), "plain");
    const auto file =
        writeTileset(folder, tileJson("", {tileJson("a%20b+%23%25/%E5%A2%99.glb"), tileJson("./1.glb?v=1.json"),
                                           tileJson("plain"), tileJson("", {}, R"("content": {"url": "2.glb"},)"),
                                           tileJson("", {}, R"("contents": [{"uri": "3.glb"}, {"uri": "4.glb"}],)")}));
    REQUIRE(run(folder, "for f in 2.glb plain tileset.json; do gzip $f && mv $f.gz $f; done").status == 0);
    CHECK(finestModelsOf(file) == Numbers{0, 1, 2, 3, 4, 5});
}

TEST_CASE("implicit tiles are found through their subtrees") {
    const TemporaryFolder folder;
    const auto subtree = [](const std::string& availability, const std::string& bits) {
        const std::string json = R"({"buffers": [{}], "bufferViews": [{"buffer": 0, "byteLength": 1}, {"buffer": 0,
            "byteOffset": 1, "byteLength": 2}], )" +
                                 availability + "}";
        return "subt" + littleEndian(1) + littleEndian(json.size(), 8) + littleEndian(bits.size(), 8) + json + bits;
    };
    // The root, its children 1 and 2, and the subtree at Morton index 9: x = 1, y = 2.
    folder.write("0.0.0.subtree",
                 subtree(R"("tileAvailability": {"bitstream": 0}, "contentAvailability": [{"bitstream": 0}],
        "childSubtreeAvailability": {"bitstream": 1})",
                         littleEndian(0b01101, 1) + littleEndian(1 << 9, 2)));
    folder.write("2.1.2.subtree", R"({"tileAvailability": {"constant": 1}, "contentAvailability": [{"constant": 1}],
        "childSubtreeAvailability": {"constant": 0}})");
    for (double x = 0; const char* name : {"0/0/0.glb", "1/1/0.glb", "1/0/1.glb", "2/1/2.glb"})
        folder.write(name, triangleGlb({x++, 0, 0}));
    const auto file = writeTileset(folder, tileJson("{level}/{x}/{y}.glb", {}, R"(
        "boundingVolume": {"box": [0, 0, 0, 80, 0, 0, 0, 60, 0, 0, 0, 0]}, "implicitTiling": {"subdivisionScheme": "QUADTREE",
        "subtreeLevels": 2, "availableLevels": 3, "subtrees": {"uri": "{level}.{x}.{y}.subtree"}},)"));
    CHECK(modelsShownAt(file, 300) == Numbers{0});
    CHECK(finestModelsOf(file) == Numbers{1, 3});

    const auto page = as<Group>(readDocument(file.string() + "#children-0").root);
    const auto child = as<PagedLOD>(page->children.at(1));
    CHECK(child->userBound.center == Vec3d{-40, 30, 0});
    CHECK(child->userBound.radius == 50);
    CHECK(child->ranges.at(1).minimum == 320);
}

TEST_CASE("a tileset's names stay in its folder, and nothing is fetched") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 1);
    const auto file = writeTileset(folder, tileJson("../0.glb"), "in/tileset.json");
    CHECK(errorOf([&] { readDocument(file); }).code() == ErrorCode::NotAllowed);
    CHECK(firstCornersOf(readDocument(file, {.allowOutside = true}).root).size() == 1);
    for (const std::string& uri : {std::string("https://example.invalid/0.glb"), (folder / "0.glb").string()})
        CHECK(
            contains(errorOf([&] { readDocument(writeTileset(folder, tileJson(uri))); }).what(), "only relative URIs"));
}

TEST_CASE("a damaged tileset gets an error that names the cause") {
    const TemporaryFolder folder;
    const auto causeOf = [&](const std::string& text) {
        return std::string(errorOf([&] { readDocument(folder.write("tileset.json", text)); }).what());
    };
    const auto withRoot = [](const std::string& root) { return R"({"root": )" + root + "}"; };
    CHECK(contains(causeOf("{\"root\":\n{"), "tileset.json:2:"));
    CHECK(contains(causeOf(R"({"geometricError": 1})"), "no \"root\""));
    CHECK(contains(causeOf(withRoot("{}")), "boundingVolume"));
    CHECK(contains(causeOf(withRoot(tileJson("", {}, R"("transform": [1],)"))), "16 numbers"));
    CHECK(contains(causeOf(withRoot(tileJson("", {}, R"("refine": "MERGE",)"))), "MERGE"));
    CHECK(contains(causeOf(R"({"extensionsRequired": ["3DTILES_bounding_volume_S2"], "root": {}})"), "_S2"));
    CHECK(contains(causeOf(withRoot(std::string(50'000, '[') + std::string(50'000, ']'))), "boundingVolume"));
    std::string deep = tileJson("");
    for (int i = 0; i < 1000; ++i) deep = tileJson("", {deep});
    CHECK(contains(causeOf(withRoot(deep)), "more than 1000 deep"));

    writeNumberedModels(folder, 1);
    writeTileset(folder, tileJson("tileset.json"), "other.json");
    Warnings warnings;
    CHECK(modelsShownAt(writeTileset(folder, tileJson("0.glb", {tileJson("other.json")})), 400, &warnings) ==
          Numbers{0});
    CHECK(warnings.mention("names itself"));
}

}  // namespace osgserial::test
