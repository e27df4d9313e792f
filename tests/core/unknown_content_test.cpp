// Classes, fields and bytes that no wrapper describes.

#include <osgserial/core/remnant.h>

#include "core/examples.h"

namespace osgserial::test {
namespace {

constexpr std::string_view thingBody = R"(osg::Group {
  UniqueID 1
  Children 2 {
    my::Thing {
      UniqueID 2
      Motto "a } b"
      Table 2 {
        1 2.50
        "x" 4
      }
      Parts 2 {
        osg::Node {
          UniqueID 3
          Name "shared"
        }
        my::Part {
          UniqueID 4
          Size 7
        }
      }
    }
    osg::Node {
      UniqueID 3
    }
  }
}
)";

constexpr std::string_view thingXml = R"(<?xml version="1.0" encoding="UTF-8" ?>
<Scene>
  <Version attribute="161" />
  <Generator attribute="OpenSceneGraph 3.6.5" />
  <osg--Group>
    <UniqueID attribute="1" />
    <Children attribute="2">
      <my--Thing>
        <UniqueID attribute="2" />
        <my--note attribute="&quot;a } b&quot;" />
        <Table attribute="2" text="1 2.50 &nl;3 4" />
        <Modes attribute="1"><36281 attribute="ON" /></Modes>
        <Parts attribute="1">
          <osg--Node><UniqueID attribute="3" /><Name attribute="&quot;shared&quot;" /></osg--Node>
        </Parts>
      </my--Thing>
      <osg--Node><UniqueID attribute="3" /></osg--Node>
    </Children>
  </osg--Group>
</Scene>
)";

/// A group with a my::Thing, and a node that is first defined inside that.
std::string thingFile(const std::string& format) {
    return format == "osgb"   ? HandBuilt{}.unknownClassFile()
           : format == "osgt" ? textFile(thingBody)
                              : std::string(thingXml);
}

/// The tiny scene with a field that its root's class does not have.
std::string extraFieldFile(const std::string& format) {
    if (format == "osgt") return textFile(replaced(tinyBody, "  NodeMask", "  Foo 1 \"x\"\n  NodeMask"));
    if (format == "osgx") return replaced(save(tiny(), format), "<NodeMask", "<Foo attribute=\"1\" /><NodeMask");
    const HandBuilt binary;
    const std::string twice = binary.object("osg::Node", 2, binary.nodeFields()) + binary.object("osg::Node", 2);
    return binary.header() +
           binary.object("osg::Group", 1, binary.nodeFields("a b", 0xFF) + binary.children(2, twice) + "Foo");
}

std::string extraEndFile(const std::string& format) {
    const std::string file = save(tiny(), format);
    return format == "osgx" ? replaced(file, "</Scene>", "<Foo /></Scene>") : file + "Foo";
}

}  // namespace

TEST_CASE("an unknown class keeps its name and what it shares through any encoding") {
    const Document original = parse(thingFile(EACH_ENCODING));
    const Document copy = roundTrip(original, EACH_ENCODING, {.verify = true});
    const auto thing = as<UnknownObject>(childOf(copy, 0)->provenance.standsFor);
    REQUIRE(thing);
    CHECK(thing->className == "my::Thing");
    CHECK(childOf(copy, 1)->name == "shared");
    CHECK(thing->provenance.remnant->pieces.at(0).object == childOf(copy, 1));
}

TEST_CASE("within one encoding an unknown class is written as it came and without a warning") {
    Warnings warnings;
    const auto again = [&](const std::string& format) {
        const Document document = parse(thingFile(format), {.onWarning = warnings.collector()});
        return save(document, format, {.onWarning = warnings.collector()});
    };
    CHECK(again("osgb") == thingFile("osgb"));
    CHECK(again("osgt").ends_with(thingBody));
    CHECK(contains(again("osgx"), R"(<my--note attribute="&quot;a } b&quot;" />)"));
    CHECK(contains(again("osgx"), R"(<Table attribute="2" text="1 2.50 3 4" />)"));
    CHECK(warnings.lines.empty());
}

TEST_CASE("unknown content comes back byte for byte from any two other encodings") {
    const std::string format = EACH_ENCODING;
    const std::string first = EACH_ENCODING;
    const std::string second = EACH_ENCODING;
    for (const std::string& file : {thingFile(format), extraFieldFile(format), extraEndFile(format)}) {
        const Document document = parse(file);
        const std::string expected = format == "osgb" ? file : save(document, format);
        CHECK(save(roundTrip(roundTrip(document, first), second), format) == expected);
    }
}

TEST_CASE("carrying unknown classes to another encoding warns once") {
    Warnings warnings;
    save(parseBody(thingBody), GENERATE("osgb", "osgx"), {.onWarning = warnings.collector()});
    CHECK(warnings.lines.size() == 1);
    CHECK(warnings.mention("my::Part, my::Thing"));
}

TEST_CASE("unknown fields and what follows the root are kept with a warning") {
    const std::string format = EACH_ENCODING;
    for (const std::string& file : {extraFieldFile(format), extraEndFile(format)}) {
        Warnings warnings;
        const Document document = parse(file, {.onWarning = warnings.collector()});
        CHECK(warnings.lines.size() == 1);
        CHECK(warnings.mention("kept"));
        CHECK(childOf(document, 0) == childOf(document, 1));
        CHECK(contains(save(document, format), "Foo"));
    }
}

TEST_CASE("dropUnknown removes unknown classes and keeps what they shared") {
    const std::string format = EACH_ENCODING;
    const std::string between = EACH_ENCODING;
    Warnings warnings;
    const Document document =
        parse(save(parse(thingFile(format)), between), {.dropUnknown = true, .onWarning = warnings.collector()});
    CHECK(as<Group>(document.root)->children.size() == 1);
    CHECK(childOf(document, 0)->name == "shared");
    CHECK(warnings.lines.size() == 1);
    CHECK(warnings.mention("my::Thing"));
    CHECK_FALSE(contains(save(document, format), "Thing"));
}

TEST_CASE("dropUnknown removes unknown fields and what follows the root") {
    const std::string format = EACH_ENCODING;
    const std::string between = EACH_ENCODING;
    for (const std::string& file : {extraFieldFile(format), extraEndFile(format)}) {
        checkSame(parse(save(parse(file), between), {.dropUnknown = true}), tiny());
    }
}

TEST_CASE("dropping an unknown callback keeps the node that had it") {
    const Document document = parseBody(R"(osg::Group { UniqueID 1 Children 1 {
        osg::Node { UniqueID 2 Name "kept" UpdateCallback TRUE { my::Callback { UniqueID 3 } } } } })");
    const Document cleaned = parse(save(document, EACH_ENCODING), {.dropUnknown = true});
    CHECK(childOf(cleaned, 0)->name == "kept");
    CHECK_FALSE(childOf(cleaned, 0)->updateCallback);
}

TEST_CASE("an unknown root cannot be dropped") {
    const std::string file = textFile("my::Thing { UniqueID 1 }");
    CHECK(contains(errorOf([&] { parse(file, {.dropUnknown = true}); }).what(), "root itself"));
}

TEST_CASE("an image inside an unknown class stays shared with the scene") {
    const std::string format = EACH_ENCODING;
    const auto image = pixelImage(2, 1, {1, 2});
    const auto root = make<Group>();
    root->children = {as<Node>(texturedWith({image}).root), as<Node>(texturedWith({image}).root)};
    as<Texture>(root->children[0]->stateSet->textureAttributes[0][0].attribute)->name = "first";
    std::string file = save(documentOf(root), format);
    for (const std::size_t at : {file.find("Texture2D"), file.find("Texture2D>", file.find("Texture2D") + 1)}) {
        if (at != std::string::npos) file.replace(at, 9, "Texture9D");
    }
    const Document copy = roundTrip(parse(file), EACH_ENCODING);
    CHECK(imageOf(childOf(copy, 1))->data == Bytes{1, 2});
    CHECK(save(copy, format) == save(parse(file), format));
}

TEST_CASE("without block sizes an unknown class is an error that names it and the way out") {
    const Error error = errorOf([] { parse(HandBuilt{.blockSizes = false}.unknownClassFile()); });
    CHECK(error.code() == ErrorCode::Unsupported);
    CHECK(contains(error.what(), "\"my::Thing\""));
    CHECK(contains(error.what(), "register a wrapper"));
}

TEST_CASE("without block sizes an unknown class that has no fields is kept") {
    const HandBuilt binary{.blockSizes = false};
    const std::string file =
        binary.header() +
        binary.object("osg::Group", 1, binary.nodeFields() + binary.children(1, binary.object("my::Thing", 2)));
    CHECK(save(roundTrip(parse(file), EACH_ENCODING), "osgb") == file);
}

TEST_CASE("unknown binary content is carried into a file of another version or byte order") {
    const std::string file = HandBuilt{}.unknownClassFile();
    Document swapped = parse(file);
    swapped.header.binary.bigEndian = true;
    swapped = roundTrip(swapped, "osgb");
    swapped.header.binary.bigEndian = false;
    CHECK(save(swapped, "osgb") == file);
    CHECK(save(roundTrip(parse(file), "osgb", {.targetVersion = 80}), "osgb", {.targetVersion = 161}) == file);
}

TEST_CASE("an unknown field of an image is kept and the fields after it are read") {
    Warnings warnings;
    const Document document = parse(textFile(R"(osg::Texture2D { UniqueID 1 Image TRUE {
        ClassName osg::Image UniqueID 2 FileName "wall.png" WriteHint 0 2
        Nmae "misspelt"
        Name "wall" } TextureWidth 4 })"),
                                    {.onWarning = warnings.collector()});
    CHECK(warnings.mention("line 6"));
    const std::string text = save(roundTrip(document, EACH_ENCODING), "osgt");
    for (const char* field : {"Nmae \"misspelt\"", "Name \"wall\"", "TextureWidth 4"}) CHECK(contains(text, field));
}

TEST_CASE("an annex from a newer osgserial is refused") {
    const std::string text = replaced(save(parse(thingFile("osgb")), "osgt"), "Annex 1", "Annex 99");
    CHECK(contains(errorOf([&] { parse(text); }).what(), "newer osgserial"));
}

}  // namespace osgserial::test
