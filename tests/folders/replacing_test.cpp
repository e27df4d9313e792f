// What an output may replace, and what it takes over from the file before it and from its inputs.

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "surveys.h"

namespace osgserial::test {
namespace {

std::string modesOf(const TemporaryFolder& folder, const std::string& names) {
    return reportOf(folder, "stat --printf '%a ' " + names);
}

/// Runs a command that must be refused with these words, and change nothing.
void checkRefused(const TemporaryFolder& folder, const std::string& arguments, std::string_view words) {
    INFO(arguments);
    const auto before = contentsOf(folder.path());
    CHECK(contains(failureOf(folder, "osgserial " + arguments), words));
    CHECK(contentsOf(folder.path()) == before);
}

}  // namespace

TEST_CASE("an OUT inside IN may hold earlier results, but no scenes of the user's own") {
    const TemporaryFolder folder;
    putTile(folder, "s/a.osgt", pagedTile({}, 1));
    putTile(folder, "s/sub/a.osgt", pagedTile({}, 2));
    checkRefused(folder, "convert s s/sub", "s/sub/a.osgt: this is part of IN");
    checkRefused(folder, "convert s s/sub --resume", "this is part of IN");
    checkRefused(folder, "convert s s/sub --to osgb", "this is part of IN");

    warningsOf(folder,
               "osgserial convert s s/out && osgserial convert s s/out && osgserial convert s s/out --checksum");
    warningsOf(folder, "echo >> s/out/a.osgt");
    checkRefused(folder, "convert s s/out", "s/out/a.osgt: this is part of IN");
    warningsOf(folder, "osgserial convert s s/out --force");
}

TEST_CASE("no output of a tree replaces an input, by whatever way it leads there") {
    const TemporaryFolder folder;
    putTile(folder, "in/root.osgb", pagedTile({"a.osgb", "sub/a.osgb"}));
    for (const char* name : {"in/a.osgb", "in/sub/a.osgb", "out/z.osgb"}) putTile(folder, name);
    checkRefused(folder, "convert in/root.osgb in/sub --recursive", "would replace this input");
    checkRefused(folder, "convert in new --write-schema in/a.osgb", "would replace this input");

    warningsOf(folder, "ln -s ../in/sub/a.osgb out/a.osgb");
    checkRefused(folder, "convert in out", "out/a.osgb: an output would replace this input");
    warningsOf(folder, "rm out/a.osgb && mv out/z.osgb out/a.osgb && ln -s ../out/a.osgb in/z.osgb");
    checkRefused(folder, "convert in out", "out/a.osgb: an output would replace this input");
}

TEST_CASE("no output replaces a texture, a child or a part of its input") {
    const TemporaryFolder folder;
    const Ref<PagedLOD> tile = tileWithTexture("wall.png");
    putTile(folder, "wall.osgt", tile);
    folder.write("wall.png", pngOfShade(1));
    putTile(folder, "root.osgb", pagedTile({"wall.osgt"}));
    warningsOf(folder, "osgserial convert wall.osgt model.gltf");

    checkRefused(folder, "render wall.osgt -o wall.png", "wall.png: this is one of the inputs");
    checkRefused(folder, "diff wall.osgt root.osgb --render -o wall.png", "one of the inputs");
    checkRefused(folder, "convert wall.osgt wall.png --to glb", "the scene names this file");
    checkRefused(folder, "convert root.osgb wall.osgt", "the scene names this file");
    checkRefused(folder, "convert model.gltf model.bin --to osgb", "one of the inputs");
    checkRefused(folder, "convert wall.osgt new.osgb --images embed --write-schema wall.png", "wall.png: ");
    checkRefused(folder, "convert - root.osgb <root.osgb", "one of the inputs");
}

TEST_CASE("a thumbnail does not replace another scene's texture") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb");
    putTile(folder, "in/b.osgb", tileWithTexture("a.osgb.png"));
    folder.write("in/a.osgb.png", pngOfShade(1));
    CHECK(contains(reportOf(folder, "osgserial render in -o in --size 8x8", 2), "1 thumbnail in in, and 1 failed"));
    CHECK(folder.read("in/a.osgb.png") == pngOfShade(1));
}

TEST_CASE("a root is not joined in place while a child is missing") {
    const TemporaryFolder folder;
    putTile(folder, "root.osgb", pagedTile({"finer.osgb"}));
    checkRefused(folder, "convert root.osgb --in-place --lod finest", "--allow-loss");
}

TEST_CASE("convert --merge replaces a file only with --force, and never an input") {
    const TemporaryFolder folder;
    for (const char* name : {"a.osgt", "b.osgt", "c.osgt"}) putTile(folder, name);
    checkRefused(folder, "convert --merge *.osgt", "c.osgt: --merge would replace this file");
    checkRefused(folder, "convert --merge a.osgt b.osgt b.osgt --force", "one of the inputs");
    warningsOf(folder, "osgserial convert --merge *.osgt --force");
    CHECK(as<Group>(readNode(folder / "c.osgt"))->children.size() == 2);
}

TEST_CASE("a joined survey cannot become one of its own tiles") {
    const TemporaryFolder folder;
    putSurvey(folder);
    checkRefused(folder, "convert in in/all.osgb --lod finest", "would count as a tile");
    warningsOf(folder, "osgserial convert in in/a.glb --lod finest && osgserial convert in in/b.glb --lod finest");
    CHECK(folder.read("in/a.glb") == folder.read("in/b.glb"));
}

TEST_CASE("a world is not built without the files that its objects load") {
    const TemporaryFolder folder;
    putTile(folder, "a.osgb");
    putTile(folder, "root.osgb", pagedTile({"a.osgb"}));
    folder.write("flat.r16", std::string(2 * 33 * 33, '\0'));
    checkRefused(folder, "terrain flat.r16 world --tile-size 33 --objects root.osgb", "--lod finest");
}

TEST_CASE("a model is replaced by one that may hold less only with --allow-loss") {
    const auto [name, content] = GENERATE(table<std::string, std::string>({
        {"scan.ply",
         "ply\nformat ascii 1.0\ncomment by hand\nelement vertex 1\nproperty float x\nproperty float y\n"
         "property float z\nproperty float intensity\nend_header\n1 2 3 0.5\n"},
        {"quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"},
        {"batch.gltf",
         R"({"asset":{"version":"2.0","copyright":"Harbour Board"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
             "meshes":[{"primitives":[{"mode":0,"attributes":{"POSITION":0,"_BATCHID":1}}]}],
             "accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"VEC3","min":[0,0,0],"max":[0,0,0]},
                          {"bufferView":0,"componentType":5126,"count":1,"type":"SCALAR"}],
             "bufferViews":[{"buffer":0,"byteLength":12}],
             "buffers":[{"byteLength":12,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAA"}]})"},
    }));
    const TemporaryFolder folder;
    folder.write(name, content);
    checkRefused(folder, "convert --in-place --translate 1,0,0 " + name, "--allow-loss");
    checkRefused(folder, "osgconv " + name + " " + name, "--allow-loss");
    CHECK(errorOf([&, file = folder / name] { write(readDocument(file), file); }).code() == ErrorCode::WouldLoseData);
    warningsOf(folder, "osgserial convert --in-place --allow-loss --translate 1,0,0 " + name);
    CHECK(folder.read(name) != content);
}

TEST_CASE("a text is replaced by one that holds less only with --allow-loss") {
    const TemporaryFolder folder;
    const std::string part = "osg::Node { UniqueID 2 Name \"mast\" } ";
    folder.write("in/pasted.osgt", textFile("osg::Group { UniqueID 1 Children 2 { " + part + part + "} }"));
    folder.write("in/noted.osgx", save(parse(harbor()), "osgx") + "<!-- surveyed in May -->\n");
    checkRefused(folder, "convert in/pasted.osgt --in-place", "a second definition of UniqueID 2 would be left out");
    checkRefused(folder, "convert in/noted.osgx --in-place", "a comment would be left out; add --allow-loss");
    CHECK(contains(reportOf(folder, "osgserial convert in --in-place", 2), "2 failed"));
    warningsOf(folder, "osgserial convert in --in-place --allow-loss");
}

TEST_CASE("a model that comes back to the byte is edited in place") {
    const TemporaryFolder folder;
    folder.write("in.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n");
    warningsOf(folder, "osgserial convert in.obj part.stl && osgserial convert part.stl --in-place --scale 7");
    CHECK(contains(reportOf(folder, "osgserial convert part.stl - --to obj"), "v 7 0 0"));
}

TEST_CASE("a file that replaces another is synced first, and a new one is not") {
    const TemporaryFolder folder;
    putTile(folder, "a.osgb");
    const std::string command = "osgserial convert a.osgb b.osgb";
    CHECK(std::ranges::count(diskCallsOf(folder, command), "fsync") == 0);
    const Names calls = diskCallsOf(folder, command);
    CHECK(std::ranges::find(calls, "fsync") < std::ranges::find(calls, "rename"));
}

TEST_CASE("a file that replaces another keeps its owner, group, mode and attributes") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb");
    const std::string path = folder / "in/a.osgb";
    const bool mayGiveAway = ::chown(path.c_str(), 1234, 5678) == 0;
    const bool hasAttributes = ::setxattr(path.c_str(), "user.project", "pier", 4, 0) == 0;
    REQUIRE(::chmod(path.c_str(), 02660) == 0);
    warningsOf(folder, std::string("osgserial convert --in-place --compress zlib ") + GENERATE("in", "in/a.osgb"));

    CHECK(modesOf(folder, "in/a.osgb") == "2660 ");
    if (mayGiveAway) CHECK(reportOf(folder, "stat --printf %u:%g in/a.osgb") == "1234:5678");
    std::string value(4, ' ');
    ::getxattr(path.c_str(), "user.project", value.data(), value.size());
    if (hasAttributes) CHECK(value == "pier");
}

TEST_CASE("an output is no more readable than any of its inputs") {
    const TemporaryFolder folder;
    putTile(folder, "in/private/a.osgb");
    putTile(folder, "in/team.osgb");
    putTile(folder, "in/open.osgb", tileWithTexture("wall.png"));
    folder.write("in/wall.png", pngOfShade(1));
    warningsOf(folder,
               "umask 022; chmod 644 in/open.osgb; chmod 640 in/team.osgb; chmod 600 in/private/a.osgb in/wall.png; "
               "chmod 700 in/private; mkdir one; touch one/old.osgb; set -e; "
               "osgserial convert in/private/a.osgb one/a.osgt; osgserial convert in/private/a.osgb one/old.osgb; "
               "osgserial convert - one/piped.osgb <in/private/a.osgb; osgserial extract in/private/a.osgb parts; "
               "osgserial convert --merge in/open.osgb in/private/a.osgb one/both.osgb; "
               "osgserial convert in/open.osgb one/open.glb; osgserial render in/open.osgb -o one/open.png; "
               "osgserial convert in/open.osgb named.osgb; osgserial convert in out");
    CHECK(modesOf(folder, "one/* parts/*") == "600 600 600 600 600 600 600 600 ");
    CHECK(modesOf(folder, "named.osgb out/open.osgb out/team.osgb out/wall.png out/private/a.osgb out/private") ==
          "644 644 640 600 600 700 ");
}

TEST_CASE("what a private folder held stays private") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb");
    warningsOf(folder,
               "umask 022; set -e; chmod 644 in/a.osgb; mkdir old; osgserial convert in stale; chmod 700 in; "
               "osgserial convert in new; osgserial convert in old; osgserial convert in all.osgb --lod finest; "
               "osgserial render in -o all.png --size 8x8; chmod 600 in/a.osgb; osgserial convert in stale --resume");
    CHECK(modesOf(folder, "new new/a.osgb old/a.osgb all.osgb all.png stale/a.osgb") == "700 644 600 600 600 600 ");
}

}  // namespace osgserial::test
