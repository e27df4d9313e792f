// Resuming, interrupting and splitting a conversion, and showing its progress.

#include "surveys.h"

namespace osgserial::test {
namespace {
namespace fs = std::filesystem;

const std::string toTextCommand = "osgserial convert in out --to osgt";

/// A command that converts the survey on one thread and runs `action` while it is held up in the middle: its output for
/// the second block's top tile is a pipe, which nothing reads until then. `$conversion` is its process.
std::string whileHeldUp(const std::string& conversion, const std::string& action) {
    const std::string pipe = "out/Data/Tile_1/Tile_1.osgt";
    return "mkdir -p out/Data/Tile_1 && mkfifo " + pipe + "; " + conversion + " & conversion=$!; " +
           "until [ -e out/Data/Tile_0/Tile_0_L16_1.osgt ]; do sleep 0.02; done; " + action + "; cat " + pipe +
           " >/dev/null & reader=$!; wait $conversion; status=$?; kill $reader 2>/dev/null; rm " + pipe +
           "; exit $status";
}

}  // namespace

TEST_CASE("a run that was stopped and resumed gives the tree of an unbroken one") {
    const std::string signal = GENERATE(std::string("KILL"), std::string("INT"), std::string("TERM"));
    const TemporaryFolder folder;
    putSurvey(folder, 3);
    warningsOf(folder, "osgserial convert in whole --to osgt");

    // A shell starts its background jobs with SIGINT ignored.
    const std::string conversion = "env --default-signal=INT " + toTextCommand + " --jobs 1";
    const std::string untilHandled = "while grep -qs '^State:.R' /proc/$conversion/status; do sleep 0.02; done";
    const Outcome stopped = run(folder, whileHeldUp(conversion, "kill -" + signal + " $conversion; " + untilHandled));
    CHECK(stopped.status > 128);
    CHECK(contains(stopped.out, "--resume does the rest") == (signal != "KILL"));
    CHECK(!fs::exists(folder / "out/root.osgt"));

    folder.write("out/Data/.osgserial-4242-0", "half a tile");
    CHECK(
        contains(reportOf(folder, toTextCommand + " --resume"), "7 scenes converted, 1 other file copied, 3 skipped"));
    CHECK(contentsOf(folder / "out") == contentsOf(folder / "whole"));
}

TEST_CASE("convert --resume trusts only what the same options made of the same input") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const auto resumed = [&](const std::string& more) { return reportOf(folder, toTextCommand + " --resume " + more); };
    warningsOf(folder, toTextCommand);
    CHECK(contains(resumed("--jobs 5"), ": 0 scenes converted, 8 skipped"));

    const auto before = fs::last_write_time(folder / "in/root.osgb");
    putTile(folder, "in/root.osgb");
    fs::last_write_time(folder / "in/root.osgb", before);
    folder.write("out/Data/Tile_0/Tile_0.osgt", "cut");
    CHECK(contains(resumed(""), ": 2 scenes converted, 6 skipped"));
    CHECK(scenesNamedBy(folder / "out/root.osgt").empty());
    CHECK(scenesNamedBy(folder / "out/Data/Tile_0/Tile_0.osgt").size() == 2);

    CHECK(contains(resumed("--checksum"), ": 7 scenes converted"));
}

TEST_CASE("convert --resume does not trust what was encrypted with another key") {
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb");
    const std::string command = "osgserial convert in out --encrypt --key-file key --resume";
    warningsOf(folder, "osgserial keygen key && " + command);
    CHECK(contains(reportOf(folder, command), "1 skipped"));
    CHECK(contains(reportOf(folder, "rm key && osgserial keygen key && " + command), "1 scene converted"));
}

TEST_CASE("convert --resume does again what has lost its stamp") {
    const TemporaryFolder folder;
    for (const char* name : {"in/a.osgb", "in/b.osgb"}) putTile(folder, name);
    warningsOf(folder, toTextCommand + " && touch -d @4000000000 out/b.osgt");
    CHECK(reportOf(folder, toTextCommand + " --resume --dry-run")
              .starts_with("convert in/b.osgb to out/b.osgt\nin: 1 scene"));
}

TEST_CASE("convert --resume notices a texture that has changed or arrived") {
    const std::string command =
        std::string("osgserial convert in out --resume ") + GENERATE("--images embed", "--to glb");
    const TemporaryFolder folder;
    putTile(folder, "in/a.osgb", tileWithTexture("wall.png"));
    const auto holdsTexture = [&] {
        return contains(contentsOf(folder / "out").begin()->second, folder.read("in/wall.png"));
    };
    warningsOf(folder, command);
    for (const std::uint8_t shade : {std::uint8_t{1}, std::uint8_t{2}}) {
        fs::last_write_time(folder.write("in/wall.png", pngOfShade(shade)),
                            fs::file_time_type() + std::chrono::hours(shade));
        warningsOf(folder, command);
        CHECK(holdsTexture());
    }
    CHECK(contains(reportOf(folder, command), "0 scenes converted"));
}

TEST_CASE("convert --resume notices a deleted side file") {
    const std::string command = std::string("osgserial convert in out --resume --to ") + GENERATE("osgt", "gltf");
    const TemporaryFolder folder;
    putSurvey(folder);
    warningsOf(folder, command);
    const auto whole = contentsOf(folder / "out");
    warningsOf(folder, "rm out/*.png");
    CHECK(contains(reportOf(folder, command), "1 scene converted, 7 skipped"));
    CHECK(contentsOf(folder / "out") == whole);
}

TEST_CASE("shards under GNU parallel add up to the whole") {
    const TemporaryFolder folder;
    putSurvey(folder, 12);
    warningsOf(folder, "osgserial convert in whole --to osgt");
    const std::string parallel = "PARALLEL_HOME=$PWD/home parallel --will-cite osgserial convert in ";
    warningsOf(folder, parallel + "shared --to osgt --shard {}/4 ::: 1 2 3 4");
    CHECK(contentsOf(folder / "shared") == contentsOf(folder / "whole"));

    warningsOf(folder, parallel + "part{} --to osgt --shard {}/4 ::: 1 2 3 4");
    Names all;
    for (const char* part : {"part1", "part2", "part3", "part4"}) {
        const Names names = namesIn(folder / part);
        CHECK(!names.empty());
        all.insert(all.end(), names.begin(), names.end());
    }
    std::ranges::sort(all);
    CHECK(all == namesIn(folder / "whole"));
    CHECK(contains(reportOf(folder, "osgserial convert in shared --to osgt --resume"),
                   ": 0 scenes converted, 38 skipped"));
}

TEST_CASE("a terminal shows a bar with the rate and the time left") {
    const TemporaryFolder folder;
    putSurvey(folder);
    const Outcome outcome = run(folder, whileHeldUp("script -qefc '" + toTextCommand + " --jobs 1' screen </dev/null",
                                                    "until grep -q 3/8 screen; do sleep 0.05; done"));
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, "-] 3/8, "));
    CHECK(contains(outcome.out, " files/s, "));
    const std::string afterBar = outcome.out.substr(outcome.out.rfind("\r\x1b[K"));
    CHECK(!contains(afterBar, " files/s, "));
    CHECK(contains(afterBar, "in: 7 scenes converted"));
}

}  // namespace osgserial::test
