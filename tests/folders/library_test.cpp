// A program that converts gets what the command does, as data.

#include <osgserial/core/sources.h>
#include <osgserial/folders/folders.h>
#include <osgserial/scene/transform.h>

#include <atomic>

#include "surveys.h"

namespace osgserial::test {
namespace fs = std::filesystem;
namespace {

FolderReport convertIn(const TemporaryFolder& folder, const std::string& output, const ConvertOptions& options = {},
                       const FolderOptions& going = {}) {
    return convertFolder(standardRegistry(), folder / "in", folder / output, options, going);
}

std::shared_ptr<Keyring> keyringFrom(std::uint8_t byte) {
    return std::make_shared<Keyring>(Secret::key(Bytes(Secret::keySize, byte)));
}

}  // namespace

TEST_CASE("convertFolder reports its progress, files, failures and warnings") {
    const TemporaryFolder folder;
    putSurvey(folder);
    folder.write("in/Data/cut.osgb", folder.read("in/root.osgb").substr(0, 100));
    putTile(folder, "in/gaps.osgb", pagedTile({"one.osgb", "two.osgb"}));
    BatchProgress last;
    std::vector<ConvertedFile> files;
    const FolderReport report = convertIn(folder, "out", {.write = {.format = "osgt"}},
                                          {.batch = {.onProgress = [&](const BatchProgress& now) { last = now; }},
                                           .onFile = [&](const ConvertedFile& file) { files.push_back(file); }});
    CHECK(report.converted == 8);
    CHECK(report.copied == 1);
    REQUIRE(report.failures.size() == 1);
    CHECK(report.failures[0].name == "Data/cut.osgb");
    CHECK(report.failures[0].error.code() == ErrorCode::Truncated);
    REQUIRE(report.warnings.size() == 1);
    CHECK(report.warnings[0].count == 2);
    CHECK(last.done.files == 10);
    CHECK(last.done.bytes == last.total.bytes);
    REQUIRE(files.size() == 9);
    CHECK(files.back().output == folder / "out/root.osgt");
}

TEST_CASE("a run that is cancelled at any point is finished by resuming it") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const ConvertOptions options{.write = {.format = "osgt"}};
    convertIn(folder, "whole", options);
    int partialRuns = 0;
    for (int patience = 0;; patience += 3) {
        fs::remove_all(folder / "out");
        std::atomic<int> asked = 0;
        const FolderReport first = convertIn(folder, "out", options,
                                             {.batch = {.jobs = 1, .isCancelled = [&] { return ++asked > patience; }}});
        if (first.isComplete()) break;
        CHECK(first.failures.empty());
        if (first.converted > 0) ++partialRuns;
        const FolderReport second = convertIn(folder, "out", options, {.resume = true});
        CHECK(second.skipped == first.converted + first.copied);
        CHECK(contentsOf(folder / "out") == contentsOf(folder / "whole"));
    }
    CHECK(partialRuns > 1);
}

TEST_CASE("the library and the command resume each other's work, and only under the same options") {
    const TemporaryFolder folder;
    putSurvey(folder);
    warningsOf(folder, "osgserial convert in out --compress zlib");
    CHECK(convertIn(folder, "out", {.write = {.compressor = "zlib"}}, {.resume = true}).skipped == 8);
    CHECK(convertIn(folder, "out", {.write = {.compressor = "zlib", .level = 1}}, {.resume = true}).skipped == 0);
}

TEST_CASE("an edit in place that a program leaves unfinished blocks others, and is not made twice") {
    const TemporaryFolder folder;
    for (const char* name : {"a", "b", "c"})
        putTile(folder, std::string("in/") + name + ".osgb", pagedTile({}, static_cast<std::uint8_t>(name[0])));
    const ConvertOptions move{.edits = {.placement = edit::Placement{.position = Vec3d{10, 0, 0}}}, .inPlace = true};
    std::atomic<bool> hasBegun = false;
    const FolderOptions briefly{.batch = {.jobs = 1, .isCancelled = [&] { return hasBegun.load(); }},
                                .onFile = [&](const ConvertedFile& /*file*/) { hasBegun = true; }};
    const FolderReport first = convertIn(folder, "in", move, briefly);
    CHECK(first.wasCancelled);
    CHECK(contains(errorOf([&] { convertIn(folder, "out"); }).what(), "--translate 10,0,0 again"));
    CHECK(contains(errorOf([&] { edit::joinSurvey(standardRegistry(), folder / "in"); }).what(), "only some"));

    CHECK(convertIn(folder, "in", move).skipped == first.converted);
    for (const char* name : {"in/a.osgb", "in/b.osgb", "in/c.osgb"})
        CHECK(as<PagedLOD>(as<MatrixTransform>(readNode(folder / name))->children.at(0)));
}

TEST_CASE("a survey that is translated in place has its origin moved once") {
    const TemporaryFolder folder;
    putTile(folder, "in/Data/T/T.osgb");
    folder.write("in/metadata.xml",
                 "<ModelMetadata><SRS>EPSG:4547</SRS><SRSOrigin>500,0,0</SRSOrigin></ModelMetadata>");
    for (const std::string more : {"", " --resume", " --resume --verify"}) {
        warningsOf(folder, "osgserial convert in --in-place --translate 10,0,0" + more);
        CHECK(contains(folder.read("in/metadata.xml"), ">490,0,0<"));
    }
}

TEST_CASE("a program seals, rekeys and opens a folder") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const Registry& registry = standardRegistry();
    const fs::path locked = folder / "locked";
    CHECK(convertIn(folder, "locked", {.write = {.encryptWith = keyringFrom(1)}}).isComplete());
    CHECK(envelopeOfFile(locked / "metadata.xml").value_or(Envelope()).seal);
    CHECK(errorOf([&] { convertFolder(registry, locked, folder / "none"); }).code() == ErrorCode::KeyNeeded);
    CHECK(rekeyFolder(registry, locked, {}, {{.keys = keyringFrom(1)}, keyringFrom(2), true}).isComplete());

    const auto opening = [](bool decrypts) {
        return ConvertOptions{.read = {.keys = keyringFrom(2)}, .write = {.decrypt = decrypts}};
    };
    CHECK(errorOf([&] { convertFile(registry, locked, folder / "a.glb", opening(false)); }).code() ==
          ErrorCode::WouldExpose);
    CHECK(convertFolder(registry, locked, folder / "open", opening(true)).isComplete());
    CHECK(contentsOf(folder / "open") == contentsOf(folder / "in"));

    fs::copy_file(folder / "in/root.osgb", locked / "root.osgb", fs::copy_options::overwrite_existing);
    const FolderReport swapped = convertFolder(registry, locked, folder / "again", opening(true));
    REQUIRE(swapped.failures.size() == 1);
    CHECK(swapped.failures[0].error.code() == ErrorCode::NotSealed);
}

TEST_CASE("the library refuses what the command does, before it writes") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const auto before = contentsOf(folder.path());
    const Registry& registry = standardRegistry();
    const fs::path root = folder / "in/root.osgb";
    const std::function<void()> mistakes[] = {
        [&] { convertIn(folder, "in"); },
        [&] { convertIn(folder, "out", {.level = 0}); },
        [&] {
            convertIn(folder, "out", {}, {.shard = Shard{0, 0}});
        },
        [&] { convertIn(folder, "out", {.write = {.lighting = Lighting::Off}}); },
        [&] {
            convertIn(folder, "in",
                      {.read = {.keys = keyringFrom(1)}, .write = {.encryptWith = keyringFrom(2)}, .inPlace = true});
        },
        [&] { convertFile(registry, root, root); },
        [&] { convertFile(registry, root, folder / "in/Data/Tile_0/Tile_0.osgb"); },
        [&] { convertFile(registry, folder / "in", folder / "all.osgb"); },
        [&] { convertFile(registry, root, folder / "a.osgb", {.edits = {.simplify = 2}}); },
    };
    for (const auto& mistake : mistakes) CHECK(errorOf(mistake).code() == ErrorCode::Misuse);
    CHECK(contentsOf(folder.path()) == before);
}

TEST_CASE("convertFile goes from memory to memory, and a merged scene is as private as any part") {
    const std::string text = harbor();
    Bytes binary;
    convertFile(standardRegistry(), asBytes(text), binary, {.write = {.format = "osgb"}});
    CHECK(readDocument(binary).format == "osgb");
    CHECK(differences(readDocument(binary), parse(text)).empty());

    const TemporaryFolder folder;
    const fs::path open = folder.write("open.osgt", text);
    const fs::path own = folder.write("own.osgt", text);
    fs::permissions(own, fs::perms::owner_read);
    const Document both = edit::merge(standardRegistry(), {readDocument(open), readDocument(own)}, folder.path());
    write(both, folder / "both.osgb");
    CHECK(Audience::of(folder / "both.osgb") == Audience::ownerOnly());
}

TEST_CASE("the sample packs a survey once and joins it") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const std::string command = shellWord(OSGSERIAL_CONVERT_FOLDER) + " in packed site.glb";
    CHECK(reportOf(folder, command) == "7 converted, 0 done before\n");
    CHECK(reportOf(folder, command) == "0 converted, 8 done before\n");
    CHECK(readDocument(folder / "site.glb").format == "glb");
}

}  // namespace osgserial::test
