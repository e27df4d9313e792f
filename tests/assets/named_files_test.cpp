#include <osgserial/assets/file_finder.h>

#include "tiles.h"

namespace osgserial::test {

TEST_CASE("a lookup says how it found the file") {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.write("top/textures/wall.png", "");
    const auto sources = std::make_shared<Sources>();
    CHECK_FALSE(FileFinder::forSceneIn(folder / "top/models", sources).find("textures/wall.png"));
    sources->addFolder(folder / "top");
    const auto matchOf = [&](const std::string& from, const std::string& name) {
        const FoundFile found = FileFinder::forSceneIn(folder / from, sources).lookUp(name).value_or(FoundFile());
        CHECK(found.path == file);
        return found.match;
    };
    CHECK(matchOf("top", ".\\textures\\wall.png") == NameMatch::AsNamed);
    CHECK(matchOf("top", file.string()) == NameMatch::AsNamed);
    CHECK(matchOf("top", "Textures/WALL.png") == NameMatch::OtherCase);
    CHECK(matchOf("top/models", "textures/wall.png") == NameMatch::FromTopFolder);
    for (const char* name : {"D:\\art\\Textures\\wall.png", "art/textures/wall.png", "/textures/wall.png"})
        CHECK(matchOf("top", name) == NameMatch::WithoutFolders);
}

TEST_CASE("a file outside is found but is read only with permission") {
    const TemporaryFolder folder;
    folder.write("secret.png", "secret");
    folder.write("scene/a.osgb", "");
    std::filesystem::create_symlink(folder / "secret.png", folder / "scene/link.png");
    const FileFinder finder = FileFinder::forSceneIn(folder / "scene");
    for (const char* name : {"../secret.png", "link.png"}) {
        CHECK(finder.find(name));
        CHECK(errorOf([&] { finder.read(name); }).code() == ErrorCode::NotAllowed);
        CHECK(asText(finder.read(name, true).value_or(Bytes())) == "secret");
    }
    CHECK_FALSE(finder.read("gone.png"));
}

TEST_CASE("a name is known to lead elsewhere from another folder") {
    const TemporaryFolder folder;
    for (const char* name : {"in/copied.png", "out/copied.png", "in/left.png", "in/other.png", "out/new.png"})
        folder.write(name, "one");
    folder.write("out/other.png", "two");
    const FileFinder before({folder / "in"}), after({folder / "out"});
    for (const char* name : {"copied.png", "../in/left.png", "gone.png"})
        CHECK(reachOf(name, before, after) == Reach::Same);
    CHECK(reachOf("left.png", before, after) == Reach::Missing);
    for (const char* name : {"other.png", "new.png"}) CHECK(reachOf(name, before, after) == Reach::Different);
}

TEST_CASE("check reports a name that only osgserial follows and --copy-assets repairs it") {
    const TemporaryFolder folder;
    folder.write("in/a.osgb", tileFile({"D:\\old\\levels\\fine.osgb"}, "D:\\old\\Images\\wall.png"));
    folder.write("in/levels/fine.osgb", tileFile());
    folder.write("in/images/wall.png", pngFile(1));
    const Outcome before = run(folder, "osgserial check in/a.osgb");
    CHECK(before.status == 1);
    CHECK(contains(before.out, "dropping folders"));

    warningsOf(folder, "mkdir out && osgserial convert " +
                           std::string(GENERATE("in out", "in/a.osgb out/a.osgb --recursive",
                                                "in/a.osgb out/a.osgb --copy-assets && cp -r in/levels out #")) +
                           " --copy-assets");
    CHECK(filesNamedBy(folder / "out/a.osgb") == Names{"levels/fine.osgb", "images/wall.png"});
    CHECK(run(folder, "osgserial check out/a.osgb").status == 0);
}

TEST_CASE("in a folder a model finds the textures beside its own folder") {
    const TemporaryFolder folder;
    folder.write("in/models/a.osgb", tileFile({}, GENERATE("../textures/wall.png", "textures/wall.png")));
    folder.write("in/textures/wall.png", pngFile(1));
    CHECK(warningsOf(folder, "osgserial convert in joined.glb --lod finest").empty());
    CHECK(contains(folder.read("joined.glb"), pngFile(1)));
    warningsOf(folder, "osgserial convert in out --to glb");
    CHECK(contains(folder.read("out/models/a.glb"), pngFile(1)));
    CHECK_FALSE(contains(warningsOf(folder, "osgserial render in -o a.png --size 8x8"), "left out"));
}

TEST_CASE("merged scenes name their children from the output") {
    const TemporaryFolder folder;
    for (const std::string part : {"a", "b"}) {
        folder.write(part + "/top.osgb", tileFile({"fine.osgb", "late.osgb"}));
        folder.write(part + "/fine.osgb", tileFile());
    }
    warningsOf(folder, "mkdir out && osgserial convert --merge a/top.osgb b/top.osgb out/both.osgb");
    CHECK(filesNamedBy(folder / "out/both.osgb") ==
          Names{"../a/fine.osgb", "../a/late.osgb", "../b/fine.osgb", "../b/late.osgb"});
}

TEST_CASE("merging does not bring the files beside the output within a scene's reach") {
    const TemporaryFolder folder;
    folder.write("private.png", pngFile(1));
    folder.write("download/a.osgb", tileFile({}, GENERATE("../private.png", "private.png")));
    folder.write("download/b.osgb", tileFile());
    CHECK(contains(failureOf(folder, "osgserial convert --merge download/a.osgb download/b.osgb out.glb"),
                   "--allow-outside"));
}

TEST_CASE("an output replaces no level that the input leads to") {
    const TemporaryFolder folder;
    folder.write("T.osgb", tileFile({"T_L1.osgb"}));
    folder.write("T_L1.osgb", tileFile({"T_L2.osgb"}));
    folder.write("T_L2.osgb", tileFile());
    for (const std::string words : {"T_L1.osgb --lod coarsest", "T_L2.osgb --lod coarsest", "T_L2.osgb"})
        CHECK(contains(failureOf(folder, "osgserial convert T.osgb " + words), "cannot be an output"));
}

TEST_CASE("a merge says when its names lead outside or to an unrelated file") {
    const TemporaryFolder folder;
    folder.write("p/a.osgb", tileFile({"fine.osgb"}, "gone.png"));
    for (const char* name : {"p/fine.osgb", "q/a.osgb"}) folder.write(name, tileFile());
    const std::string merge = "osgserial convert --merge p/a.osgb q/a.osgb ";
    CHECK(
        contains(warningsOf(folder, "mkdir out && " + merge + "out/a.osgb"), "--allow-outside for \"../p/fine.osgb\""));
    folder.write("gone.png", pngFile(1));
    CHECK(contains(failureOf(folder, merge + "a.osgb"), R"(in "p" names "gone.png", which is missing there)"));
}

TEST_CASE("the name of a child is repaired in place too") {
    const TemporaryFolder folder;
    folder.write("in/a.osgb", tileFile({R"(D:\art\kids\K.osgb)"}));
    folder.write("in/kids/k.osgb", tileFile());
    warningsOf(folder, "osgserial convert in --in-place --copy-assets");
    CHECK(filesNamedBy(folder / "in/a.osgb") == Names{"kids/k.osgb"});
}

}  // namespace osgserial::test
