// What every command has in common: help, mistakes in the arguments, and the shape of an error.

#include <osgserial/core/text.h>

#include "tools/command_support.h"

namespace osgserial::test {

TEST_CASE("the option --version names the program and its version") {
    const Outcome outcome = run(TemporaryFolder(), "osgserial --version");
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "osgserial " + std::string(libraryVersion()) + "\n");
}

TEST_CASE("the help of every command has an example") {
    const TemporaryFolder folder;
    const std::string help = run(folder, "osgserial --help").out;
    REQUIRE(contains(help, "Example"));

    const std::string list = help.substr(help.find("Commands:"));
    std::size_t commands = 0;
    for (const std::string_view line : split(std::string_view(list).substr(0, list.find("\n\n")), "\n")) {
        if (!line.starts_with("  ") || line.starts_with("   ")) continue;
        const std::string name(split(line, " ").front());
        const Outcome outcome = run(folder, "osgserial " + name + " --help");
        CHECK(outcome.status == 0);
        CHECK(contains(outcome.out.substr(outcome.out.find("Example")), "osgserial " + name));
        ++commands;
    }
    CHECK(commands >= 2);
}

TEST_CASE("a mistake on the command line is one line that says what was meant") {
    const TemporaryFolder folder;
    folder.write("in.osgt", harbor());
    const auto refusal = [&](const std::string& arguments) { return failureOf(folder, "osgserial " + arguments); };

    CHECK(contains(refusal(""), "name a command"));
    CHECK(contains(refusal("covnert in.osgt out.osgb"), "did you mean \"convert\"?"));
    CHECK(contains(refusal("convert in.osgt out.osgb --compres zlib"), "did you mean --compress?"));
    CHECK(contains(refusal("convert --verfy in.osgt out.osgb"), "did you mean --verify?"));
    CHECK(contains(refusal("convert in.osgt out.osgb --compress zlb"), "did you mean \"zlib\"?"));
    CHECK(contains(refusal("convert in.osgt out.osgb --compress aes"), "choose from none"));
    CHECK(contains(refusal("convert in.osgt out.osgb --compress"), "--compress"));
    CHECK(contains(refusal("convert in.osgt out.osgt --compress zlib --level 13"), "1 to 12"));
    CHECK(contains(refusal("convert in.osgt out.osgb --level 3"), "needs a compressor"));
    CHECK(contains(refusal("convert in.osgt out.osgt.gz --compress zstd"), "asks for zlib"));
    CHECK(contains(refusal("convert in.osgt out.osgb --limit dept=5"), "did you mean \"depth\"?"));
    CHECK(contains(refusal("convert in.osgt out.osgb --encrypt --password hunter2"), "--password"));
    CHECK(contains(refusal("convert in.osgt out.osgb --images embedd"), "did you mean \"embed\"?"));
    CHECK(contains(refusal("convert in.osgt out --to binary"), "choose from osgb, osgt, osgx"));
    CHECK(contains(refusal("convert in.osgt out.png"), "\".png\""));
    CHECK(contains(refusal("convert in.osgt out.osgb --target-version 3.5"), "3.4"));
    CHECK(contains(refusal("convert in.osgt out.osgb --target-version 500"), "70 to 202"));
    CHECK(contains(refusal("convert in.osgt out.osgb --domain harbor"), "NAME:VERSION"));
    CHECK(contains(refusal("convert in.osgt"), "needs IN and OUT"));
    CHECK(contains(refusal("convert in.osgt out.osgb more.osgb"), "one argument too many"));
    CHECK(contains(refusal("convert in.osgt -"), "--to"));
    CHECK(folder.files() == std::vector<std::string>{"in.osgt"});
}

TEST_CASE("an amount may have a fraction if it has a unit") {
    const TemporaryFolder folder;
    folder.write("in.osgt", harbor() + std::string(2000, ' '));
    warningsOf(folder, "gzip in.osgt && osgserial info in.osgt.gz --limit inflated=0.5G");
    CHECK(contains(failureOf(folder, "osgserial info in.osgt.gz --limit inflated=1.5k"), "1536 bytes"));
    for (const std::string amount : {"1.5", "0K", "-1K", "K", "nanG", "1e30T"})
        CHECK(contains(failureOf(folder, "osgserial info in.osgt.gz --limit depth=" + amount), "NAME=AMOUNT"));
}

TEST_CASE("formats lists the encodings and the compressors") {
    const Outcome outcome =
        run(TemporaryFolder(), GENERATE(std::string("osgserial formats"), std::string("osgserial formats --json")));
    CHECK(outcome.status == 0);
    for (const char* name : {"osgb", "osgt", "osgx", "zlib", "null", "jpeg"}) CHECK(contains(outcome.out, name));
}

TEST_CASE("text from a file cannot steer the terminal") {
    const TemporaryFolder folder;
    folder.write("in.osgt", textFile("osg::Node { UniqueID 1 NodeMask \x1b[2J\xc2\x9b\xff }"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt out.osgb"), R"("\x1b[2J\xc2\x9b\xff")"));
}

}  // namespace osgserial::test
