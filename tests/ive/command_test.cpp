#include <osgserial/scene/lod.h>

#include "ive/ive_file.h"

namespace osgserial::test {
namespace {

TEST_CASE("the commands take an ive file by its content") {
    const TemporaryFolder folder;
    folder.write("model.bin", iveFile("@ +Geode", {14}));
    CHECK(warningsOf(folder,
                     "osgserial convert model.bin model.osgb --verify --strict && osgserial check model.bin && "
                     "osgserial diff model.bin model.osgb && osgserial convert model.bin model.obj") == "");
    CHECK(contains(folder.read("model.obj"), "\nf "));
    CHECK(run(folder, "osgserial info model.bin")
              .out.starts_with("model.bin: ive, " + std::to_string(folder.read("model.bin").size())));
    CHECK(contains(run(folder, "osgserial tree model.bin").out, "Geometry"));
}

TEST_CASE("asking for an ive file is an error that names what can be written") {
    const TemporaryFolder folder;
    folder.write("in/model.ive", iveFile("@ +Geode"));
    const std::string command = GENERATE("convert in/model.ive out.IVE", "convert in out --to ive",
                                         "convert in/model.ive --in-place", "osgconv in/model.ive out.ive");
    CHECK(contains(failureOf(folder, "osgserial " + command), "ive cannot be written; choose from osgb"));
    CHECK(folder.files() == std::vector<std::string>{"in/model.ive"});
}

TEST_CASE("the names in a paged tree of ive files follow its conversion") {
    const TemporaryFolder folder;
    const auto paged = [](const std::string& name) {
        return iveFile("@ #21 +Node '' 1f 0 0b ( @ +Geode ) 1 f3 0 ( 9f 1e9f | 0f 9f ) ( '' | '" + name + "' ) 0 0");
    };
    folder.write("in/top.ive", paged("tiles\\middle.IVE"));
    folder.write("in/tiles/middle.IVE", paged("leaf.ive"));
    folder.write("in/tiles/leaf.ive", iveFile("@ #27 +Node 1f 1 f3 0 ( 'house.ive' ) 0"));
    folder.write("in/tiles/house.ive", iveFile("@ +Geode", {.isCompressed = true}));
    warningsOf(folder,
               GENERATE("osgserial convert in out --to osgb", "osgserial convert in/top.ive out/top.osgb --recursive"));
    CHECK(as<PagedLOD>(readDocument(folder / "out/top.osgb").root)->fileNames.at(1) == "tiles\\middle.osgb");
    CHECK(as<PagedLOD>(readDocument(folder / "out/tiles/middle.osgb").root)->fileNames.at(1) == "leaf.osgb");
    CHECK(as<ProxyNode>(readDocument(folder / "out/tiles/leaf.osgb").root)->fileNames.at(0) == "house.osgb");
    warningsOf(folder, "osgserial convert in/top.ive whole.obj --lod finest && test -f out/tiles/house.osgb");
    CHECK(contains(folder.read("whole.obj"), "\nf "));
}

TEST_CASE("an image that an ive file names is embedded if it is there, and kept aside if it is missing") {
    const TemporaryFolder folder;
    folder.write("model.ive", iveFile(iveNodeWith("", "@ #122 +Texture 7 0b 'maps\\wall.ppm' 0")));
    CHECK(contains(warningsOf(folder, "osgserial convert model.ive model.osgb"), "wall.ppm\" is missing"));
    warningsOf(folder, "osgserial convert model.osgb model.osg");
    CHECK(contains(folder.read("model.osg"), "wall.ppm\""));

    folder.write("maps/wall.ppm", "P3 1 1 255 9 8 7 ");
    CHECK(warningsOf(folder, "osgserial convert model.ive whole.osgb --images embed") == "");
    CHECK(contains(folder.read("whole.osgb"), "P3 1 1 255"));
}

}  // namespace
}  // namespace osgserial::test
