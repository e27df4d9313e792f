#include <osgserial/core/files.h>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

std::string pier(const std::string& name, const std::string& farthest) {
    return textFile("osg::LOD {\n UniqueID 1\n Name \"" + name + "\"\n RangeList 1 {\n 0 " + farthest + "\n }\n}");
}

/// The shell commands below a heading of the manual's page.
std::string commandsInManual(const std::string& heading) {
    const std::string page(asText(readFile(sourceFolder() / "docs/diff.md")));
    const std::size_t fence = page.find("```sh\n", page.find(heading));
    REQUIRE(fence != std::string::npos);
    const std::size_t start = page.find('\n', fence);
    return page.substr(start, page.find("```", start) - start);
}

}  // namespace

TEST_CASE("diff exits with 0 for equal scenes and with 1 for different ones") {
    const TemporaryFolder folder;
    folder.write("a", save(parse(pier("pier", "100")), EACH_ENCODING));
    folder.write("same.osgt", pier("pier", "100"));
    folder.write("b.osgt", pier("pier", "100.5"));

    const Outcome same = run(folder, "osgserial diff - same.osgt < a");
    CHECK(same.status == 0);
    CHECK(same.out.empty());
    CHECK(same.err.empty());
    const Outcome different = run(folder, "osgserial diff a b.osgt");
    CHECK(different.status == 1);
    CHECK(different.out == "osg::LOD \"pier\"/RangeList[0]\n    0 100 -> 0 100.5\n1 difference\n");
    CHECK(run(folder, "osgserial diff a b.osgt --tolerance 0.5").status == 0);

    const Outcome json = run(folder, "osgserial diff a b.osgt --json");
    CHECK(json.status == 1);
    CHECK(contains(json.out, R"("equal": false)"));
    CHECK(contains(json.out, R"("b": "0 100.5")"));
    CHECK(contains(json.out, R"("largestDifference": 0.5)"));
}

TEST_CASE("diff says when it shows only some differences and keeps names off the terminal's controls") {
    const TemporaryFolder folder;
    const auto crowd = [](const std::string& name) {
        const auto group = make<Group>();
        for (std::uint32_t mask = 0; mask < 101; ++mask) {
            group->children.push_back(make<Node>());
            group->children.back()->name = name;
            group->children.back()->nodeMask = mask;
        }
        return group;
    };
    write(crowd("pier"), folder / "a.osgt");
    write(crowd("\x1b[2J"), folder / "b.osgt");
    const Outcome outcome = run(folder, "osgserial diff a.osgt b.osgt");
    CHECK(contains(outcome.out, "101 differences, 100 shown; --all"));
    CHECK(contains(outcome.out, "\\x1b[2J"));
    CHECK_FALSE(contains(outcome.out, "\x1b"));
    CHECK(contains(run(folder, "osgserial diff a.osgt b.osgt --all").out, "\n101 differences\n"));
}

TEST_CASE("diff exits with 2 and says why when it cannot compare") {
    const TemporaryFolder folder;
    folder.write("a.osgt", pier("pier", "1"));
    const std::pair<std::string, std::string> mistakes[] = {{"a.osgt", "two files"},
                                                            {"a.osgt missing.osgb", "missing.osgb"},
                                                            {"- -", "only one"},
                                                            {"a.osgt a.osgt --tolerance nan", "--tolerance"},
                                                            {"a.osgt a.osgt --limit few", "--limit"}};
    for (const auto& mistake : mistakes) {
        const Outcome outcome = run(folder, "osgserial diff " + mistake.first);
        INFO(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(contains(outcome.err, mistake.second));
    }
}

TEST_CASE("the git set-up of the manual makes binary scenes readable") {
    const TemporaryFolder folder;
    const auto git = [&](const std::string& commands) {
        const Outcome outcome = run(folder,
                                    "set -e; export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1\n"
                                    "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE\n" +
                                        commands);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    };
    folder.write("old pier.osgb", save(parse(pier("pier", "100")), "osgb"));
    git("git init -q" + commandsInManual("## With git") + "git add .");
    CHECK(contains(git("git diff --cached"), "old pier.osgb: added"));

    folder.write("old pier.osgb", save(parse(pier("pier", "250")), "osgb"));
    CHECK(contains(git("git diff"), "old pier.osgb\nosg::LOD \"pier\"/RangeList[0]\n    0 100 -> 0 250\n"));
    CHECK(contains(git("git diff --no-ext-diff"), "+    0 250"));
}

TEST_CASE("every scene of the corpus equals its conversions", "[corpus]") {
    std::size_t compared = 0;
    for (const std::filesystem::path& path : corpusScenes()) {
        INFO(path.string());
        const Document original = readDocument(path);
        for (const char* format : {"osgb", "osgt", "osgx"}) {
            const std::string found = differences(original, roundTrip(original, format));
            INFO(format << '\n' << found);
            CHECK(found.empty());
        }
        if (original.header.version < defaultFileVersion) {
            Warnings warnings;
            const Document newer =
                roundTrip(original, "osgb",
                          {.targetVersion = defaultFileVersion, .allowLoss = true, .onWarning = warnings.collector()});
            const bool isLossy = warnings.mention("has no place for");
            INFO(differences(original, newer));
            CHECK(differences(original, newer).empty() != isLossy);
            CHECK(differences(newer, original).empty() != isLossy);
        }
        ++compared;
    }
    CHECK(compared > 0);
}

}  // namespace osgserial::test
