// Choosing the files of a folder, and names that would lead elsewhere from the output.

#include <osgserial/scene/transform.h>

#include "surveys.h"

namespace osgserial::test {
namespace fs = std::filesystem;

TEST_CASE("a pattern settles which of two scenes gets a name") {
    const std::string choice =
        GENERATE("--exclude '*.osg'", "--include '*.osgt'", "--exclude sub/a.osg", "--exclude '**/a.osg'");
    const TemporaryFolder folder;
    folder.write("in/sub/a.osg", "Group { }");
    folder.write("in/sub/a.osgt", harbor());
    CHECK(contains(run(folder, "osgserial convert in both --to osgb").err, "--include or --exclude"));
    warningsOf(folder, "osgserial convert in out --to osgb " + choice);
    CHECK(namesIn(folder / "out") == Names{"sub/a.osgb"});
    CHECK(readNode(folder / "out/sub/a.osgb")->name == "harbor");
}

TEST_CASE("an included scene brings its images unless they are excluded") {
    const TemporaryFolder folder;
    putTile(folder, "in/models/a.osgb", tileWithTexture("../textures/wall.png"));
    putTile(folder, "in/old/b.osgb");
    for (const char* name : {"in/textures/wall.png", "in/textures/unused.png"}) folder.write(name, pngOfShade(1));
    CHECK(warningsOf(folder, "osgserial convert in out --include models/").empty());
    CHECK(namesIn(folder / "out") == Names{"models/a.osgb", "textures/wall.png"});
    CHECK(!fs::exists(folder / "out/old"));

    CHECK(contains(warningsOf(folder, "osgserial convert in bare --include models --exclude '*.png'"),
                   "\"textures/wall.png\", which is left out"));
    CHECK(namesIn(folder / "bare") == Names{"models/a.osgb"});
    CHECK(contains(warningsOf(folder, "osgserial convert in all --exclude in/old"), "\"in/old\" fits no file"));
    CHECK(contains(failureOf(folder, "osgserial convert in none --include in/models"), "chooses no file"));
    CHECK(contains(failureOf(folder, "osgserial convert in/old/b.osgb b.osgt --exclude x"), "needs a folder"));
}

TEST_CASE("a scene does not quietly load the twin of a child that is left out") {
    const TemporaryFolder folder;
    putTile(folder, "in/top.osgb", pagedTile({"a.osgb"}));
    putTile(folder, "in/a.osgb");
    folder.write("in/a.osgx", save(parse(harbor()), "osgx"));
    CHECK(
        contains(run(folder, "osgserial convert in out --to osgt --exclude a.osgb").err, "\"a.osgx\" takes its place"));
    CHECK(!fs::exists(folder / "out/top.osgt"));
    CHECK(warningsOf(folder, "osgserial convert in out --to osgt --exclude a.osgx").empty());
}

TEST_CASE("patterns do not let a run overwrite, half encrypt or move twice what they leave out") {
    const TemporaryFolder folder;
    putTile(folder, "in/top.osgb", pagedTile({"a.osgb"}));
    putTile(folder, "in/a.osgb");
    warningsOf(folder, "osgserial keygen key && mkdir out && ln -s ../in/top.osgb out/a.osgb");
    CHECK(contains(failureOf(folder, "osgserial convert in out --include a.osgb"), "would replace this input"));
    CHECK(contains(failureOf(folder, "osgserial convert in --in-place --encrypt --key-file key --include a.osgb"),
                   "as a whole"));
    for (const std::string part : {"a.osgb", "top.osgb"})
        warningsOf(folder, "osgserial convert in --in-place --translate 5,0,0 --include " + part);
    CHECK(as<MatrixTransform>(readNode(folder / "in/top.osgb")));
    CHECK(as<PagedLOD>(readNode(folder / "in/a.osgb")));
}

TEST_CASE("in a folder, models finds textures beside it") {
    const std::string name = GENERATE("textures/wall.png", "../textures/wall.png");
    const TemporaryFolder folder;
    putTile(folder, "in/models/a.osgb", tileWithTexture(name));
    folder.write("in/textures/wall.png", pngOfShade(9));
    for (const std::string format : {"glb", "osgb"}) {
        warningsOf(folder, "osgserial convert in out --to " + format + (format == "osgb" ? " --images embed" : ""));
        CHECK(contains(folder.read("out/models/a." + format), pngOfShade(9)));
    }
}

TEST_CASE("an output whose image name would lead to another picture is refused") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb", tileWithTexture("wall.png"));
    folder.write("in/wall.png", pngOfShade(1));
    folder.write("out/wall.png", pngOfShade(2));
    const std::string command = "osgserial convert in/a.osgb out/a.osgb";
    CHECK(contains(failureOf(folder, command), "leads to a different file"));
    CHECK(!fs::exists(folder / "out/a.osgb"));
    CHECK(contains(warningsOf(folder, command + " --force"), "leads to a different file"));

    CHECK(warningsOf(folder, command + " --copy-assets").empty());
    CHECK(folder.read("out/" + pictureOf(*as<PagedLOD>(readNode(folder / "out/a.osgb")))->fileName) == pngOfShade(1));
    folder.write("out/wall.png", pngOfShade(1));
    CHECK(warningsOf(folder, command).empty());
}

TEST_CASE("so is a scene of a folder whose image lies outside it") {
    const TemporaryFolder folder;
    putTile(folder, "site/in/a.osgb", tileWithTexture("../wall.png"));
    folder.write("site/wall.png", pngOfShade(1));
    folder.write("wall.png", pngOfShade(2));
    const Outcome outcome = run(folder, "osgserial convert site/in out");
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "leads to a different file"));
    CHECK(namesIn(folder / "out").empty());
}

}  // namespace osgserial::test
