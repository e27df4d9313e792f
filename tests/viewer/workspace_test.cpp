#include "rigs.h"

namespace osgserial::test {

TEST_CASE("a changed file is reported once it has stopped changing") {
    const TemporaryFolder folder;
    const std::string path = folder.write("scene", "1").string();
    viewer::FileWatch watch;
    watch.watch(path);
    CHECK(watch.changedFiles().empty());
    for (const char* content : {"12", "123"}) {
        folder.write("scene", content);
        CHECK(watch.changedFiles().empty());
    }
    CHECK(watch.changedFiles() == std::vector{path});
    CHECK(watch.changedFiles().empty());
    std::filesystem::remove(path);
    for (int call = 0; call < 2; ++call) CHECK(watch.changedFiles().empty());
}

TEST_CASE("a file that is broken for a while keeps its last good scene in the viewer") {
    WorkspaceRig rig;
    const auto noticeChange = [&] {
        for (int check = 0; check < 2; ++check) rig.workspace.reloadChangedFiles();
        return rig.settle();
    };
    rig.workspace.open({rig.put("scene.osgt", "first")}, true);
    REQUIRE(rig.settle() == Change::Opened);

    rig.folder.write("scene.osgt", textFile("osg::Group {"));
    CHECK(noticeChange() == Change::Progress);
    CHECK(rig.nameInFirstFile() == "first");
    CHECK(contains(rig.log.latest.text, "scene.osgt:"));

    rig.put("scene.osgt", "second");
    CHECK(noticeChange() == Change::Reloaded);
    CHECK(rig.nameInFirstFile() == "second");
    CHECK(rig.log.problems.empty());
}

TEST_CASE("opening replaces the open files only if it succeeds") {
    WorkspaceRig rig;
    rig.workspace.open({rig.put("a.osgb", "a"), rig.put("b.osgx", "b")}, true);
    rig.workspace.open({(rig.folder / "missing.osgb").string()}, false);
    rig.settle();
    CHECK(rig.workspace.files().size() == 2);
    rig.workspace.open({rig.put("c.osgt", "c")}, false);
    rig.settle();
    CHECK(rig.workspace.files().size() == 1);
    CHECK(rig.nameInFirstFile() == "c");
}

TEST_CASE("files from several folders each find their own textures") {
    WorkspaceRig rig;
    std::vector<std::string> paths;
    for (const std::string folder : {"north", "south"}) {
        rig.folder.write(folder + "/" + folder + ".png", "not a picture");
        const auto texture = imageCalled(folder + ".png", Image::Storage::External);
        const Ref<Group> tile = texturedWith({texture});
        tile->children = {wallCalled(folder)};
        paths.push_back(rig.folder.write(folder + "/tile.osgb", save(documentOf(tile), "osgb")));
    }
    rig.workspace.open(paths, true);
    rig.settle();
    Canvas canvas;
    canvas.show(rig.workspace.sceneSource(rig.workspace.files()));
    canvas.render({.frame = {.width = 8, .height = 8, .smallestFeature = 0}});
    rig.workspace.update();
    // It got as far as opening each file.
    for (const auto& problem : rig.log.problems) CHECK(contains(problem.text, "its kind of image file is not known"));
    CHECK(rig.log.problems.size() == 2);
}

TEST_CASE("one password opens all the files that it fits and a saved copy stays encrypted") {
    WorkspaceRig rig;
    const std::vector paths{rig.put("a.osgb", "a", lockedWith("tide")), rig.put("b.osgb", "b", lockedWith("wind")),
                            rig.put("c.osgb", "c", lockedWith("tide"))};
    rig.workspace.open(paths, true);
    rig.settle();
    REQUIRE(rig.workspace.lockedPath() != nullptr);
    CHECK_FALSE(rig.workspace.wasPasswordWrong());
    rig.workspace.unlock(Secret::password("guess"));
    rig.settle();
    CHECK(rig.workspace.wasPasswordWrong());
    rig.workspace.unlock(Secret::password("tide"));
    rig.settle();
    REQUIRE(rig.workspace.files().size() == 2);
    CHECK(*rig.workspace.lockedPath() == paths[1]);
    CHECK_FALSE(rig.workspace.wasPasswordWrong());

    rig.workspace.files().front()->saveAs((rig.folder / "copy.osgt").string(), cli::SceneInput());
    CHECK(errorOf([&] { readNode(rig.folder / "copy.osgt"); }).code() == ErrorCode::KeyNeeded);
}

TEST_CASE("a survey whose place is damaged is not shown beside another") {
    WorkspaceRig rig;
    for (const std::string name : {"good", "bad"}) {
        rig.folder.write(name + "/metadata.xml", name == "bad" ? "<ModelMetadata><SRS>"
                                                               : "<ModelMetadata><SRS>EPSG:4544</SRS></ModelMetadata>");
        rig.put(name + "/tile.osgb", name);
    }
    rig.workspace.open({(rig.folder / "good").string(), (rig.folder / "bad").string()}, true);
    rig.settle();
    REQUIRE(rig.workspace.files().size() == 1);
    CHECK(rig.nameInFirstFile() == "good");
}

TEST_CASE("a file that needs a key fails in the viewer and asks for no password") {
    WorkspaceRig rig;
    const auto keys = std::make_shared<Keyring>(Secret::key(Bytes(Secret::keySize, 7)));
    rig.workspace.open({rig.put("a.osgb", "a", {.encryptWith = keys})}, true);
    rig.settle();
    CHECK(rig.workspace.lockedPath() == nullptr);
    CHECK(contains(rig.log.latest.text, "add --key-file"));
}

}  // namespace osgserial::test
