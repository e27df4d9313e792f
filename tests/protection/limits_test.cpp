// Files that ask for more than their bytes can justify, and conversions that are stopped halfway.

#include <osgserial/core/dismantle.h>
#include <osgserial/scene/array.h>

#include "tools/command_support.h"

namespace osgserial::test {
namespace {

/// With 700 MB of address space and 20 seconds of processor time.
std::string confined(const std::string& arguments) { return "ulimit -v 700000; ulimit -t 20; osgserial " + arguments; }

std::string nestedGroups(std::size_t depth) {
    std::string body;
    for (std::size_t i = 1; i <= depth; ++i) body += "osg::Group { UniqueID " + std::to_string(i) + " Children 1 {\n";
    body += "NULL";
    for (std::size_t i = 0; i < depth; ++i) body += " } }";
    return textFile(body);
}

}  // namespace

TEST_CASE("a count of two billion in a tiny file is refused before anything is allocated") {
    const std::string format = EACH_ENCODING;
    std::string file = save(documentOf(make<DoubleArray>(std::vector<double>(7, 0.5))), format);
    if (format == "osgb") {
        file.replace(file.find(std::string("\7\0\0\0", 4)), 4, std::string("\0\x94\x35\x77", 4));
    } else {
        file.replace(file.rfind('7'), 1, "2000000000");
    }
    const TemporaryFolder folder;
    folder.write("in", file);
    CHECK(contains(failureOf(folder, confined("convert in out.osgb")), "2000000000 values"));
}

TEST_CASE("an unclosed quote is refused with its line") {
    const TemporaryFolder folder;
    folder.write("in.osgt", textFile("osg::Node {\nUniqueID 1\nName \"a b\n}"));
    CHECK(contains(failureOf(folder, confined("convert in.osgt out.osgb")), "in.osgt:6:"));
}

TEST_CASE("a million nested groups are refused by the limit on depth or else by the stack") {
    const TemporaryFolder folder;
    folder.write("deep.osgt", nestedGroups(1'000'000));
    CHECK(contains(failureOf(folder, confined("convert deep.osgt out.osgb")), "the limit \"depth\"; --limit"));
    CHECK(contains(failureOf(folder, "ulimit -s 8192; " + confined("convert deep.osgt out.osgb --limit depth=2000000")),
                   "stack"));

    folder.write("deep.osgt", nestedGroups(2000));
    warningsOf(folder, confined("convert deep.osgt out.osgb --limit depth=2000 --verify"));
}

TEST_CASE("a gigabyte of zeros is refused by the limit on inflated size") {
    const TemporaryFolder folder;
    const std::string compressor = GENERATE("zlib", "zstd");
    // Both formats allow one member after another, which spares the test from making the gigabyte.
    const std::string member =
        save(documentOf(make<UByteArray>(std::vector<std::uint8_t>(1 << 22))), "osgt", {.compressor = compressor});
    std::string bomb;
    for (int i = 0; i < 128; ++i) bomb += member;
    folder.write("bomb.osgt", bomb);
    CHECK(contains(failureOf(folder, confined("convert bomb.osgt out.osgb")), "the limit \"inflated\""));

    const std::string header = save(documentOf(make<Node>()), "osgb", {.compressor = compressor}).substr(0, 28);
    folder.write("layers.osgb", header + bomb + std::string(8'000'000, '\0'));
    CHECK(contains(failureOf(folder, "gzip -1 layers.osgb; " + confined("convert layers.osgb.gz out.osgb")),
                   "268435456 bytes"));

    folder.write("one.osgt", member);
    CHECK(contains(failureOf(folder, "osgserial convert one.osgt out.osgb --limit inflated=1M"), "1048576 bytes"));
    warningsOf(folder, confined("convert one.osgt out.osgb"));
}

TEST_CASE("an image file that claims a huge size is refused by the limit on images") {
    const TemporaryFolder folder;
    const auto image = make<Image>();
    image->fileName = "huge.rgb";
    image->storage = Image::Storage::External;
    write(image, folder / "in.osgb");
    folder.write("huge.rgb", std::string("\x01\xDA\0\1\0\2\0\x40\0\x40\0\1", 12) + std::string(500 + 64 * 64, '\0'));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgb out.osgt --images embed --limit image=1K"),
                   "the limit \"image\""));
    warningsOf(folder, "osgserial convert in.osgb out.osgt --images embed");
}

TEST_CASE("a node that is its own child is safe in every command") {
    const std::string name = "loop." + EACH_ENCODING;
    const TemporaryFolder folder;
    folder.write("in.osgt", textFile("osg::Group { UniqueID 1 Children 1 { osg::Group { UniqueID 1 } } }"));
    warningsOf(folder, confined("convert in.osgt " + name + " --verify"));
    for (const char* command : {"info ", "tree ", "diff in.osgt "}) warningsOf(folder, confined(command + name));
    CHECK(run(folder, confined("check " + name)).status == 1);
}

TEST_CASE("dismantling frees a graph with a cycle") {
    std::weak_ptr<Object> watcher;
    {
        const Document loop = parseBody("osg::Group { UniqueID 1 Children 1 { osg::Group { UniqueID 1 } } }");
        watcher = loop.root;
        dismantle(standardRegistry(), loop.root);
    }
    CHECK(watcher.expired());
}

TEST_CASE("ten thousand unknown fields do not flood the terminal") {
    std::string body = "osg::Node { UniqueID 1\n";
    for (int i = 0; i < 10000; ++i) body += "Field" + std::to_string(i) + " 1\n";
    const TemporaryFolder folder;
    folder.write("in.osgt", textFile(body + "}"));
    CHECK(std::ranges::count(warningsOf(folder, "osgserial convert in.osgt out.osgt"), '\n') < 30);
}

// The key file is a pipe that nobody writes to, so the conversion waits with its output open.
TEST_CASE("a conversion that is stopped leaves the old output whole and nothing else") {
    const std::string signal = GENERATE("INT", "TERM", "KILL");
    const TemporaryFolder folder;
    folder.write("in.osgt", harbor());
    folder.write("out.osgb", "earlier");
    const Outcome outcome =
        run(folder,
            "mkfifo key; env --default-signal osgserial convert in.osgt out.osgb --encrypt --key-file key &"
            " timeout 20 sh -c 'exec 9>key; kill -s " +
                signal + " $0; sleep 0.2' $!; wait $!");
    CHECK(outcome.status > 128);
    CHECK(folder.read("out.osgb") == "earlier");
    CHECK(folder.files() == std::vector<std::string>{"in.osgt", "key", "out.osgb"});
}

}  // namespace osgserial::test
