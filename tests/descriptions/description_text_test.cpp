#include <osgserial/core/files.h>

#include "described.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

const std::string mast = "class my::Mast\n chain osg::Object osg::Node my::Mast\n";

/// The registry must stay as it was.
std::string refusalOf(const std::string& classes) {
    Registry registry = standardRegistry();
    const Error error = errorOf([&] { addClasses(registry, described(classes)); });
    CHECK(registry.classes().size() == standardRegistry().classes().size());
    return error.what();
}

}  // namespace

TEST_CASE("a description is the same after toText, with the comments in its layouts") {
    const std::vector<ClassDescription> classes = readClasses(sourceFolder() / "tests/frozen/classes/1.classes");
    const std::string text = toText(classes);
    CHECK(toText(parseClasses(text)) == text);
    CHECK(contains(text, "  domain yard 2\n  field Tons int until 1\n  field Draught double since 2\n"));
    CHECK(contains(text, "  default NodeMask = 0xff\n"));
    CHECK(contains(text, "# Not every job has a name."));
}

TEST_CASE("a description may have a byte order mark, CR LF, tabs, comments and tight braces") {
    const std::vector<ClassDescription> classes = parseClasses(
        "\xEF\xBB\xBF# Ours\r\nosgserial-classes 1\r\nclass my::Mast # tall\r\n\tchain osg::Object\tmy::Mast\r\n"
        "\tfield Tag string = \"a # }\"\r\n\tfield Stays list int = 2{1 2}");
    CHECK(toText(classes) ==
          "osgserial-classes 1\n\nclass my::Mast\n  chain osg::Object my::Mast\n"
          "  field Tag string = \"a # }\"\n  field Stays list int = 2 { 1 2 }\n");
}

TEST_CASE("another version of the format, or another file, is refused") {
    CHECK(std::string(errorOf([] { parseClasses("osgserial-classes 2\n", "f"); }).what()) ==
          "f:1: this release reads class descriptions of version 1, not 2");
    CHECK(contains(errorOf([] { parseClasses("#Ascii Scene\n", "f"); }).what(), "f:1: this is no class description"));
}

TEST_CASE("a mistake in a description names its file and line") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"field Height flot", "my.classes:4: unknown type \"flot\"; did you mean \"float\"?"},
        {"feild Height float", "my.classes:4: unknown statement \"feild\"; did you mean \"field\"?"},
        {"field Height", "my.classes:4: expected a type, found the end of the line"},
        {"field Height float 3", "my.classes:4: expected since, until or =, in that order, found \"3\""},
        {"field Height float = tall", "my.classes:4: the default \"tall\" does not fit"},
        {"field Height float = 1 2", "expected the end of the value, found \"2\""},
        {"field Top vec3f = 1 2", "my.classes:4: the default \"1 2\" has too few values"},
        {"field Top hex float", "my.classes:4: hex goes with an integer"},
        {"field Id int64", "my.classes:4: OpenSceneGraph has no serializer for int64"},
        {"field Flag object = NULL", "my.classes:4: Flag starts out absent"},
        {"field Side enum { PORT STARBOARD }", "my.classes:4: expected the number of \"PORT\""},
        {"field Rig user {\n int\n lsit { int }\n}", "my.classes:6: unknown type \"lsit\"; did you mean \"list\"?"},
        {"field Rig user {\n int", "my.classes:4: this { is never closed"},
        {"field Rig user { \"Two words\" }", "my.classes:4: expected a label of one word"},
        {"field Tag string = \"open", "my.classes:4: this quote is never closed"},
        {"field StateSet int", "my.classes:2: text could not tell osg::Node/StateSet from the later field"},
        {"default NodeMusk = 1", "my.classes:4: my::Mast has no field \"NodeMusk\"; did you mean \"NodeMask\"?"},
        {"base osg::Gruop", "my.classes:2: the base \"osg::Gruop\" is no known class (did you mean osg::Group?)"},
        {"chain osg::Object", "my.classes:4: my::Mast has a chain already"},
        {"class my::Sail", "my.classes:4: my::Sail needs a chain"},
        {"class my::Sail\nchain osg::Node(154)", "my.classes:5: write the versions of"},
        {"class Sail\nchain osg::Node", "my.classes:4: a class name has the form library::Class"},
        {"class osg::Group\nchain osg::Node", "my.classes:4: osg::Group has a wrapper already"},
        {"class my::Mast\nchain osg::Node", "my.classes:4: my::Mast has another description, at my.classes:2"},
    }));
    const std::string refusal = refusalOf(mast + text);
    CAPTURE(refusal);
    CHECK(contains(refusal, message));
}

TEST_CASE("a description that is cut anywhere gives classes or an error with a line") {
    const Bytes whole = readFile(sourceFolder() / "tests/frozen/classes/1.classes");
    std::size_t refused = 0;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        try {
            parseClasses(asText(whole).substr(0, size));
        } catch (const Error& error) {
            CHECK(error.diagnostic().position.value > 0);
            ++refused;
        }
    }
    CHECK(refused > whole.size() / 2);
}

TEST_CASE("the same description may be given twice") {
    const Registry registry = registryWith(mast, registryWith(mast + mast));
    CHECK(registry.classes().size() == standardRegistry().classes().size() + 1);
}

TEST_CASE("a domain's version is at least what its fields need") {
    CHECK(registryWith(mast + "domain my\nfield A int since 3").domains().at("my") == 3);
    CHECK(registryWith(mast + "domain my 2\nfield A int until 4").domains().at("my") == 5);
    CHECK(registryWith(mast + "domain my 7\nfield A int since 3").domains().at("my") == 7);
}

}  // namespace osgserial::test
