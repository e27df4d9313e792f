#include <osgserial/core/files.h>

#include "described.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

const std::string buoy = "class my::Buoy\n chain osg::Object osg::Node my::Buoy\n";

}  // namespace

TEST_CASE("a file of OpenSceneGraph with every kind of field comes back byte for byte") {
    const std::filesystem::path frozen = sourceFolder() / "tests/frozen/classes";
    Registry registry = standardRegistry();
    REQUIRE(addClasses(registry, readClasses(frozen / "1.classes")).empty());
    const Bytes original = readFile(frozen / "1.osgb");
    const Document document = readDocument(registry, original);
    const std::string format = EACH_ENCODING;
    const Document copy = readDocument(registry, writeToMemory(registry, document, {.format = format}));
    CHECK(writeToMemory(registry, copy, {.format = "osgb"}) == original);

    const std::string text = textAfter(registry, document, {.format = format});
    for (const char* part :
         {"Mass 55 Busy TRUE Tilt -5 Gear 200 Depth -300 Berth 60000 Paint 0xbeef Shift -7",
          "Serial 4000000000 Radio 0xcafe0001 Reach 12.5 Blend GL_BLEND Drive ELECTRIC Lamps RED|WHITE",
          "Loads 2 { 1 2.5 } Tags 2 { north heavy } Track 2 { 1 2 3 4 5 6 }", "Rates 2 { day 3 night 4 }",
          "Job { Named TRUE \"lift\" Cable osg::FloatArray {", "Draught 3.5", "yard::Crane { UniqueID 13 }"}) {
        CAPTURE(part);
        CHECK(contains(text, part));
    }
}

TEST_CASE("each item of a layout is kept in every encoding") {
    const auto [layout, value] = GENERATE(table<std::string, std::string>({
        {"int64 uint64 hex uint", "-9000000000 18000000000000000000 0xff"},
        {"list { \"Flash\" float string endl }", "2 { Flash 1 \"long one\" Flash 2 \"\" }"},
        {"list { vec2f endl }", "2 { 1 2 3 4 }"},
        {"list { float }", "0 { }"},
        {"list { \"Row\" list { word } }", "1 { Row 2 { a b } }"},
        {"repeat { short } repeat { bool }", "2 7 8 1 TRUE"},
        {"block { \"Side\" enum { PORT 1 } endl \"Lit\" flags { A 1 B 2 } endl }", "{ Side PORT Lit A|B }"},
        {"if { int } if { int }", "FALSE TRUE 4"},
        {"block { \"Keel\" oldarray }", "{ Keel ArrayID 1 FloatArray 1 { 3 } }"},
        {"block { object object }", "{ osg::Node { UniqueID 2 } NULL }"},
        {"until 100 { int } since 101 { double }", "0.5"},
    }));
    const Registry registry = registryWith(buoy + "field Own user { " + layout + " }\nfield Last int");
    const std::string body = "my::Buoy { UniqueID 1 Own " + value + " Last 9 }";
    CHECK(textAfter(registry, sceneOf(registry, body), {.format = EACH_ENCODING}) == body);
}

TEST_CASE("a value that a version has no place for is a loss") {
    const std::string field = GENERATE("field Bell int since 150", "field Bell user { since 150 { int } }");
    const Registry registry = registryWith(buoy + field);
    const Document document = sceneOf(registry, "my::Buoy { UniqueID 1 Bell 3 }");
    WriteOptions options{.format = "osgb", .targetVersion = 130};
    CHECK(errorOf([&] { saved(registry, document, options); }).code() == ErrorCode::WouldLoseData);
    options.allowLoss = true;
    options.onWarning = [](const Warning&) {};
    CHECK(!contains(textAfter(registry, document, options), "3"));
}

TEST_CASE("defaults are those of the description, for inherited fields too") {
    const Registry registry = registryWith(buoy +
                                           "field Depth float = 5\nfield Tones list int = 1 { 7 }\n"
                                           "class my::Bell\nchain osg::Object osg::Node my::Buoy my::Bell\n"
                                           "default Depth = 6\ndefault osg::Node/NodeMask = 0x2\n");
    const Document plain = sceneOf(registry, "my::Bell { UniqueID 1 }");
    CHECK(as<Node>(plain.root)->nodeMask == 2);
    CHECK(textAfter(registry, plain, {.format = "osgb"}) == "my::Bell { UniqueID 1 Tones 1 { 7 } }");
    const std::string changed = "my::Bell { UniqueID 1 NodeMask 0xffffffff Depth 5 Tones 0 }";
    CHECK(textAfter(registry, sceneOf(registry, changed), {.format = EACH_ENCODING}) == changed);
}

TEST_CASE("a field with the name of its base's keeps its own value") {
    const Registry registry = registryWith(buoy + "field NodeMask int");
    const std::string body = "my::Buoy { UniqueID 1 NodeMask 0xffffffff NodeMask 3 }";
    CHECK(textAfter(registry, sceneOf(registry, body), {.format = EACH_ENCODING}) == body);
}

TEST_CASE("a class with a field that has no layout stays unknown, with its subclasses") {
    const std::string type = GENERATE("user", "list ?", "user { int ? }");
    Registry registry = standardRegistry();
    const std::vector<Diagnostic> warnings = addClasses(registry, described(buoy + "field Own " + type));
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].toString() == "my.classes:4: my::Buoy stays unknown, since my::Buoy/Own has no layout");
    CHECK(addClasses(registry, described("class my::Bell\nchain osg::Object osg::Node my::Buoy my::Bell")).size() == 1);
    CHECK(registry.classes().size() == standardRegistry().classes().size());
}

TEST_CASE("an associate without a wrapper has no fields, and a binary that has some is refused") {
    const std::string bell = "class my::Bell\nchain osg::Object osg::Node my::Buoy my::Bell\nfield Pitch int\n";
    Registry partial = standardRegistry();
    const std::vector<Diagnostic> warnings = addClasses(partial, described(bell));
    REQUIRE(warnings.size() == 1);
    CHECK(contains(warnings[0].message, "as if its associate my::Buoy had no fields"));
    const std::string body = "my::Bell { UniqueID 1 Pitch 3 }";
    CHECK(textAfter(partial, sceneOf(partial, body), {.format = "osgb"}) == body);

    const Registry whole = registryWith(bell + buoy + "field Depth int");
    const std::string binary = saved(whole, sceneOf(whole, body), {.format = "osgb"});
    CHECK(contains(errorOf([&] { readDocument(partial, asBytes(binary)); }).what(), "most likely those of my::Buoy"));
    CHECK(contains(errorOf([&] { addClasses(partial, described(buoy)); }).what(), "so add it before that class"));
}

TEST_CASE("a value in a base that the chain omits is a loss") {
    const Registry registry = registryWith("class my::Raft\nchain osg::Object my::Raft\nbase osg::Group");
    const Document document = sceneOf(registry, "my::Raft { UniqueID 1 }");
    as<Group>(document.root)->children = {make<Node>()};
    CHECK(contains(errorOf([&] { saved(registry, document, {.format = "osgb"}); }).what(),
                   "no place for my::Raft/Children"));
}

TEST_CASE("a binary with a described class that is cut anywhere is refused") {
    const std::filesystem::path frozen = sourceFolder() / "tests/frozen/classes";
    Registry registry = standardRegistry();
    addClasses(registry, readClasses(frozen / "1.classes"));
    // Without block sizes, so that each field meets the end itself.
    Document document = readDocument(registry, frozen / "1.osgb");
    document.header.binary.blockSizes = false;
    const Bytes whole = writeToMemory(registry, document, {.format = "osgb"});
    for (std::size_t size = 0; size < whole.size(); size += 3)
        CHECK_THROWS_AS(readDocument(registry, ByteView(whole).first(size)), Error);
}

}  // namespace osgserial::test
