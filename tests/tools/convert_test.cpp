#include <osgserial/scene/drawable.h>

#include "tools/command_support.h"

namespace osgserial::test {
namespace {

using FileNames = std::vector<std::string>;
namespace fs = std::filesystem;

struct Workplace : TemporaryFolder {
    Workplace() { write("in.osgt", harbor()); }

    Document scene(const fs::path& name) const { return readDocument(*this / name); }
    bool holdsHarbor(const fs::path& name) const { return differences(parse(harbor()), scene(name)).empty(); }
};

}  // namespace

TEST_CASE("convert writes the format of the extension in any letter case and says nothing") {
    const std::string format = EACH_ENCODING;
    const std::string name =
        GENERATE_COPY("out." + format, "码头 1.OSG" + std::string(1, static_cast<char>(format.back() - 32)));
    const Workplace folder;
    CHECK(warningsOf(folder, "osgserial convert in.osgt " + shellWord(name) + " --verify").empty());
    CHECK(folder.scene(name).format == format);
    CHECK(folder.holdsHarbor(name));
    CHECK(folder.files().size() == 2);
}

TEST_CASE("input is recognised by its content and --to overrides the extension") {
    const std::string format = EACH_ENCODING;
    const Workplace folder;
    warningsOf(folder,
               "osgserial convert in.osgt wrong.osgt --to " + format + " && osgserial convert wrong.osgt out.osgb");
    CHECK(folder.scene("wrong.osgt").format == format);
    CHECK(folder.holdsHarbor("out.osgb"));
}

TEST_CASE("a scene passes through pipes") {
    const std::string format = EACH_ENCODING;
    const Workplace folder;
    warningsOf(folder, "cat in.osgt | osgserial convert - - --to " + format + " | osgserial convert - out.osgb");
    CHECK(folder.holdsHarbor("out.osgb"));
}

TEST_CASE("the compressor stays until --compress changes it") {
    const std::string format = EACH_ENCODING;
    const Workplace folder;
    warningsOf(folder,
               "osgserial convert in.osgt packed.osgb --compress zlib && osgserial convert packed.osgb middle." +
                   format + " && osgserial convert middle." + format +
                   " back.osgb && osgserial convert back.osgb plain.osgb --compress none");
    CHECK(folder.scene("packed.osgb").header.binary.compressor == "zlib");
    CHECK(folder.read("back.osgb") == folder.read("packed.osgb"));
    CHECK(folder.scene("plain.osgb").header.binary.compressor.empty());
}

TEST_CASE("bad input is one located line and leaves the earlier output as it was") {
    const Workplace folder;
    folder.write("out.osgb", "earlier");
    folder.write("empty.osgb", "");
    folder.write("foreign.osgb", "\x89PNG\r\n\x1a\n");
    folder.write("metadata.xml", "<?xml version=\"1.0\"?>\n<ModelMetadata/>\n");
    folder.write("typo.osgt", textFile("osg::LOD {\nUniqueID 1\nRangeList 1 {\n0 }\n}"));
    for (const std::string format : {"osgb", "osgt", "osgx"}) {
        const std::string whole = save(parse(harbor()), format);
        folder.write("cut." + format, whole.substr(0, whole.size() * 3 / 4));
    }
    fs::create_directory(folder / "folder");
    const FileNames before = folder.files();
    const auto failure = [&](const std::string& name) {
        return failureOf(folder, "osgserial convert " + name + " out.osgb");
    };

    CHECK(failure("missing.osgb") == "osgserial: missing.osgb: cannot open: No such file or directory\n");
    CHECK(failure("empty.osgb") == "osgserial: empty.osgb: the file is empty\n");
    CHECK(failure("foreign.osgb").starts_with("osgserial: foreign.osgb: byte 0: not a scene"));
    CHECK(failure("metadata.xml").starts_with("osgserial: metadata.xml:2: not an OpenSceneGraph file"));
    CHECK(failure("typo.osgt") == "osgserial: typo.osgt:7: osg::LOD/RangeList: expected a number, found \"}\"\n");
    CHECK(failure("cut.osgb").starts_with("osgserial: cut.osgb: byte "));
    CHECK(failure("cut.osgt").starts_with("osgserial: cut.osgt:1"));
    CHECK(failure("cut.osgx").starts_with("osgserial: cut.osgx:1"));
    CHECK(contains(failure("folder"), "IN is a folder, so OUT must be one too"));
    CHECK(failure("-") == "osgserial: standard input: the file is empty\n");
    CHECK(folder.read("out.osgb") == "earlier");
    CHECK(folder.files() == before);
}

TEST_CASE("an output that cannot be written is one line and leaves the earlier one as it was") {
    const std::string format = EACH_ENCODING;
    const Workplace folder;
    folder.write("in.osgt", textFile("osg::Node { UniqueID 1 Name \"" + std::string(9000, 'x') + "\" }"));
    folder.write("out." + format, "earlier");

    CHECK(contains(failureOf(folder, "ulimit -f 4; osgserial convert in.osgt out." + format),
                   "out." + format + ": cannot write"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt /dev/full --to " + format), "No space left"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt - --to " + format + " >/dev/full"), "No space left"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt nowhere/out." + format), "No such file or directory"));
    CHECK(folder.read("out." + format) == "earlier");
    CHECK(folder.files() == FileNames{"in.osgt", "out." + format});
}

TEST_CASE("an input is replaced only with --in-place") {
    const Workplace folder;
    fs::create_symlink("in.osgt", folder / "link.osgt");
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt ./in.osgt"), "--in-place"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt link.osgt"), "--in-place"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgt out.osgt --in-place"), "--in-place"));
    CHECK(folder.read("in.osgt") == harbor());

    fs::permissions(folder / "in.osgt", fs::perms::owner_read | fs::perms::owner_write);
    warningsOf(folder, "osgserial convert link.osgt --in-place --target-version 156");
    CHECK(folder.scene("in.osgt").header.version == 156);
    CHECK(fs::is_symlink(folder / "link.osgt"));
    CHECK(fs::status(folder / "in.osgt").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("the option --target-version lists what would be lost and needs --allow-loss for it") {
    const std::string name = "out." + EACH_ENCODING;
    const Workplace folder;
    const std::string command = "osgserial convert in.osgt " + name + " --target-version 3.4";
    const std::string refusal = failureOf(folder, command);
    CHECK(contains(refusal, "osg::StateSet/DefineList"));
    CHECK(contains(refusal, "--allow-loss"));
    CHECK(folder.files() == FileNames{"in.osgt"});

    CHECK(contains(warningsOf(folder, command + " --allow-loss --verify"), "osg::StateSet/DefineList"));
    CHECK(folder.scene(name).header.version == 130);
}

TEST_CASE("the option --verify accepts exactly the losses that were allowed") {
    const Workplace folder;
    folder.write("in.osgt", textFile("osgManipulator::TrackballDragger { UniqueID 1 AxisLineWidth 7 }"));
    const std::string command = "osgserial convert in.osgt out." + EACH_ENCODING + " --target-version 3.2 --verify";
    CHECK(contains(failureOf(folder, command), "AxisLineWidth"));
    CHECK(contains(warningsOf(folder, command + " --allow-loss"), "AxisLineWidth"));
}

TEST_CASE("an unknown class is carried with one warning unless --drop-unknown removes it") {
    const Workplace folder;
    folder.write(
        "in.osgt",
        textFile(
            "osg::Group { UniqueID 1 Children 2 { my::Buoy { UniqueID 2 Bell 3 } my::Buoy { UniqueID 3 Bell 4 } } }"));
    const std::string warnings =
        warningsOf(folder, "osgserial convert in.osgt kept.osgb && osgserial convert kept.osgb back.osgt");
    CHECK(std::ranges::count(warnings, '\n') == 1);
    CHECK(contains(warnings, "my::Buoy"));
    CHECK(contains(folder.read("back.osgt"), "Bell 4"));

    CHECK(contains(warningsOf(folder, "osgserial convert kept.osgb dropped.osgt --drop-unknown"), "my::Buoy"));
    CHECK(as<Group>(folder.scene("dropped.osgt").root)->children.empty());
}

TEST_CASE("a schema is embedded or removed on request and can be a file of its own") {
    const Workplace folder;
    warningsOf(folder,
               "osgserial convert in.osgt with.osgb --schema embed && osgserial convert with.osgb without.osgb "
               "--schema none --write-schema all.txt");
    CHECK(contains(folder.scene("with.osgb").header.binary.schema.value_or(""), "osg::Group=Children:1 \n"));
    CHECK_FALSE(folder.scene("without.osgb").header.binary.schema);
    CHECK(contains(folder.read("all.txt"), "osg::Group = Children:1 \n"));

    folder.write("order.txt", "# The name comes last.\nosg::Object = DataVariance UserDataContainer Name\n");
    folder.write("ordered.osgb", save(parse(harbor()), "osgb", {.schema = Schema::parse(folder.read("order.txt"))}));
    failureOf(folder, "osgserial convert ordered.osgb out.osgb");
    warningsOf(folder, "osgserial convert ordered.osgb out.osgb --read-schema order.txt");
    CHECK(folder.holdsHarbor("out.osgb"));
}

TEST_CASE("a schema file that cannot be written leaves no output") {
    const Workplace folder;
    failureOf(folder, "osgserial convert in.osgt out.osgb --write-schema nowhere/all.txt");
    failureOf(folder, "osgserial convert in.osgt out.osgb --write-schema ./out.osgb");
    failureOf(folder, "osgserial convert in.osgt nowhere/out.osgb --write-schema all.txt");
    CHECK(folder.files() == FileNames{"in.osgt"});
}

TEST_CASE("for a release whose drawables are no nodes a group's drawable gets a geode") {
    const std::string name = "out." + EACH_ENCODING;
    const Workplace folder;
    folder.write(
        "in.osgt",
        textFile("osg::Group { UniqueID 1 Children 2 { osg::Geometry { UniqueID 2 } osg::Geometry { UniqueID 2 } } }"));
    CHECK(warningsOf(folder, "osgserial convert in.osgt " + name + " --target-version 3.2 --verify").empty());
    const auto children = as<Group>(folder.scene(name).root)->children;
    REQUIRE(children.size() == 2);
    REQUIRE(as<Geode>(children[0]));
    CHECK(as<Geode>(children[0])->drawables == as<Geode>(children[1])->drawables);
}

TEST_CASE("replacing a file keeps both its layers of compression") {
    const Workplace folder;
    warningsOf(folder,
               "osgserial convert in.osgt a.osgb --compress zstd && gzip <a.osgb >b.osgb && osgserial convert b.osgb "
               "--in-place");
    CHECK(folder.scene("b.osgb").packaging.compressor == "zlib");
    CHECK(folder.scene("b.osgb").header.binary.compressor == "zstd");
}

TEST_CASE("output goes through a dangling link and is appended to an open stream") {
    const Workplace folder;
    fs::create_symlink("target.osgt", folder / "link.osgt");
    folder.write("log", "earlier\n");
    warningsOf(folder, "osgserial convert in.osgt link.osgt && osgserial convert in.osgt /dev/stdout --to osgt >>log");
    CHECK(folder.read("log") == "earlier\n" + folder.read("target.osgt"));
}

TEST_CASE("slips of hand editing are pointed out") {
    const Workplace folder;
    folder.write("path.osgt", textFile(R"(osg::Node { UniqueID 1 Name "C:\tiles" })"));
    CHECK(contains(warningsOf(folder, "osgserial convert path.osgt out.osgb"),
                   "path.osgt:4: as in OpenSceneGraph, this string reads as \"C:tiles\""));
    folder.write("count.osgt", textFile("osg::Group { UniqueID 1\nChildren 1 {\nNULL\nNULL\n} }"));
    CHECK(contains(failureOf(folder, "osgserial convert count.osgt out.osgb"),
                   "count.osgt:5: osg::Group/Children: the count is 1"));
}

TEST_CASE("every sample scene comes back the same from every encoding") {
    const std::string format = EACH_ENCODING;
    const fs::path sample =
        sourceFolder() / "samples/scenes" / GENERATE("lighthouse.osgt", "island.osgt", "orrery.osgt");
    const TemporaryFolder folder;
    CHECK(warningsOf(folder, "osgserial convert " + shellWord(sample.string()) + " middle." + format +
                                 " && osgserial convert middle." + format + " back.osgt")
              .empty());
    CHECK(folder.read("back.osgt") == save(readDocument(sample), "osgt"));
}

}  // namespace osgserial::test
