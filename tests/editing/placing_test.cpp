#include <osgserial/scene/raster_state.h>

#include "support.h"

namespace osgserial::test {

TEST_CASE("a scene is scaled and then turned and then moved whatever the order of the options") {
    const Ref<Node> root = edited(triangleMesh(), "--translate -10,0,0 --rotate 0,0,90 --scale 2,3,1").root;
    CHECK(worldCorners(root) == std::vector<Vec3d>{{-10, 0, 0}, {-10, 2, 0}, {-16, 0, 0}});
    CHECK(root->stateSet->modes == std::vector<StateSet::ModeEntry>{{GlEnum::Normalize}});
}

TEST_CASE("a rotation is about x and y and z in turn or about one axis") {
    CHECK(worldCorners(edited(triangleMesh(), "--rotate 90,0,90").root) ==
          std::vector<Vec3d>{{0, 0, 0}, {0, 1, 0}, {0, 0, 2}});
    CHECK(areClose(worldCorners(edited(triangleMesh(), "--rotate 120,1,1,1").root), {{0, 0, 0}, {0, 1, 0}, {0, 0, 2}}));
}

TEST_CASE("moving to the size of the earth rounds no coordinate") {
    CHECK(worldCorners(edited(triangleMesh(), "--translate 6378137.001,0,0").root).at(1).x == 6378137.001 + 1);
}

TEST_CASE("a mirror image keeps its front faces outside") {
    const auto faces = objectsIn<FrontFace>(edited(triangleMesh(), "--scale -1,1,1").root);
    REQUIRE(faces.size() == 1);
    CHECK(faces[0]->mode == FrontFace::Mode::Clockwise);
}

TEST_CASE("in a folder only the scenes that no other loads are moved") {
    const TemporaryFolder folder;
    store(folder, "in/top.osgb", pagedLevels({"coarse", "fine.osgb"}));
    store(folder, "in/fine.osgb", meshCalled("fine"));
    store(folder, "in/other.osgb", meshCalled("other"));
    warningsOf(folder, "osgserial convert in moved --translate 5,0,0 --smooth");
    warningsOf(folder, "osgserial convert in/top.osgb followed --recursive --translate 5,0,0");
    CHECK(worldCorners(readNode(folder / "moved/other.osgb")).at(0).x == 5);
    CHECK(objectsIn<Geometry>(readNode(folder / "moved/fine.osgb")).at(0)->normalArray);
    for (const std::string name : {"moved", "followed"})
        CHECK(worldCorners(converted(folder, name + "/top.osgb --lod finest").root).at(0).x == 5);
}

TEST_CASE("merged scenes keep their images and child files and the newest version") {
    const TemporaryFolder folder;
    const auto geode = make<Geode>();
    geode->drawables = {meshCalled("first")};
    std::filesystem::create_directory(folder / "a");
    write(geode, folder / "a/first.osgb", {.targetVersion = 80});
    const auto second = texturedWith({imageCalled("skin.png", Image::Storage::External)});
    second->children = {pagedLevels({"second", "fine.osgb"})};
    store(folder, "b/second.osgb", second);
    store(folder, "b/fine.osgb", meshCalled("fine"));
    folder.write("b/skin.png", "pixels");

    warningsOf(folder, "osgserial convert --merge a/first.osgb b/second.osgb a/both.osgb --verify");
    const Document both = readDocument(folder / "a/both.osgb");
    CHECK(both.header.version == defaultFileVersion);
    CHECK(meshNames(as<Node>(both.root)) == "first second");
    CHECK(asText(objectsIn<Image>(both.root).at(0)->data) == "pixels");
    CHECK(objectsIn<PagedLOD>(both.root).at(0)->fileNames.at(1) == "../b/fine.osgb");
    CHECK(meshNames(converted(folder, "--lod finest --merge a/first.osgb b").root) == "first fine");
}

TEST_CASE("a merge takes the version of its unknown content and refuses two versions") {
    const TemporaryFolder folder;
    folder.write("old.osgt", textFile("acme::Buoy { UniqueID 1 Colour RED }", 130));
    folder.write("newer.osgt", textFile("acme::Buoy { UniqueID 1 Colour RED }"));
    store(folder, "new.osgb", triangleMesh());
    CHECK(warningsOf(folder, "osgserial convert --merge new.osgb old.osgt out.osgt --verify").empty());
    CHECK(contains(folder.read("out.osgt"), "#Version 130"));
    CHECK(contains(folder.read("out.osgt"), "Colour RED"));

    const Outcome mixed = run(folder, "osgserial convert --merge old.osgt newer.osgt mixed.osgt");
    CHECK(mixed.status == 2);
    CHECK(contains(mixed.err, "acme::Buoy, written with file version 130"));
    CHECK_FALSE(std::filesystem::exists(folder / "mixed.osgt"));
}

TEST_CASE("a change that makes no sense is refused before anything is written") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", triangleMesh());
    store(folder, "image.osgb", pixelsCalled("x"));
    const auto refusal = [&](const std::string& words) { return failureOf(folder, "osgserial convert " + words); };
    for (const std::string option :
         {"--translate 1,2", "--translate 1,2,nan", "--scale 1,0,1", "--rotate 90,0,0,0", "--simplify 0",
          "--simplify 50", "--lod -1", "--max-texture-size 0", "--compress-textures dxt2"}) {
        CHECK(contains(refusal("in.osgb out.osgb " + option), option.substr(0, option.find(' ')) + " cannot be"));
    }
    CHECK(contains(refusal("--merge in.osgb out.osgb"), "at least two"));
    CHECK(contains(refusal("--merge in.osgb image.osgb out.osgb"), "image.osgb: only scenes"));
    CHECK(contains(refusal("image.osgb out.osgb --scale 2"), "takes a scene"));
    CHECK(folder.files() == std::vector<std::string>{"image.osgb", "in.osgb"});
}

}  // namespace osgserial::test
