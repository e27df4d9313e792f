#include <osgserial/assets/file_finder.h>
#include <osgserial/core/field_listing.h>

#include <algorithm>

#include "tiles.h"

namespace osgserial::test {
namespace {

// In GBK, 木 is UTF-8 for another letter by chance, and 運 ends in the byte of a backslash.
constexpr const char* woodInGbk = "\xC4\xBE";
constexpr const char* wallInGbk = "\xC7\xBD\xC3\xE6\xCE\xC6\xC0\xED";
constexpr const char* luckInGbk = "\xDF\x5C";

std::string namedTile(const std::string& name) {
    const Document tile = parse(tileFile({}, name + ".png"));
    tile.root->name = name;
    return save(tile, "osgb");
}

}  // namespace

TEST_CASE("a name is converted or escaped and never guessed") {
    Warnings warnings;
    const NameEncoding gbk("gbk"), plain({}, warnings.collector());
    CHECK(gbk.shown(woodInGbk) == "木");
    CHECK(gbk.spelled("木") == woodInGbk);
    CHECK(plain.shown("木") == "木");
    CHECK(warnings.lines.empty());
    CHECK(plain.shown(wallInGbk) == R"(\xc7\xbd\xc3\xe6\xce\xc6\xc0\xed)");
    CHECK(plain.shown("caf\xE9") == R"(caf\xe9)");
    CHECK(warnings.lines.size() == 1);
    CHECK(warnings.mention("--names"));
    CHECK(contains(errorOf([] { return NameEncoding("klingon"); }).what(), "klingon"));
}

TEST_CASE("a file is found under its name in either encoding") {
    const TemporaryFolder folder;
    const std::filesystem::path inUtf8 = folder.write("運/木.png", "");
    const std::filesystem::path asSpelled = folder.write(wallInGbk + std::string(".png"), "");
    const FileFinder finder({folder.path()}, sourcesFor({.names = NameEncoding("gbk")}));
    const FoundFile found = finder.lookUp(std::string(luckInGbk) + "\\" + woodInGbk + ".PNG").value_or(FoundFile());
    CHECK(found.path == inUtf8);
    CHECK(found.match == NameMatch::OtherEncoding);
    CHECK(finder.find(wallInGbk + std::string(".png")) == asSpelled);

    const std::filesystem::path japanese = folder.write("表/a.png", "");
    for (const char* charset : {"shift_jis", "cp932"})
        CHECK(FileFinder({folder.path()}, sourcesFor({.names = NameEncoding(charset)})).find("\x95\x5C\\a.png") ==
              japanese);
}

TEST_CASE("the encoding of names applies to showing and exporting while the scene keeps its bytes") {
    const TemporaryFolder folder;
    folder.write("in.osgb", namedTile(woodInGbk));
    folder.write("木.png", pngFile(1));
    for (const std::string command : {"tree", "info", "info --json", "query --ground 0.2,0.2"})
        CHECK(contains(run(folder, "osgserial " + command + " in.osgb --names gbk").out, "木"));
    folder.write("other.osgb", namedTile(wallInGbk));
    CHECK(contains(run(folder, "osgserial diff in.osgb other.osgb --names gbk").out, R"("木" -> "墙面纹理")"));
    CHECK(contains(run(folder, "osgserial diff in.osgb other.osgb").err, "--names"));
    const Document scene = readDocument(folder / "in.osgb", {.names = NameEncoding("gbk")});
    CHECK(listFields(standardRegistry(), scene, scene.root).front().summary.text == R"("木")");
    for (const std::string name : {"out.glb", "out.obj"}) {
        CHECK(warningsOf(folder, "osgserial convert in.osgb " + name + " --names gbk").empty());
        CHECK(contains(folder.read(name), "木"));
    }
    CHECK(contains(folder.read("out.glb"), pngFile(1)));

    warningsOf(folder, "mkdir out && osgserial convert in.osgb out/a.osgb --names gbk --copy-assets");
    CHECK(folder.read("out/a.osgb") == folder.read("in.osgb"));
    CHECK(folder.read("out/" + std::string(woodInGbk) + ".png") == pngFile(1));
}

TEST_CASE("without --names a name that is not UTF-8 gets one message") {
    const TemporaryFolder folder;
    folder.write("in.osgb", namedTile(wallInGbk));
    folder.write("in.obj", "mtllib " + std::string(wallInGbk) + ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (const std::string command :
         {"tree in.osgb", "info in.osgb", "convert in.osgb out.gltf", "convert in.obj a.osgb"}) {
        const std::string messages = warningsOf(folder, "osgserial " + command);
        INFO(messages);
        CHECK(contains(messages, "--names"));
        CHECK(messages.find("--names") == messages.rfind("--names"));
    }
    CHECK(contains(folder.read("out.gltf"), R"(\\xc7\\xbd)"));
    CHECK(warningsOf(folder, "osgserial convert in.osgb out.osgt").empty());

    folder.write(std::string(wallInGbk) + ".png", pngFile(1));
    warningsOf(folder, "osgserial convert in.osgb whole.osgb --images embed && osgserial extract whole.osgb out");
    CHECK(folder.read("out/xc7xbdxc3xe6xcexc6xc0xed.png") == pngFile(1));
}

TEST_CASE("the names in a folder are shown and repaired by their encoding") {
    const TemporaryFolder folder;
    const std::string wall = wallInGbk;
    folder.write("in/a.osgb", tileFile({wall + ".osgb"}, wall + ".png"));
    folder.write("in/墙面纹理.osgb", tileFile());
    folder.write("in/" + wall + ".png", pngFile(1));
    const Outcome info = run(folder, "osgserial info in");
    CHECK(contains(info.out, R"(\xc7\xbd\xc3\xe6\xce\xc6\xc0\xed.osgb)"));
    CHECK(contains(info.err, "--names"));
    const std::string plan = run(folder, "osgserial convert in out --dry-run --names gbk").out;
    CHECK(contains(plan, "in/墙面纹理.png"));
    CHECK(contains(plan, "in/墙面纹理.osgb"));

    const std::string messages = warningsOf(folder, "osgserial convert in/a.osgb a.gltf");
    CHECK(contains(messages, "--names"));
    CHECK(messages.find("--names") == messages.rfind("--names"));
    CHECK(folder.read("a_xc7xbdxc3xe6xcexc6xc0xed.png") == pngFile(1));

    warningsOf(folder, "osgserial convert in out --copy-assets --names gbk");
    CHECK(std::ranges::count(filesNamedBy(folder / "out/a.osgb"), "墙面纹理.osgb") == 1);
}

}  // namespace osgserial::test
