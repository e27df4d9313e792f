// Every answer that an unknown class could change names the class.

#include <osgserial/assets/unknown_references.h>
#include <osgserial/core/file_names.h>
#include <osgserial/inspect/info.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/user_values.h>
#include <osgserial/spatial/paged_world.h>

#include <nlohmann/json.hpp>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// The scene's file, with each of those classes moved from the namespace osg to sim, where it has no wrapper.
std::string withUnknown(const Ref<Object>& root, const std::vector<std::string>& classes,
                        const std::string& format = "osgb") {
    std::string file = save(documentOf(root), format);
    for (const std::string& name : classes) {
        const std::string known = (format == "osgx" ? "osg--" : "osg::") + name;
        for (auto at = file.find(known); at != std::string::npos; at = file.find(known)) file.replace(at, 3, "sim");
    }
    return file;
}

template <class Parent = Group>
Ref<Parent> parentOf(const std::vector<Ref<Node>>& children) {
    auto parent = make<Parent>();
    parent->children = children;
    return parent;
}

Ref<PagedLOD> pagerOf(const std::string& fileName) {
    auto pager = make<PagedLOD>();
    pager->fileNames = {fileName};
    pager->priorities.resize(1);
    pager->ranges = {{0, 1000}};
    return pager;
}

Ref<ShapeDrawable> unitBox() {
    auto box = make<ShapeDrawable>();
    box->shape = make<Box>();
    return box;
}

/// in/top.EXTENSION, whose unknown pager loads in/tile.osgb, beside a scene that nothing loads.
void writeSector(const TemporaryFolder& folder, const std::string& format = "osgb") {
    folder.write("in/top." + format, withUnknown(parentOf({unitBox(), pagerOf("tile.osgb")}), {"PagedLOD"}, format));
    for (const char* name : {"in/tile.osgb", "in/other.osgb"}) folder.write(name, withUnknown(unitBox(), {}));
}

bool namesPager(const Outcome& outcome, int status) {
    UNSCOPED_INFO(outcome.err);
    return outcome.status == status && contains(outcome.err, "sim::PagedLOD");
}

}  // namespace

TEST_CASE("an unknown object affects the answers that its place in the scene bears on") {
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>();
    mesh->colorArray = make<Vec4Array>();
    const auto geode = make<Geode>();
    geode->drawables = {mesh, unitBox()};
    geode->updateCallback = make<NodeCallback>();
    const auto root = parentOf({geode, parentOf<MatrixTransform>({pagerOf("tile.osgb")})});
    setUserValue(*root, "berth", 12);

    const std::vector<std::string> all{"Vec3Array", "Vec4Array",       "Box",           "NodeCallback",
                                       "PagedLOD",  "MatrixTransform", "IntValueObject"};
    const NodeGraph graph(parse(withUnknown(root, all, EACH_ENCODING)).root);
    ClassNames expected{"sim::MatrixTransform", "sim::PagedLOD"};
    CHECK(classNamesOf(unknownObjectsAffecting(Aspect::Structure, graph)) == expected);
    expected.insert({"sim::Vec3Array", "sim::Box"});
    CHECK(classNamesOf(unknownObjectsAffecting(Aspect::Geometry, graph)) == expected);
    expected.insert({"sim::Vec4Array", "sim::NodeCallback"});
    CHECK(classNamesOf(unknownObjectsAffecting(Aspect::Picture, graph)) == expected);
}

TEST_CASE("unknown user data puts no answer in doubt") {
    const auto root = parentOf({unitBox()});
    setUserValue(*root, "berth", 12);
    const TemporaryFolder folder;
    folder.write("in/top.osgb", withUnknown(root, {"IntValueObject"}));
    CHECK(sceneInfo(standardRegistry(), readDocument(folder / "in/top.osgb")).dependsOnUnknown.empty());
    const Outcome outcome = run(folder,
                                "osgserial convert in/top.osgb out --recursive --strict && "
                                "osgserial convert in/top.osgb one.osgb --lod finest --strict && "
                                "osgserial query in --ground 0,0");
    CHECK(outcome.status == 0);
    CHECK(!contains(outcome.out + outcome.err, "sim::"));
}

TEST_CASE("info names the unknown classes that its figures depend on") {
    const TemporaryFolder folder;
    writeSector(folder);
    const std::string command = GENERATE("osgserial info in/top.osgb", "osgserial info in");
    CHECK(contains(run(folder, command).out, "are not certain, since these classes are unknown:\n  sim::PagedLOD\n"));
    CHECK(nlohmann::json::parse(run(folder, command + " --json").out)["dependsOnUnknown"] ==
          nlohmann::json::array({"sim::PagedLOD"}));
}

TEST_CASE("a query names the unknown classes of a page once it has read that page") {
    const TemporaryFolder folder;
    folder.write("top.osgb", withUnknown(pagerOf("tile.osgb"), {}));
    folder.write("tile.osgb", withUnknown(parentOf<MatrixTransform>({unitBox()}), {"MatrixTransform"}));
    Warnings warnings;
    PagedWorld world(standardRegistry(), readDocument(folder / "top.osgb"),
                     {.reading = {.onWarning = warnings.collector()}});
    CHECK(world.dependsOnUnknown().empty());
    CHECK(!world.groundAt(100, 0));
    CHECK(world.groundAt(0, 0));
    CHECK(world.dependsOnUnknown() == ClassNames{"sim::MatrixTransform"});
    CHECK(warnings.lines.size() == 1);
    CHECK(warnings.mention("sim::MatrixTransform"));
    CHECK(
        nlohmann::json::parse(run(folder, "osgserial query top.osgb --ground 0,0 --json").out)[0]["dependsOnUnknown"] ==
        nlohmann::json::array({"sim::MatrixTransform"}));
}

TEST_CASE("a query of a folder names an unknown class even if it misses that tile") {
    const TemporaryFolder folder;
    writeSector(folder);
    CHECK(namesPager(run(folder, "osgserial query in --ground 500,500"), 0));
}

TEST_CASE("a conversion that an unknown node may leave incomplete names it and fails if it is strict") {
    const TemporaryFolder folder;
    writeSector(folder);
    const std::string command =
        std::string("osgserial convert ") +
        GENERATE("in/top.osgb out/top.osgb --recursive", "in/top.osgb out.osgb", "in/top.osgb out.osgb --lod finest",
                 "in out.osgb --lod 0", "in/top.osgb --merge in/other.osgb out.osgb", "in/top.osgb out.glb");
    CHECK(namesPager(run(folder, command + " --strict"), 2));
    CHECK(namesPager(run(folder, command), 0));
}

TEST_CASE("exports and pictures name an unknown class inside another and an unknown shape") {
    const TemporaryFolder folder;
    const auto root = parentOf({unitBox(), parentOf<MatrixTransform>({pagerOf("tile.osgb")})});
    folder.write("top.osgb", withUnknown(root, {"MatrixTransform", "PagedLOD", "Box"}));
    const Outcome outcome =
        run(folder, GENERATE("osgserial convert top.osgb out.glb", "osgserial render top.osgb -o out.png"));
    CHECK(namesPager(outcome, 0));
    CHECK(contains(outcome.err, "sim::Box"));
}

TEST_CASE("the files that an unknown node names are found in every encoding") {
    const auto pager = pagerOf("the tile.osgb");
    pager->name = "other.osgb";
    pager->databasePath = GENERATE("", "far\\tiles", "tiles/");
    const std::string tile = (std::filesystem::path(withSlashes(pager->databasePath)) / "the tile.osgb").string();
    const TemporaryFolder folder;
    for (const std::string& name : {tile, std::string("other.osgb")}) folder.write(name, "");
    const auto references =
        unknownReferencesOf(readDocument(folder.write("top", withUnknown(pager, {"PagedLOD"}, EACH_ENCODING))));
    REQUIRE(references.size() == 1);
    CHECK(references[0].className == "sim::PagedLOD");
    CHECK(references[0].file == folder / tile);
}

TEST_CASE("a recursive conversion takes along the tile that an unknown node names") {
    const TemporaryFolder folder;
    writeSector(folder);
    REQUIRE(run(folder, "osgserial convert in/top.osgb out/top.osgb --recursive").status == 0);
    CHECK(folder.read("out/tile.osgb") == folder.read("in/tile.osgb"));
    CHECK(!exists(folder / "out/other.osgb"));
}

TEST_CASE("the tile that an unknown node names does not stay plain unnoticed") {
    const TemporaryFolder folder;
    writeSector(folder);
    REQUIRE(run(folder, "osgserial keygen key").status == 0);
    const std::string encrypt = "osgserial convert in/top.osgb --in-place --encrypt --key-file key";
    SECTION("alone") { CHECK(contains(run(folder, encrypt).err, "stay plain: \"tile.osgb\"")); }
    SECTION("with its tiles") {
        CHECK(namesPager(run(folder, encrypt + " --recursive"), 0));
        CHECK(errorOf([&] { readDocument(folder / "in/tile.osgb"); }).code() == ErrorCode::KeyNeeded);
    }
}

TEST_CASE("no output replaces the tile that an unknown node names") {
    const TemporaryFolder folder;
    writeSector(folder);
    CHECK(namesPager(run(folder, "osgserial convert in/top.osgb in/tile.osgb"), 2));
    CHECK(folder.read("in/tile.osgb") == folder.read("in/other.osgb"));
}

TEST_CASE("a scene fails if its unknown node would name a tile by its old extension") {
    const TemporaryFolder folder;
    writeSector(folder, "osgt");
    CHECK(namesPager(run(folder, "osgserial convert in out --to osgt"), 2));
    CHECK(!exists(folder / "out/top.osgt"));
    CHECK(namesPager(run(folder, "osgserial convert in out --to osgt --allow-loss"), 0));

    const Outcome sameNames = run(folder, "osgserial convert in copy --strict");
    CHECK(sameNames.status == 0);
    CHECK(!contains(sameNames.err, "sim::"));
}

TEST_CASE("the tile that an unknown node loads is not moved a second time") {
    const TemporaryFolder folder;
    writeSector(folder);
    CHECK(namesPager(run(folder, "osgserial convert in out --translate 5,0,0"), 0));
    CHECK(folder.read("out/tile.osgb") == folder.read("in/tile.osgb"));
    CHECK(folder.read("out/other.osgb") != folder.read("in/other.osgb"));
}

}  // namespace osgserial::test
