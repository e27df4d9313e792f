// Writing a tileset is a folder job like the others.

#include <osgserial/core/encryption.h>
#include <osgserial/spatial/node_graph.h>

#include <array>
#include <atomic>
#include <cmath>
#include <cstring>

#include "support/surveys.h"
#include "writing_support.h"

namespace osgserial::test::writing {
namespace fs = std::filesystem;
namespace {

/// Each root has six files.
void generateIn(const Job& job, int roots) {
    generateSurvey(job / "in", {.columns = roots, .hasHousesAndTrees = false});
}

std::string refusalOf(const Job& job, const std::string& arguments) {
    const Outcome outcome = run(job, "osgserial convert " + arguments);
    CHECK(outcome.status == 2);
    return outcome.err;
}

}  // namespace

TEST_CASE("a tileset has the same bytes for any jobs and shards, and after a stop") {
    const Job job;
    const int roots = GENERATE(1, 8);
    const auto files = 6 * static_cast<std::uint64_t>(roots);
    generateIn(job, roots);
    BatchProgress last;
    CHECK(job.convert({}, {{.jobs = 1, .onProgress = [&](const BatchProgress& now) { last = now; }}}).converted ==
          files);
    CHECK((last.done.files == files && last.total.files == files && last.done.bytes == last.total.bytes));
    job.outline();

    std::uint64_t converted = 0;
    for (const unsigned number : {2U, 1U})
        converted += job.convert({}, {.batch = {.jobs = 3}, .shard = Shard{number, 2}}, "shards").converted;
    CHECK(converted == files);
    CHECK_FALSE(fs::exists(job / "shards/tileset.json"));
    CHECK(job.convert({}, {.resume = true}, "shards").skipped == files);
    CHECK(job.bytesIn("shards") == job.bytesIn("out"));

    std::atomic<int> asked = 0;
    CHECK(job.convert({}, {{.isCancelled = [&] { return ++asked > 3; }}}, "stopped").wasCancelled);
    CHECK_FALSE(fs::exists(job / "stopped/tileset.json"));
    job.write("stopped/content/Data/.osgserial-1-1", "left by a kill");
    CHECK(job.convert({}, {.resume = true}, "stopped").skipped == 3);
    CHECK(job.bytesIn("stopped") == job.bytesIn("out"));
}

TEST_CASE("resuming a tileset does again just what has changed") {
    const Job job;
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.put("a_L1.osgb", mesh(1));
    job.put("b.osgb", mesh(2));
    job.convert();
    const auto written = fs::last_write_time(job / "out/tileset.json");
    const auto resume = [&](const ConvertOptions& options = {}) { return job.convert(options, {.resume = true}); };
    CHECK(resume().bytesWritten == 0);
    CHECK(fs::last_write_time(job / "out/tileset.json") == written);

    job.put("a_L1.osgb", groupOf({mesh(8), mesh(9)}));
    CHECK(resume().converted == 1);
    CHECK(job.outline() == "0:32(8+9) 2");

    const auto whole = job.bytesIn("out");
    for (const auto& [name, bytes] : whole) {
        fs::remove(job / "out" / name);
        CHECK(resume().converted == (name.ends_with(".glb") ? 1 : 0));
        CHECK(job.bytesIn("out") == whole);
    }
    CHECK(resume({.read = {.place = {.heightOffset = 3}}}).converted == 3);
    CHECK(resume({.write = {.meshCompression = MeshCompression::Meshopt}}).converted == 3);
}

TEST_CASE("a record has the format of its first version") {
    const Job job;
    job.put("a.osgb", mesh(1));
    job.convert();
    for (const auto& [name, bytes] : job.bytesIn("out/.osgserial-tileset")) {
        if (name == "top") continue;
        const fs::path frozen = sourceFolder() / "tests/frozen/tileset-record-1";
        CHECK(bytes == asText(readFile(frozen)));
    }
}

TEST_CASE("the first version of a tileset's extras is written, and keeps its ranges when it is read") {
    const Job job;
    job.put("a.osgb", mesh(1));
    job.convert();
    const std::string frozen(asText(readFile(sourceFolder() / "tests/frozen/tileset-1.json")));
    CHECK(job.read("out/tileset.json").starts_with(frozen.substr(0, frozen.find("geometricError"))));

    job.write("old/tileset.json", frozen);
    for (const std::string name : {"coarse", "fine"})
        job.write("old/" + name + ".glb", job.bytesIn("out/content").begin()->second);
    float finest = 0;
    const NodeGraph graph(readDocument(standardRegistry(), job / "old/tileset.json").root);
    for (const auto& entry : graph.entries) {
        if (const auto lod = as<LOD>(entry.node)) finest = std::max(finest, lod->ranges.back().minimum);
    }
    CHECK(std::lround(finest) == 16 * 6 * 100);  // Another program's tile would be refined at 2,000 pixels.
}

TEST_CASE("writing a tileset again removes what it no longer has, and nothing of another's") {
    const Job job;
    const Ref<Node> crane = mesh(2);
    crane->name = "crane";
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.put("a_L1.osgb", groupOf({crane}));
    job.put("Data/b+/b+.osgb", paged(mesh(3), {"b+_L1.osgb"}));
    job.put("Data/b+/b+_L1.osgb", mesh(4));
    job.convert({.tileset = {.version = TilesetOptions::Version::V1_0, .overview = true}});
    const auto earlier = job.bytesIn("out");
    const ConvertOptions edit{.edits = {.byName = {.remove = {"crane"}}}};
    FolderOptions part{.resume = GENERATE(false, true), .exclude = {"b+*"}};
    job.convert(edit, part, "fresh");
    for (const std::string name :
         {"content/logo.glb", "content/my-logo-1.glb", "content/a-bdc244ce7a32-0.glb.bak",
          "content/my copies/a-bdc244ce7a32-0.glb", ".osgserial-tileset/notes", "index.html"}) {
        for (const std::string folder : {"out/", "fresh/"}) job.write(folder + name, "another's");
    }

    part.shard = Shard{1, 2};
    job.convert(edit, part);
    part.shard.reset();
    for (const auto& [name, bytes] : earlier) CHECK(fs::exists(job / "out" / name));
    CHECK(job.convert(edit, part).isComplete());
    CHECK(job.outline() == "0");
    CHECK(job.bytesIn("out") == job.bytesIn("fresh"));
    CHECK_FALSE(fs::exists(job / "out/content/Data"));

    // As after a kill between tileset.json and the removal.
    job.write("out/content/group-0123456789ab.json", "{}");
    job.convert(edit, part);
    CHECK(job.bytesIn("out") == job.bytesIn("fresh"));
}

TEST_CASE("what is removed or excluded shows in no coarser level that is made from its file") {
    const Job job;
    const Ref<Node> crane = mesh(20);
    crane->name = "crane";
    const Ref<PagedLOD> root = paged(nullptr, {"a_L1.osgb", "a_L2.osgb"});
    root->ranges.front() = {0, 100};
    job.put("a.osgb", root);
    job.put("a_L1.osgb", groupOf({mesh(1), crane, paged(nullptr, {"a_L1_annex.osgb"}, 0)}));
    job.put("a_L1_annex.osgb", mesh(30));
    job.put("a_L2.osgb", groupOf({mesh(2), crane}));
    const auto eastEnd = [&](const FolderOptions& folder) {
        CHECK(job.convert({.edits = {.byName = {.remove = {"crane"}}}, .tileset = {.overview = true}}, folder)
                  .isComplete());
        double east = 0;
        for (const Document& scene : job.contents(false)) {
            for (const Vec3d& vertex : verticesOf(scene)) east = std::max(east, vertex.x);
        }
        return std::lround(east);
    };
    CHECK(eastEnd({}) == 31);
    CHECK(eastEnd({.resume = true, .exclude = {"*annex*"}}) == 3);
}

TEST_CASE("patterns choose tiles and levels, edits apply, and a dry run writes nothing") {
    const Job job;
    const Ref<Node> crane = mesh(2);
    crane->name = "crane";
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.put("a_L1.osgb", groupOf({mesh(1), crane}));
    job.put("a_L9.osgb", mesh(9));
    job.put("b.osgb", mesh(3));
    CHECK(job.convert({}, {.dryRun = true}).converted == 3);
    CHECK(contains(errorOf([&] { job.convert({.edits = {.byName = {.remove = {"crone"}}}}); }).what(), "crane"));
    CHECK_FALSE(fs::exists(job / "out"));

    const FolderReport report = job.convert({.edits = {.optimize = true, .byName = {.remove = {"crane"}}}});
    CHECK(report.warnings.at(0).first.file.ends_with("a_L9.osgb"));
    CHECK(job.outline() == "0:32(1) 3");
    CHECK(job.convert({}, {.resume = true, .exclude = {"*_L1*"}}).warnings.empty());
    CHECK(job.outline() == "0 3");
    CHECK(job.convert({}, {.resume = true, .include = {"a*", "c*"}}).warnings.size() == 1);
    CHECK(job.outline() == "0:32(1+2)");
}

TEST_CASE("version 1.0 has b3dm files whose parts lie at multiples of eight bytes") {
    const Job job;
    generateIn(job, 1);
    CHECK(run(job, "osgserial convert in out/tileset.json --tiles-version 1.0").status == 0);
    CHECK(contains(job.read("out/tileset.json"), R"("version":"1.0")"));
    CHECK(job.contents(true).size() == 4);
    for (const auto& [name, bytes] : job.bytesIn("out/content/Data")) {
        std::array<std::uint32_t, 15> words{};
        std::memcpy(words.data(), bytes.data(), sizeof words);
        CHECK((name.ends_with(".b3dm") && bytes.starts_with("b3dm") && bytes.substr(48, 4) == "glTF"));
        CHECK((words[2] == bytes.size() && words[2] % 8 == 0 && words[3] == 20 && words[14] == bytes.size() - 48));
    }
}

TEST_CASE("content keeps its JPEGs, is unlit, and is compressed on request") {
    const Job job;
    generateIn(job, 1);
    const Outcome outcome = run(job, "osgserial convert in/Data/*/Tile_+000_+000.osgb out --to 3dtiles");
    CHECK(contains(outcome.out, "6 scenes converted"));
    CHECK(contains(outcome.out, "Heights were taken as: the ellipsoid"));
    const std::string source = job.read("in/Data/Tile_+000_+000/Tile_+000_+000.osgb");
    const std::size_t start = source.find("\xFF\xD8\xFF");
    const std::string top = job.bytesIn("out/content").begin()->second;
    CHECK(contains(top, source.substr(start, source.find("\xFF\xD9", start) - start)));
    CHECK((contains(top, "KHR_materials_unlit") && !contains(top, "SRS")));

    CHECK(run(job, "osgserial convert in small --to 3dtiles --compress-meshes draco --texture-format webp").status ==
          0);
    const std::string small = job.bytesIn("small/content").begin()->second;
    CHECK((contains(small, "KHR_draco_mesh_compression") && contains(small, "image/webp")));
    job.outline("small");
}

TEST_CASE("a plain model becomes a tileset once it has a place") {
    const Job job;
    job.write("model.obj", "v 4 0 0\nv 5 0 0\nv 4 0 -1\nf 1 2 3\n");
    const std::string error = refusalOf(job, "model.obj out --to 3dtiles");
    CHECK((contains(error, "--srs") && contains(error, "--origin")));
    CHECK_FALSE(fs::exists(job / "out"));
    convertFile(standardRegistry(), job / "model.obj", job / "out/tileset.json", {.read = {.place = {"ENU:1,2"}}});
    CHECK(job.outline() == "4");
}

TEST_CASE("a tileset may be written into its survey, but not over the tileset that it is made from") {
    const Job job;
    job.put("a.osgb", mesh(1));
    CHECK(run(job, "osgserial convert in in --to 3dtiles && osgserial convert in out --to 3dtiles").status == 0);
    const auto before = job.bytesIn("out");
    const std::string words = GENERATE("out out --to 3dtiles", "out out/tileset.json");
    CHECK(contains(run(job, "osgserial convert " + words).err, "give another folder"));
    CHECK(job.bytesIn("out") == before);
}

TEST_CASE("a tileset refuses options that it cannot follow, and files that are not its own") {
    const Job job;
    job.put("a.osgb", mesh(0));
    for (const std::string option : {"--lod 1", "--translate 1,2,3", "--compress zlib", "--verify", "--checksum",
                                     "--target-version 3.4", "--copy-assets", "--precision 0.1"})
        CHECK(contains(refusalOf(job, "in out --to 3dtiles " + option), option.substr(0, option.find(' '))));
    CHECK(contains(refusalOf(job, "in out.glb --overview"), "--to 3dtiles"));
    CHECK(contains(refusalOf(job, "in out --tiles-version 1.0"), "--to 3dtiles"));
    CHECK_FALSE(fs::exists(job / "out"));

    job.write("out/tileset.json", "another's");
    CHECK(contains(refusalOf(job, "in out --to 3dtiles"), "--force"));
    CHECK(job.read("out/tileset.json") == "another's");
    CHECK(job.convert({.force = true}).isComplete());
}

TEST_CASE("a tileset gives away nothing that its survey keeps private") {
    const Job job;
    const auto keys = std::make_shared<Keyring>(Secret::key(Bytes(Secret::keySize, 7)));
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.write("in/a_L1.osgb", save(documentOf(mesh(1)), "osgb", {.encryptWith = keys}));
    CHECK(job.convert({.read = {.keys = keys}}, {}, "part").failures.at(0).error.code() == ErrorCode::WouldExpose);
    CHECK(job.outline("part") == "0");
    const auto convertChild = [&] {
        convertFile(standardRegistry(), job / "in/a_L1.osgb", job / "out/tileset.json", {.read = {.keys = keys}});
    };
    CHECK(errorOf(convertChild).code() == ErrorCode::WouldExpose);
    CHECK_FALSE(fs::exists(job / "out"));

    fs::permissions(job / "in/a_L1.osgb", fs::perms::owner_read);
    CHECK(job.convert({.read = {.keys = keys}, .write = {.decrypt = true}}).isComplete());
    CHECK(job.outline() == "0:32(1)");
    for (const auto& [name, bytes] : job.bytesIn("out")) {
        if (name.starts_with("content/a-") && name.ends_with(".glb")) continue;
        CHECK(Audience::of(job / "out" / name) == Audience::ownerOnly());
    }
}

}  // namespace osgserial::test::writing
