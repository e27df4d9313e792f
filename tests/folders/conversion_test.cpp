// Which files a folder's conversion makes, and what it refuses.

#include <osgserial/core/encryption.h>

#include <set>

#include "surveys.h"

namespace osgserial::test {
namespace fs = std::filesystem;

TEST_CASE("a survey goes to text and back as the same files") {
    const std::string format = GENERATE(std::string("osgt"), std::string("osgx"), std::string("osgt.gz"));
    const TemporaryFolder folder;
    putSurvey(folder);
    fs::create_directory(folder / "in/empty");
    CHECK(warningsOf(folder, "osgserial convert in text --verify --to " + format).empty());
    CHECK(scenesNamedBy(folder / ("text/root." + format)).at(0) == "Data\\Tile_0\\Tile_0." + format);
    CHECK(folder.read("text/metadata.xml") == folder.read("in/metadata.xml"));
    CHECK(fs::is_directory(folder / "text/empty"));

    CHECK(
        contains(reportOf(folder, "osgserial convert text back --to osgb"), "7 scenes converted, 1 other file copied"));
    CHECK(contentsOf(folder / "back") == contentsOf(folder / "in"));
}

TEST_CASE("the real survey goes to text and back as the same files", "[corpus]") {
    const fs::path survey = corpusFolder() / "public/scially-Cesium3DTilesConverter";
    const TemporaryFolder folder;
    warningsOf(folder, "osgserial convert " + shellWord(survey.string()) + " text --to osgt");
    CHECK(scenesNamedBy(folder / "text/data/Production_5/Data/Tile_+000_+013/Tile_+000_+013.osgt") ==
          Names{"Tile_+000_+013_L15_0u.osgt"});
    warningsOf(folder, "osgserial convert text back --to osgb");
    REQUIRE(namesIn(folder / "back") == namesIn(survey));
    CHECK((contentsOf(folder / "back") == contentsOf(survey)));
}

TEST_CASE("without --to each scene keeps its format and gets the options") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb", pagedTile({"b.osgt"}));
    folder.write("in/b.osgt", harbor());
    folder.write("in/._a.osgb", "attributes");
    fs::create_directory(folder / "out");
    const std::string warnings = warningsOf(folder, "osgserial convert in out --compress zlib --checksum");
    CHECK(contains(warnings, "b.osgt: this text is compressed as a whole, so OpenSceneGraph cannot read it\n"));
    CHECK(namesIn(folder / "out") == Names{"._a.osgb", "a.osgb", "b.osgt"});
    CHECK(readDocument(folder / "out/a.osgb").header.binary.compressor == "zlib");
    CHECK(readDocument(folder / "out/b.osgt").format == "osgt");
    CHECK(!readDocument(folder / "out/b.osgt").packaging.checksum.empty());
    CHECK(scenesNamedBy(folder / "out/a.osgb") == Names{"b.osgt"});
}

TEST_CASE("a folder of more names than one listing holds is converted once and in order") {
    const TemporaryFolder folder;
    std::string plan;
    for (int i = 1000; i < 3100; ++i) {
        const std::string name = std::to_string(i);
        folder.write("in/" + name, "");
        plan += "copy in/" + name + " to out/" + name + "\n";
    }
    CHECK((reportOf(folder, "osgserial convert in out --dry-run --jobs 3") ==
           plan + "in: 0 scenes to convert, 2,100 other files to copy; nothing was written\n"));
    CHECK(!fs::exists(folder / "out"));
}

TEST_CASE("a bad tile is reported and stops no other") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const std::string bad = "Data/Tile_0/Tile_0_L16_0";
    folder.write("in/" + bad + ".osgb", folder.read("in/" + bad + ".osgb").substr(0, 100));
    const Outcome outcome = run(folder, "osgserial convert in out --to osgt --json");
    CHECK(outcome.status == 2);
    CHECK(outcome.err.starts_with("osgserial: in/" + bad + ".osgb"));
    CHECK(contains(squeezed(outcome.out), R"("converted":6,"copied":1,"skipped":0,"failed":1)"));
    CHECK(contains(squeezed(outcome.out), R"("failures":[{"file":")" + bad + ".osgb"));
    CHECK(!fs::exists(folder / ("out/" + bad + ".osgt")));
    CHECK(scenesNamedBy(folder / "out/Data/Tile_0/Tile_0.osgt").at(0) == "Tile_0_L16_0.osgt");
}

TEST_CASE("a mistake in the arguments of a folder is one line and writes nothing") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const Names before = folder.files();
    for (const char* arguments :
         {"in out --to osgq", "in out --compress zip", "in out --compress zlib --level 99", "in out --shard 0/4",
          "in out --shard 5/4", "in out --shard 2", "in out --jobs 0", "in -", "in out.osgt",
          "none.osgb out --recursive", "in in", "in in/metadata.xml", "in --in-place --to osgt",
          "in/root.osgb out.osgt --resume", "in out --encrypt --key-file none"}) {
        failureOf(folder, std::string("osgserial convert ") + arguments);
    }
    CHECK(folder.files() == before);
    CHECK(!fs::exists(folder / "out"));
}

TEST_CASE("two scenes that would get one name both fail") {
    const TemporaryFolder folder;
    for (const char* name : {"in/a.OSGB", "in/a.old.osgb", "in/a.osgx", "in/b.osgb"}) putTile(folder, name);
    const Outcome outcome = run(folder, "osgserial convert in out --to osgb");
    CHECK(outcome.status == 0);
    CHECK(namesIn(folder / "out") == Names{"a.OSGB", "a.old.osgb", "a.osgb", "b.osgb"});

    const Outcome clash = run(folder, "osgserial convert in text --to osgt");
    CHECK(clash.status == 2);
    CHECK(contains(clash.err, R"(in/a.OSGB: both this and "a.osgx" would become "a.osgt")"));
    CHECK(contains(clash.out, "2 scenes converted, 2 failed"));
    CHECK(!fs::exists(folder / "text/a.osgt"));
}

TEST_CASE("OUT may lie inside IN but no output may land on an input") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb");
    const std::string original = folder.read("in/a.osgb");
    for (int turn = 0; turn < 2; ++turn) warningsOf(folder, "osgserial convert in in/out --compress zlib");
    CHECK(namesIn(folder / "in") == Names{"a.osgb", "out/a.osgb"});

    putTile(folder, "in/in/a.osgb");
    CHECK(contains(failureOf(folder, "osgserial convert in ."), "inside IN"));

    fs::create_directory(folder / "links");
    fs::create_symlink("../in/a.osgb", folder / "links/a.osgb");
    CHECK(contains(failureOf(folder, "osgserial convert in links --compress zlib"), "would replace this input"));
    CHECK(folder.read("in/a.osgb") == original);
}

TEST_CASE("links are followed but not in circles and not to other files outside") {
    const TemporaryFolder folder;
    putTile(folder, "store/a.osgb");
    folder.write("store/private.txt", "private");
    warningsOf(folder,
               "mkdir -p in/sub && mkfifo in/pipe && ln -s ../store in/linked && ln -s .. in/sub/up && "
               "ln -s ../in store/back && ln -s ../store/a.osgb in/b.osgb && ln -s nothing in/broken");
    const Outcome outcome = run(folder, "osgserial convert in out");
    CHECK(outcome.status == 2);
    CHECK(namesIn(folder / "out") == Names{"b.osgb", "linked/a.osgb"});
    CHECK(contains(outcome.err, "in/broken: cannot follow this link"));
    CHECK(contains(outcome.err, "private.txt: a link leads out of IN to this file; add --allow-outside"));
    CHECK(contains(outcome.err, "leads back to a folder that holds it, so it is left out (and 1 more like this)"));
    CHECK(contains(outcome.err, "in/pipe: this is neither a file nor a folder"));

    warningsOf(folder, "rm in/broken && osgserial convert in out --allow-outside");
    CHECK(folder.read("out/linked/private.txt") == "private");
}

TEST_CASE("convert --in-place changes each scene of a folder once") {
    const TemporaryFolder folder;
    putSurvey(folder);
    fs::create_symlink("root.osgb", folder / "in/alias.osgb");
    const Names names = namesIn(folder / "in");
    const std::string command = "osgserial convert in --in-place --compress zlib --resume";
    CHECK(contains(reportOf(folder, command), "in: 7 scenes converted\n"));
    CHECK(namesIn(folder / "in") == names);
    CHECK(fs::is_symlink(folder / "in/alias.osgb"));
    CHECK(readDocument(folder / "in/root.osgb").header.binary.compressor == "zlib");
    CHECK(contains(reportOf(folder, command), "0 scenes converted, 7 skipped"));
}

TEST_CASE("convert --in-place replaces a scene that would lose something only with --allow-loss") {
    const std::string input = GENERATE("in", "in/site.osg");
    const std::string original = "Group { Node { } my::Crane { height 30 } }";
    const TemporaryFolder folder;
    folder.write("in/site.osg", original);
    const auto refused = run(folder, "osgserial convert --in-place " + input + " 2>&1");
    CHECK(contains(refused.out, "\"my::Crane\" would be left out; add --allow-loss"));
    CHECK(folder.read("in/site.osg") == original);

    CHECK(contains(warningsOf(folder, "osgserial convert --in-place --allow-loss " + input), "is left out"));
    CHECK(!contains(folder.read("in/site.osg"), "my::Crane"));
}

TEST_CASE("tiles whose pictures have one name keep their own whatever the number of jobs") {
    const TemporaryFolder folder;
    putSurvey(folder, 4);
    warningsOf(folder, "osgserial convert in one --images external --jobs 1");
    warningsOf(folder, "osgserial convert in many --images external --jobs 7");
    CHECK(contentsOf(folder / "one") == contentsOf(folder / "many"));
    for (const std::string name : {"Tile_3.osgb", "Tile_3_L16_0.osgb", "Tile_3_L16_1.osgb"}) {
        const auto picture = [&](const char* tree) {
            return pictureOf(*as<PagedLOD>(readNode(folder / tree / "Data/Tile_3" / name)));
        };
        CHECK(folder.read("many/Data/Tile_3/" + picture("many")->fileName) == asText(picture("in")->data));
    }

    // They are named as the copies beside text are, but these are needed.
    warningsOf(folder, "osgserial convert many again --to osgb");
    CHECK(contentsOf(folder / "again") == contentsOf(folder / "many"));
}

TEST_CASE("an image anywhere in the folder counts as inside") {
    const TemporaryFolder folder;
    const Ref<PagedLOD> tile = pagedTile();
    const std::string png(asText(pictureOf(*tile)->data));
    pictureOf(*tile) = make<Image>();
    pictureOf(*tile)->storage = Image::Storage::External;
    pictureOf(*tile)->fileName = "..\\textures\\wall.png";
    folder.write("in/textures/wall.png", png);
    putTile(folder, "in/tiles/a.osgb", tile);

    CHECK(warningsOf(folder, "osgserial convert in copied --copy-assets").empty());
    CHECK(contentsOf(folder / "copied") == contentsOf(folder / "in"));
    warningsOf(folder, "osgserial convert in embedded --images embed");
    CHECK(asText(pictureOf(*as<PagedLOD>(readNode(folder / "embedded/tiles/a.osgb")))->data) == png);
}

TEST_CASE("an encrypted folder has one salt for scrypt and does not hold its password") {
    const TemporaryFolder folder;
    putSurvey(folder);
    folder.write("in/password", "correct horse\n");
    const std::string warnings =
        warningsOf(folder, "osgserial convert in locked --encrypt --password-file in/password");
    CHECK(contains(warnings, "in/password: this file holds the secret"));
    CHECK(!fs::exists(folder / "locked/password"));
    std::set<std::string> salts;
    for (const auto& [name, content] : contentsOf(folder / "locked")) {
        CHECK(isEncrypted(asBytes(content)));
        salts.insert(content.substr(14, 16));
    }
    CHECK(salts.size() == 1);

    fs::rename(folder / "in/password", folder / "password");
    warningsOf(folder, "osgserial convert locked open --decrypt --password-file password");
    CHECK(contentsOf(folder / "open") == contentsOf(folder / "in"));
}

}  // namespace osgserial::test
