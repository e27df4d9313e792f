// XML as conforming parsers want it, as other tools save it, and as OpenSceneGraph writes it.

#include <expat.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/shader.h>

#include <memory>

#include "core/examples.h"

namespace osgserial::test {
namespace {

/// The file as a tool with a conforming parser saves it: on one line, without a declaration, with end tags, and with
/// the attributes reversed and in single quotes. The test fails if the file is not well-formed.
std::string resaved(const std::string& file) {
    const auto start = [](void* output, const char* name, const char** attributes) {
        std::string reversed;
        for (; *attributes != nullptr; attributes += 2) {
            std::string value;
            for (const char c : std::string_view(attributes[1])) {
                value += contains("&<'", {&c, 1}) ? "&#" + std::to_string(int{c}) + ";" : std::string(1, c);
            }
            reversed.insert(0, std::string(" ") + attributes[0] + " = '" + value + "'");
        }
        *static_cast<std::string*>(output) += std::string("<") + name + reversed + ">";
    };
    const auto end = [](void* output, const char* name) {
        *static_cast<std::string*>(output) += std::string("</") + name + ">";
    };

    std::string output;
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                              XML_ParserFree);
    XML_SetUserData(parser.get(), &output);
    XML_SetElementHandler(parser.get(), start, end);
    INFO(file);
    REQUIRE(XML_Parse(parser.get(), file.data(), static_cast<int>(file.size()), 1) == XML_STATUS_OK);
    return output;
}

/// With OpenSceneGraph's header. The root is on line 5.
std::string xmlFile(const std::string& root) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n<Scene>\n<Version attribute=\"161\" />\n"
           "<Generator attribute=\"OpenSceneGraph 3.6.5\" />\n" +
           root + "\n</Scene>\n";
}

/// The fields start on line 6.
std::string objectFile(const std::string& element, const std::string& fields) {
    return xmlFile("<" + element + "><UniqueID attribute=\"1\" />\n" + fields + "\n</" + element + ">");
}

std::string nameFrom(const std::string& spelling) {
    return parse(objectFile("osg--Node", "<Name attribute=\"&quot;" + spelling + "&quot;\" />")).root->name;
}

/// Has what makes OpenSceneGraph's own XML ill-formed or unreadable.
Document awkwardScene(const std::string& name) {
    Document document = texturedWith({pixelImage(10, 10, Bytes(100, 7)), jpegImage("a&b.jpg")});
    document.header.domains = {{"a", 1}, {"b <c>", 2}};
    document.root->name = name;
    const auto program = make<Program>();
    program->attributeBindings = {{"a/b[0]", 1}, {"a b", 2}, {"plain", 3}, {name, 4}};
    StateSet& state = *as<Node>(document.root)->stateSet;
    state.attributes = {{program}};
    state.modes = {{GlEnum::Lighting, 0}, {GlEnum{36281}, 1}, {GlEnum::Blend, 1}};
    state.defines = {{"A", "1"}, {"B", ""}};
    return document;
}

}  // namespace

TEST_CASE("what we write is well-formed whatever its strings and words hold") {
    const Document document =
        awkwardScene(GENERATE(everyByte(), std::string("\xEF\xBF\xBE"), std::string("\xC2\xEB\xCD\xB7")));
    const std::string file = save(document, "osgx");
    CHECK(resaved(file).starts_with("<Scene>"));
    checkSame(parse(file), document);
}

TEST_CASE("unknown content from ill-formed XML is written well-formed") {
    const std::string fields = "<1st attribute=\"&quot;\x01&quot;\" /><my--field><b[0] text=\"1 &nl;2\" /></my--field>";
    const std::string file = save(parse(objectFile("my--Thing", fields)), "osgx");
    CHECK(contains(resaved(file), "<my--field>"));
    CHECK(save(parse(file), "osgx") == file);
}

TEST_CASE("XML that another tool has saved again gives the same scene") {
    const Document document = awkwardScene(GENERATE("<码头 & 'café'>\x01", "GBK \xC2\xEB\xCD\xB7 and é"));
    const Document copy = parse(resaved(save(document, "osgx")));
    checkSame(copy, document);
    CHECK(copy.header.domains == document.header.domains);
}

TEST_CASE("comments and a document type and instructions are passed over") {
    const std::string file = replaced(save(tiny(), "osgx"), ">\n", "><!-- <Name attribute=\"x\" /> -->\n<?tool on?>\n");
    checkSame(parse(file), tiny());
    checkSame(parse("<!DOCTYPE Scene>\n" + resaved(file)), tiny());
}

TEST_CASE("character references are understood") {
    CHECK(nameFrom("&#65;&#x42;&#10;&#233;&#x7801;&#x1F6A2;") == "AB\né码🚢");
    CHECK(nameFrom("&lt;&gt;&apos;&amp;nl;&nl;") == "<>'&nl;\n");
    CHECK(nameFrom("R&D &other;") == "R&D &other;");
}

TEST_CASE("raw control characters and bytes that are not UTF-8 are kept") {
    using namespace std::string_literals;
    for (const std::string& bytes : {"a\tb\rc\nd"s, "\x01\x1B"s, "a\0b"s, "\xC2\xEB\xCD\xB7\xFF"s}) {
        CHECK(nameFrom(bytes) == bytes);
    }
}

TEST_CASE("OpenSceneGraph's illegal element names are read") {
    const Document document = parse(objectFile("osg--StateSet", R"(
        <ModeList attribute="1"><36281 attribute="ON" /></ModeList>
        <AttributeList attribute="1">
          <osg--Program>
            <UniqueID attribute="2" />
            <AttribBinding attribute="3">
              <a[0] attribute="1" />
              <a/b attribute="2" />
              <a b attribute="3" />
            </AttribBinding>
          </osg--Program>
          <Value attribute="OFF" />
        </AttributeList>)"));
    const auto state = as<StateSet>(document.root);
    CHECK(state->modes.at(0).mode == GlEnum{36281});
    CHECK(as<Program>(state->attributes.at(0).attribute)->attributeBindings ==
          std::vector<Program::Binding>{{"a[0]", 1}, {"a/b", 2}, {"a b", 3}});
}

TEST_CASE("OpenSceneGraph's data lines are read although they lack their labels") {
    const std::string defines =
        R"(<DefineList attribute="2" text="&quot;A&quot; &quot;1&quot; ON &nl;&quot;B&quot; &quot;&quot; OFF" />)";
    CHECK(as<StateSet>(parse(objectFile("osg--StateSet", defines)).root)->defines ==
          std::vector<StateSet::DefineEntry>{{"A", "1", StateFlags::on}, {"B", "", StateFlags::off}});
}

TEST_CASE("OpenSceneGraph's CustomDomain elements are read") {
    const std::string domains = R"(<CustomDomain attribute="a 1" /><CustomDomain attribute="b 2" />)";
    const Document document = parse(xmlFile(domains + R"(<osg--Node><UniqueID attribute="1" /></osg--Node>)"));
    CHECK(document.header.domains == std::vector<Domain>{{"a", 1}, {"b", 2}});
}

TEST_CASE("elements that are nested too deep or too shallow are read in their order") {
    const std::string head = R"(<osg--Group><UniqueID attribute="1" /><Name attribute="&quot;a b&quot;" />)";
    const std::string mask = R"(<NodeMask attribute="0xff" />)";
    const std::string child = R"(<osg--Node><UniqueID attribute="2" />)";
    const std::string children = R"(<Children attribute="2">)" + child;
    const std::string tooDeep = head + mask + children + child + "</osg--Node></osg--Node></Children></osg--Group>";
    const std::string tooShallow =
        head + "</osg--Group>" + mask + children + "</osg--Node></Children>" + child + "</osg--Node>";
    checkSame(parse(xmlFile(tooDeep)), tiny());
    checkSame(parse(xmlFile(tooShallow)), tiny());
}

TEST_CASE("a second document after the first is not passed over in silence") {
    Warnings warnings;
    const Document document =
        parse(save(tiny(), "osgx") + "<Scene><Foo /></Scene>", {.onWarning = warnings.collector()});
    CHECK(warnings.mention("follows the root"));
    CHECK(contains(save(document, "osgx"), "<Foo />"));
}

TEST_CASE("a count that does not fit its elements is an error") {
    const auto arrayFile = [](const std::string& count) {
        return xmlFile(R"(<osg--Geometry><UniqueID attribute="1" /><VertexArray attribute="TRUE">
            <osg--FloatArray><UniqueID attribute="2" /><vector attribute=")" +
                       count + R"(" text="1 2 3" /></osg--FloatArray></VertexArray></osg--Geometry>)");
    };
    CHECK_NOTHROW(parse(arrayFile("3")));
    CHECK_THROWS_AS(parse(arrayFile("2")), Error);
    CHECK_THROWS_AS(parse(arrayFile("4")), Error);
}

TEST_CASE("damaged XML is an error with its line") {
    const Error error = errorOf([] { parse(objectFile("osg--Node", "<Name></Nome>")); });
    CHECK(error.code() == ErrorCode::Malformed);
    CHECK(std::string(error.what()).starts_with("line 6: the XML is damaged"));
    CHECK(contains(errorOf([] { parse("<?xml version=\"1.0\"?><svg/>"); }).what(), "not an OpenSceneGraph file"));
}

}  // namespace osgserial::test
