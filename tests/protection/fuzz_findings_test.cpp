// The faults that the fuzzers have found, each reduced to its cause.

#include <osgserial/core/remnant.h>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

std::string xmlNode(const std::string& fields) {
    return R"(<?xml version="1.0"?><Scene><Version attribute="161"/><Generator attribute="OpenSceneGraph 3.6.5"/>)"
           R"(<osg--Node><UniqueID attribute="1"/>)" +
           fields + "</osg--Node></Scene>";
}

}  // namespace

TEST_CASE("an unknown element that could not be written back is refused") {
    CHECK(errorOf([] { parse(xmlNode(R"(<NodeMask junk text="1" />)")); }).code() == ErrorCode::Malformed);
    CHECK(errorOf([] { parse(xmlNode(R"(<Foo attribute="1 } 2" />)")); }).code() == ErrorCode::Malformed);
    const std::string surplus = R"(<Foo><osg--Node><UniqueID attribute="2" text="7" /></osg--Node></Foo>)";
    CHECK(errorOf([&] { parse(xmlNode(surplus)); }).code() == ErrorCode::Malformed);
}

TEST_CASE("a control character in an unknown element is escaped once and with a warning") {
    Warnings warnings;
    const Document document = parse(xmlNode("<Foo text=\"a\x01\" />"), {.onWarning = warnings.collector()});
    CHECK(warnings.mention("control characters"));
    CHECK(differences(document, roundTrip(document, EACH_ENCODING)).empty());
}

TEST_CASE("unknown bytes that look like a second definition of an object are all kept") {
    const auto group = make<Group>();
    group->children = {make<Node>()};
    std::string file = save(documentOf(group), "osgb");
    file.replace(file.find("osg::Group"), 10, "osg::Grope");
    file[file.find("osg::Node") + 9 + 8] = 1;  // The child's UniqueID, after its name and size, is now its parent's.
    CHECK(save(roundTrip(parse(file), EACH_ENCODING), "osgb") == file);
}

TEST_CASE("unknown bytes that look like a reference under another class name are all kept") {
    const auto group = make<Group>();
    group->children = {make<Node>()};
    group->children.push_back(group->children[0]);
    std::string file = save(documentOf(group), "osgb");
    file.replace(file.find("osg::Group"), 10, "osg::Grope");
    file.replace(file.rfind("osg::Node"), 9, "osg::Nope");
    CHECK(save(roundTrip(parse(file), EACH_ENCODING), "osgb") == file);
}

TEST_CASE("one unreadable object in unknown content does not hide the others") {
    Warnings warnings;
    const std::string body = "my::Thing { UniqueID 1 osg::Node { UniqueID 2 NodeMask junk } osg::Node { UniqueID 3 } }";
    const Document document = parse(textFile(body), {.onWarning = warnings.collector()});
    CHECK(warnings.mention("kept unparsed"));
    const std::vector<Remnant::Piece>& pieces = document.root->provenance.remnant->pieces;
    REQUIRE(pieces.size() == 1);
    CHECK(contains(pieces[0].content, "NodeMask junk"));
    CHECK(as<Node>(pieces[0].object));
}

TEST_CASE("a known field on the line that closes an unknown one is read") {
    CHECK(parseBody("osg::Node { UniqueID 1\nFoo {\n1 } Name \"found\"\n}").root->name == "found");
}

TEST_CASE("a cycle in content that is discarded is freed") {
    struct Watched : Group {
        static int& alive() {
            static int count = 0;
            return count;
        }
        Watched() { ++alive(); }
        ~Watched() override { --alive(); }
    };
    static constexpr ObjectWrapper wrapper =
        wrapperFor<Watched>("test::Watched", "osg::Object osg::Node osg::Group test::Watched");
    Registry registry = makeStandardRegistry();
    registry.add(wrapper);
    const std::string loop = "test::Watched { UniqueID 2 Children 1 { test::Watched { UniqueID 2 } } }";
    const std::string repeated = "osg::Group { UniqueID 1 Children 1 { " + loop + " } Children 0 { } }";
    CHECK_THROWS_AS(readDocument(registry, asBytes(textFile(repeated))), Error);
    CHECK(Watched::alive() == 0);
    const std::string entry = R"(Field 9 "osg::Group" "osg::Group" "Children" { Value 1 { )" + loop + " } }";
    readDocument(registry, asBytes(textFile("osg::Node { UniqueID 1 } osgserial::Annex 1 { " + entry + " End }")));
    CHECK(Watched::alive() == 0);
}

}  // namespace osgserial::test
