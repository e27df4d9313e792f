// An edit in place reaches each scene once, whatever fails, is copied or is resumed.

#include <osgserial/scene/transform.h>
#include <osgserial/spatial/bounds.h>

#include "surveys.h"

namespace osgserial::test {
namespace {

const std::string moveCommand = "osgserial convert in --in-place --translate 10,0,0 --jobs 1";

/// Six scenes that nothing loads, and a root over two tiles.
struct Site : TemporaryFolder {
    Site() {
        for (const char* name : {"a", "b", "c", "d", "e", "f", "left", "right"})
            putTile(*this, std::string("in/") + name + ".osgb", pagedTile({}, static_cast<std::uint8_t>(name[0])));
        putTile(*this, "in/top.osgb", pagedTile({"left.osgb", "right.osgb"}));
    }

    /// A digit for each scene, in the order of their names: the number of transforms above it.
    std::string moves() const {
        std::string digits;
        for (const std::string& name : namesIn(path() / "in")) {
            if (!name.ends_with(".osgb")) continue;
            char count = '0';
            for (Ref<Node> node = readNode(path() / "in" / name); as<MatrixTransform>(node); ++count)
                node = as<Group>(node)->children.at(0);
            digits += count;
        }
        return digits;
    }

    void killHalfway(const std::string& command = moveCommand) const {
        warningsOf(*this, "cp -r in spare");
        const Names calls = diskCallsOf(*this, command);
        warningsOf(*this, "rm -r in && mv spare in");
        const auto isFourthRename = [count = 0](const std::string& call) mutable {
            return call == "rename" && ++count == 4;
        };
        killAtCall(*this, command,
                   1 + static_cast<std::size_t>(std::ranges::find_if(calls, isFourthRename) - calls.begin()));
        REQUIRE(moves() == "111000000");
    }
};

constexpr const char* movedOnce = "111111001";

}  // namespace

TEST_CASE("a killed edit in place is finished by the same edit, also in a copy or with other options") {
    const std::string between = GENERATE("true", "cp -r in copy && rm -r in && mv copy in", "touch in/*");
    const std::string more = GENERATE("", " --resume", " --resume --verify", " --compress zlib");
    const Site site;
    site.killHalfway();
    warningsOf(site, between + " && " + moveCommand + more);
    CHECK(site.moves() == movedOnce);
    CHECK((readDocument(site / "in/a.osgb").header.binary.compressor == "zlib") == contains(more, "zlib"));
}

TEST_CASE("a scene that is renamed after its edit does not get it again") {
    const Site site;
    site.killHalfway();
    warningsOf(site, "mv in/a.osgb in/a2.osgb && " + moveCommand);
    CHECK(site.moves() == movedOnce);
}

TEST_CASE("the copy of an edited scene is not guessed at") {
    const Site site;
    site.killHalfway();
    CHECK(
        contains(run(site, "cp in/a.osgb in/a2.osgb && " + moveCommand).err, "a2.osgb: it may have this edit or not"));
    CHECK(site.moves() == "1" + std::string(movedOnce));
}

TEST_CASE("a subfolder takes no edit before an unfinished one above has reached it") {
    const Site site;
    warningsOf(site, "mkdir in/sub && mv in/f.osgb in/sub");
    site.killHalfway();
    CHECK(
        contains(failureOf(site, "osgserial convert in/sub --in-place --translate 10,0,0"), "only some of its files"));
}

TEST_CASE("convert --resume skips what the same edit did to a part of the folder") {
    const std::string part = GENERATE("in/sub", "in/top.osgb --recursive");
    const Site site;
    warningsOf(site, "mkdir in/sub && mv in/f.osgb in/sub && osgserial convert --in-place --translate 10,0,0 " + part);
    warningsOf(site, "mv in/sub/f.osgb in/sub/g.osgb && " + moveCommand + " --resume");
    CHECK(site.moves() == "111110011");
}

TEST_CASE("a part of a partly edited folder is not passed on either") {
    const Site site;
    warningsOf(site, "mkdir in/sub && mv in/*.osgb in/sub");
    site.killHalfway();
    for (const std::string other : {"out", "all.osgb --lod finest", "--in-place --translate 10,0,0"})
        CHECK(contains(failureOf(site, "osgserial convert in/sub " + other), "only some of its files"));
}

TEST_CASE("an edit that has changed nothing blocks no other, and the journal is as open as its folder") {
    const Site site;
    killAtCall(site, moveCommand, 5);
    warningsOf(site,
               "osgserial convert in out && chmod 775 in && umask 077 && osgserial convert in --in-place --scale 2");
    CHECK(site.moves() == movedOnce);
    CHECK(reportOf(site, "stat --printf %a in/.osgserial-edits") == "664");
}

TEST_CASE("a finished edit is made again without --resume, and never with it") {
    const Site site;
    warningsOf(site, moveCommand + " && cp -r in copy && rm -r in && mv copy in");
    CHECK(contains(reportOf(site, moveCommand + " --resume"), "9 skipped"));
    warningsOf(site, moveCommand + " --resume --verify");
    CHECK(site.moves() == movedOnce);

    warningsOf(site, "osgserial convert in --in-place --scale 2 --resume && " + moveCommand + " --resume");
    CHECK(site.moves() == "222222002");
    warningsOf(site, moveCommand);
    CHECK(site.moves() == "333333003");
}

TEST_CASE("a partly edited folder takes no other edit and is not passed on") {
    const Site site;
    site.killHalfway();
    for (const std::string other : {"in --in-place --translate 0,5,0", "in --in-place --compress zlib", "in out",
                                    "in all.osgb --lod finest", ". ../elsewhere --dry-run"})
        CHECK(contains(failureOf(site, "osgserial convert " + other), "--in-place and --translate 10,0,0 again"));
    CHECK(contains(warningsOf(site, "osgserial info in"), "only some of its files"));
    CHECK(site.moves() == "111000000");
}

TEST_CASE("a scene that was changed after its edit is not guessed at") {
    const Site site;
    const std::string original = site.read("in/a.osgb");
    site.killHalfway();
    putTile(site, "in/a.osgb", pagedTile({}, 7));
    const Outcome outcome = run(site, moveCommand);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "in/a.osgb: it may have this edit or not"));

    site.write("in/a.osgb", original);
    warningsOf(site, moveCommand);
    CHECK(site.moves() == movedOnce);
}

TEST_CASE("nothing moves while a damaged scene may be the parent of others") {
    const std::string command = std::string("osgserial convert in --translate 10,0,0 ") + GENERATE("--in-place", "out");
    const Site site;
    const std::string top = site.read("in/top.osgb");
    site.write("in/top.osgb", top.substr(0, 200));
    const auto before = contentsOf(site.path());
    CHECK(contains(failureOf(site, command), "nothing was moved"));
    CHECK(contentsOf(site.path()) == before);

    site.write("in/top.osgb", top);
    warningsOf(site, moveCommand + " --resume");
    CHECK(site.moves() == movedOnce);
}

TEST_CASE("a damaged tile below a root fails alone, and gets its turn when it is mended") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const std::string name = "in/Data/Tile_0/Tile_0_L16_0.osgb";
    const std::string tile = folder.read(name), root = folder.read("in/root.osgb");
    const auto westOf = [](const std::string& file) {
        return worldBounds(NodeGraph(parse(file).root), BoundsOf::ContentAndClaims).minimum.x;
    };
    folder.write(name, tile.substr(0, 200));
    CHECK(contains(reportOf(folder, moveCommand, 2), "Not every scene has the edit"));
    folder.write(name, tile);
    CHECK(contains(reportOf(folder, moveCommand), "1 scene converted, 7 skipped"));
    CHECK(westOf(folder.read(name)) == westOf(tile) + 10);
    CHECK(westOf(folder.read("in/root.osgb")) == westOf(root) + 10);
}

TEST_CASE("tiles that were moved without their parent are not moved again with it") {
    const Site site;
    warningsOf(site, "mv in/top.osgb . && " + moveCommand + " && mv top.osgb in");
    CHECK(contains(failureOf(site, moveCommand + " --resume"), "left.osgb: this was moved as a root"));
    CHECK(site.moves() == "111111110");
}

TEST_CASE("a model in the folder is not left without the edit") {
    const Site site;
    site.write("in/shed.obj", "v 0 0 0\n");
    for (const std::string& command : Names{moveCommand, "osgserial convert in out --smooth"})
        CHECK(contains(failureOf(site, command), "in/shed.obj: this model would be left without the edit"));
    CHECK(site.moves() == "000000000");
}

TEST_CASE("a second run in place is refused while the first is at work") {
    const Site site;
    CHECK(contains(failureOf(site, "flock --shared in " + moveCommand), "another run"));
    CHECK(contains(failureOf(site, "flock . " + moveCommand), "another run"));
    CHECK(site.moves() == "000000000");
}

TEST_CASE("shards edit in place side by side, and one that runs twice changes nothing") {
    const Site site;
    const auto shard = [](const char* part) { return moveCommand + " --shard " + part; };
    warningsOf(site, shard("1/3") + " & " + shard("2/3") + " && wait $! && " + shard("1/3") + " && " + shard("3/3"));
    CHECK(site.moves() == movedOnce);
    CHECK(contains(failureOf(site, shard("2/3")), "add --resume"));
    CHECK(contains(failureOf(site, moveCommand), "add --resume"));
    CHECK(contains(reportOf(site, moveCommand + " --resume"), "9 skipped"));
}

TEST_CASE("a frozen journal still says which scenes have had its edit") {
    const TemporaryFolder folder;
    warningsOf(folder, "cp -r " + shellWord((sourceFolder() / "tests/frozen/journal-1").string()) + " in");
    CHECK(contains(reportOf(folder, moveCommand), "1 scene converted, 1 skipped"));
    CHECK(differences(readDocument(folder / "in/done.osgt"), readDocument(folder / "in/waiting.osgt")).empty());
}

}  // namespace osgserial::test
