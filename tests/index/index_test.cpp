#include <osgserial/assets/survey.h>
#include <osgserial/folders/survey_index.h>
#include <osgserial/spatial/bounds.h>

#include "support/surveys.h"
#include "tiles.h"

namespace osgserial::test {
namespace {

namespace fs = std::filesystem;

/// With a survey of two tiles in `s`.
struct Site : TemporaryFolder {
    explicit Site(const SurveyRecipe& recipe = {.levels = 2}) { generateSurvey(path() / "s", recipe); }

    std::string outputOf(const std::string& command) const {
        const Outcome outcome = run(*this, command);
        INFO(command << '\n' << outcome.out << outcome.err);
        REQUIRE(outcome.status == 0);
        CHECK(outcome.err.empty());
        return outcome.out;
    }

    BoundingBoxd boundsOf(const std::string& scene, const std::string& level = "finest") const {
        outputOf("osgserial convert " + scene + " joined.osgb --allow-outside --lod " + level);
        return worldBounds(NodeGraph(readNode(path() / "joined.osgb")));
    }
};

double distanceBetween(const BoundingBoxd& a, const BoundingBoxd& b) {
    return std::max(lengthOf(a.minimum - b.minimum), lengthOf(a.maximum - b.maximum));
}

}  // namespace

TEST_CASE("an index leaves its survey as it was, and is the same when it is made again") {
    const std::string output = GENERATE("s/site.osgb", "s/s.osgb", "s/Data/Tile.osgb", "s/new/site.osgt", "out/a.osgb");
    const std::string command = "osgserial index s -o " + output + GENERATE("", " --overview");
    CAPTURE(command);
    const Site site;
    const std::string describe =
        "osgserial convert s joined.osgb --lod finest --strict && cksum joined.osgb && osgserial info s | sed 1d && "
        "osgserial check s >/dev/null";
    const std::string before = site.outputOf(describe);
    CHECK(contains(site.outputOf(command), "2 root tiles"));
    CHECK(site.outputOf(describe) == before);

    const std::string checksums = "find . -type f | sort | xargs cksum";
    const std::string first = site.outputOf(checksums);
    site.outputOf(command);
    CHECK(site.outputOf(checksums) == first);
    CHECK(site.boundsOf(output) == site.boundsOf("s"));
}

TEST_CASE("an index places each root by its own origin, and states the place") {
    const Site site({.system = "", .columns = 0});
    generateSurvey(site / "s/a", {.origin = {715000, 7503000, 0}, .levels = 1});
    generateSurvey(site / "s/b", {.origin = {715400, 7503100, 20}, .levels = 1});
    const bool overview = GENERATE(false, true);
    writeIndex(standardRegistry(), site / "s", site / "site.osgb", {.overview = overview});
    const BoundingBoxd whole = site.boundsOf("s");
    CHECK(whole.maximum.x == 560);
    CHECK(site.boundsOf("site.osgb") == whole);
    CHECK(distanceBetween(site.boundsOf("site.osgb", "0"), whole) < 20);
    CHECK(statedGeoreferenceOf(readDocument(standardRegistry(), site / "site.osgb")) ==
          Georeference{"EPSG:32733", {715000, 7503000, 0}});
}

TEST_CASE("an index takes in new tiles, and removes the pages that it no longer needs") {
    const Site site;
    site.outputOf("osgserial index s -o s/site.osgb --overview");
    writeTile(site / "s", "late", nodeOf({.corner = {200, 0, 0}}));
    CHECK(contains(site.outputOf("osgserial index s -o s/site.osgb"), "3 root tiles"));
    CHECK_FALSE(fs::exists(site / "s/site_overview"));
}

TEST_CASE("an index is still passed over once its folder is converted or moved") {
    const Site site;
    site.outputOf("osgserial index s -o s/site.osgb --overview");
    REQUIRE(run(site, std::string("osgserial convert s t ") + GENERATE("--to osg", "--translate 5,0,0")).status == 0);
    const Survey survey = openSurvey(standardRegistry(), site / "t");
    CHECK(survey.roots.size() == 2);
    CHECK(survey.indexFiles.size() == 2);
}

TEST_CASE("an index of the first version is passed over, and replaced") {
    const Site site;
    fs::copy_file(sourceFolder() / "tests/frozen/index/1.osgt", site / "s/site.osgt");
    CHECK(contains(site.outputOf("osgserial index s -o s/site.osgt"), "2 root tiles"));
}

TEST_CASE("a tileset gets no index, since OpenSceneGraph could not open it") {
    const Site site;
    REQUIRE(run(site, "osgserial convert s web --to 3dtiles").status == 0);
    const Outcome outcome = run(site, "osgserial index web -o web.osgb");
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "--to osgb"));
}

TEST_CASE("an index replaces no tile, export or other file") {
    const Site site;
    site.outputOf("osgserial index s -o old.osgb && osgserial convert old.osgb joined.osgb --lod finest");
    site.write("notes.osgb", "not a scene");
    site.write("site_overview/0.osgb", "not a page");
    const auto [output, victim] = GENERATE(table<std::string, std::string>({
        {"s/Data/Tile_+000_+000/Tile_+000_+000.osgb", ""},
        {"s/Data/Tile_+000_+000/Tile_+000_+000_L16_0.osgb", ""},
        {"s/metadata.xml", ""},
        {"joined.osgb", ""},
        {"notes.osgb", ""},
        {"site.osgb", "site_overview/0.osgb"},
    }));
    const std::string kept = victim.empty() ? output : victim, content = site.read(kept);
    const std::vector<std::string> files = site.files();
    const Outcome outcome = run(site, "osgserial index s --overview -o " + output);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, kept));
    CHECK(site.read(kept) == content);
    CHECK(site.files() == files);
}

TEST_CASE("an index has the file version of its tiles") {
    const Site site({.levels = 1, .writing = {.targetVersion = 80}});
    site.outputOf("osgserial index s -o site.osgb --overview");
    for (const char* file : {"site.osgb", "site_overview/0.osgb"})
        CHECK(readDocument(standardRegistry(), site / file).header.version == 80);
}

TEST_CASE("an index is as encrypted and as private as its survey") {
    const Site site;
    site.outputOf("osgserial keygen a.key >/dev/null 2>&1 && osgserial convert s sealed --encrypt --key-file a.key");
    CHECK(run(site, "osgserial index sealed -o site.osgb").status == 2);
    for (const std::string folder : {"sealed/", "sealed/", "./"}) {
        site.outputOf("osgserial index sealed --overview --key-file a.key -o " + folder + "site.osgb");
        for (const char* file : {"site.osgb", "site_overview/0.osgb"})
            CHECK(isEncrypted(readFile(site / (folder + file))));
    }
    site.outputOf("osgserial check sealed --key-file a.key");

    for (const std::string folder : {"s", "s/Data", "s/Data/Tile_+001_+000"}) {
        site.outputOf("rm -rf own* && chmod 700 " + folder + " && osgserial index s --overview -o own.osgb");
        for (const char* file : {"own.osgb", "own_overview/0.osgb"})
            CHECK(Audience::of(site / file) == Audience::ownerOnly());
        site.outputOf("chmod 755 " + folder);
    }
}

TEST_CASE("an unreadable root fails the command, and the others are indexed") {
    const Site site;
    site.write("s/Data/Tile_+001_+000/Tile_+001_+000.osgb", "damaged");
    const Outcome outcome = run(site, std::string("osgserial index s -o site.osgb") + GENERATE("", " --overview"));
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "Tile_+001_+000.osgb"));
    CHECK(site.boundsOf("site.osgb").maximum.x == 80);
}

TEST_CASE("a survey of one tile is indexed beside it, and a cancelled run writes no index") {
    const TemporaryFolder folder;
    writeDocument(standardRegistry(), documentOf(nodeOf({})), folder / "tile.osgb");
    const IndexOptions stopped{.overview = true, .batch = {.isCancelled = [] { return true; }}};
    CHECK(writeIndex(standardRegistry(), folder.path(), folder / "site.osgb", stopped).wasCancelled);
    CHECK(folder.files() == std::vector<std::string>{"tile.osgb"});

    writeIndex(standardRegistry(), folder.path(), folder / "site.osgb");
    const Ref<PagedLOD> loader = as<PagedLOD>(as<Group>(readNode(folder / "site.osgb"))->children.at(0));
    CHECK(loader->fileNames == std::vector<std::string>{"./tile.osgb"});
    CHECK(loader->userBound.center == Vec3d{5, 5, 0});
}

}  // namespace osgserial::test
