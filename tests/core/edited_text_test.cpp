// Blocks that are deleted or pasted, wrong counts, misspelt classes, and what a document omits of its file.

#include <osgserial/core/files.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/uniform.h>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// The lines of a text or XML file, where indentation shows how far a block goes.
class Lines {
public:
    explicit Lines(std::string text) : text_(std::move(text)) {}

    std::uint64_t numberOf(std::string_view part) const {
        REQUIRE(contains(text_, part));
        return 1 + static_cast<std::uint64_t>(std::ranges::count(text_.substr(0, text_.find(part)), '\n'));
    }

    /// The object with this name, whose class and UniqueID are on the two lines before.
    std::string blockNamed(const std::string& name) const {
        std::size_t start = text_.find(isXml() ? "&quot;" + name + "&quot;" : '"' + name + '"');
        REQUIRE(start != std::string::npos);
        for (int line = 0; line < 3; ++line) start = text_.rfind('\n', start - 1);
        const std::string indent = text_.substr(start, text_.find_first_not_of(' ', start + 1) - start);
        const std::size_t end = text_.find(indent + (isXml() ? "</" : "}"), start + 1);
        return text_.substr(start, text_.find('\n', end + 1) - start);
    }

    /// A label and its first value, as this encoding spells them.
    std::string field(const std::string& label, int value) const {
        return label + (isXml() ? " attribute=\"" : " ") + std::to_string(value);
    }

    Lines& change(std::string_view from, std::string_view to) {
        text_ = replaceFirst(text_, from, to);
        return *this;
    }
    Lines& recount(const std::string& label, int from, int to) { return change(field(label, from), field(label, to)); }

    Document read(const ReadOptions& options = {}) const { return parse(text_, options); }
    Error error() const {
        return errorOf([&] { read(); });
    }

private:
    bool isXml() const { return text_.starts_with('<'); }

    std::string text_;
};

Ref<Group> namedGroup(std::string name, std::vector<Ref<Node>> children = {}) {
    auto node = make<Group>();
    node->name = std::move(name);
    node->children = std::move(children);
    return node;
}

Ref<Geometry> meshNamed(std::string name, Ref<Array> vertices) {
    auto mesh = make<Geometry>();
    mesh->name = std::move(name);
    mesh->vertexArray = std::move(vertices);
    return mesh;
}

Ref<Array> threeVertices() { return make<Vec3Array>(std::vector<Vec3f>{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}); }

/// Deletes the first of the root's two children, and checks that the error is at the line with `use`.
void checkOrphaned(Lines text, const std::string& label, int id) {
    text.change(text.blockNamed("first"), "").recount("Children", 2, 1);
    const Error error = text.error();
    CHECK(contains(error.what(), label + " " + std::to_string(id) + " is used here, but not defined before"));
    CHECK(error.diagnostic().position.value == text.numberOf(text.field(label, id)));
}

}  // namespace

TEST_CASE("deleting a storey of the lighthouse is an error at the first use of what it defined") {
    Document lighthouse = readDocument(sourceFolder() / "samples/scenes/lighthouse.osgt");
    if (GENERATE(false, true)) lighthouse.root = namedGroup("moved", {as<Node>(lighthouse.root)});
    Lines text(save(lighthouse, EACH_TEXTUAL_ENCODING));
    Lines(text).change(text.blockNamed("storey 3"), "").recount("Children", 8, 7).read();
    const Error error = text.change(text.blockNamed("storey 1"), "").recount("Children", 8, 7).error();
    CHECK(contains(error.what(), "UniqueID 13 is used here"));
    CHECK(error.diagnostic().position.value == text.numberOf(text.field("UniqueID", 13)));
}

TEST_CASE("deleting the definition of a shared array or image is an error at its use") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    const Ref<Array> vertices = threeVertices();
    const Document meshes = documentOf(namedGroup("", {meshNamed("first", vertices), meshNamed("", vertices)}));
    checkOrphaned(Lines(save(meshes, format)), "UniqueID", 3);

    const auto uniformNode = [&](const std::string& name) {
        const auto uniform = make<Uniform>();
        uniform->elements = vertices;
        const auto node = namedGroup(name);
        node->stateSet = make<StateSet>();
        node->stateSet->uniforms = {{uniform}};
        return node;
    };
    checkOrphaned(Lines(save(documentOf(namedGroup("", {uniformNode("first"), uniformNode("")})), format)), "ArrayID",
                  1);

    const auto image = pixelImage(1, 1, {7});
    const auto textured = namedGroup("", {as<Node>(texturedWith({image}).root), as<Node>(texturedWith({image}).root)});
    textured->children[0]->name = "first";
    checkOrphaned(Lines(save(documentOf(textured), format)), "UniqueID", 5);
}

TEST_CASE("a use straight after its deleted definition is an error") {
    const auto shared = namedGroup("shared", {make<Node>()});
    const auto root = namedGroup("", {namedGroup("first", {shared}), shared, namedGroup("", {make<Node>()})});
    Lines text(save(documentOf(root), EACH_TEXTUAL_ENCODING));
    text.change(text.blockNamed("first"), "").recount("Children", 3, 2);
    CHECK(contains(text.error().what(), "UniqueID 3 is used here"));
}

TEST_CASE("a definition that was moved behind its use is an error") {
    const std::string body =
        "osg::Group { UniqueID 1 Children 2 { osg::Node { UniqueID 2 }\n"
        "osg::Node { UniqueID 2 Name \"late\" } } }";
    CHECK(contains(errorOf([&] { parseBody(body); }).what(), "line 5: osg::Node: UniqueID 2 is defined here, after"));
}

TEST_CASE("empty objects in any order of IDs are no orphans") {
    const auto root = namedGroup("");
    for (int i = 0; i < 4; ++i) root->children.push_back(make<Group>());
    const std::string format = EACH_TEXTUAL_ENCODING;
    const Document document = roundTrip(documentOf(root), format);
    auto& children = as<Group>(document.root)->children;
    const auto idOf = [](const Ref<Node>& node) { return node->provenance.id; };
    do {
        checkSame(roundTrip(document, format), document);
    } while (std::ranges::next_permutation(children, {}, idOf).found);

    // An inserted block, an added empty group, and numbers given after the children's.
    for (const char* nodes :
         {R"(3 { osg::Node { UniqueID 9 Name "x" } osg::Node { UniqueID 2 } osg::Node { UniqueID 3 Name "y" } })",
          R"(3 { osg::Node { UniqueID 2 } osg::Group { UniqueID 99 } osg::Node { UniqueID 3 } })",
          R"(3 { osg::Node { UniqueID 5 Name "x" } osg::Node { UniqueID 4 Name "y" } osg::Node { UniqueID 2 } })"}) {
        CHECK(as<Group>(parseBody("osg::Group { UniqueID 1 Children " + std::string(nodes) + " }").root)
                  ->children.size() == 3);
    }
}

TEST_CASE("the release could define an attribute with its defaults out of order") {
    const std::string body =
        "osg::StateSet { UniqueID 1 AttributeList 2 { osg::Depth { UniqueID 5 ZFar 2 } Value ON "
        "osg::CullFace { UniqueID 3 } Value ON } }";
    const auto writtenBy = [&](const std::string& name) {
        return "#Ascii Object #Version 161 #Generator " + name + body;
    };
    Warnings warnings;
    CHECK(as<StateSet>(parse(writtenBy("osgserial 0.1.0 "), {.onWarning = warnings.collector()}).root)
              ->attributes.size() == 2);
    CHECK(warnings.mention("UniqueID 3 is used here"));
    CHECK(contains(errorOf([&] { parse(writtenBy("OpenSceneGraph 3.6.5 ")); }).what(), "UniqueID 3 is used here"));
}

TEST_CASE("an orphaned use is found at the very end of a text") {
    const Error error =
        errorOf([] { parseBody("osg::Group { UniqueID 1 Children 1 { osg::ShapeDrawable { UniqueID 3 } } }"); });
    CHECK(contains(error.what(), "UniqueID 3 is used here"));
}

TEST_CASE("an empty state set whose first user version 0.1.0 has removed still opens") {
    const Document scene = parse(R"(#Ascii Scene #Version 161 #Generator osgserial 0.1.0
        osg::Group { UniqueID 1 Children 2 {
          osg::Node { UniqueID 5 StateSet TRUE { osg::StateSet { UniqueID 4 } } }
          osg::Node { UniqueID 6 StateSet TRUE { osg::StateSet { UniqueID 4 } } } } })");
    const std::vector<Ref<Node>>& children = as<Group>(scene.root)->children;
    CHECK(children.at(0)->stateSet);
    CHECK(children.at(0)->stateSet == children.at(1)->stateSet);
}

TEST_CASE("a wrong count is reported at the count") {
    const auto mesh = meshNamed("mesh", threeVertices());
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>(5));
    mesh->primitiveSets = {make<DrawArrays>(), make<DrawArrays>()};
    const auto lod = make<LOD>();
    lod->children = {mesh, namedGroup("a"), namedGroup("b"), namedGroup("c")};
    lod->ranges.resize(4);
    lod->stateSet = as<Node>(parseBody(stateSetBody("ModeList 2 { GL_FOG ON GL_BLEND ON }")).root)->stateSet;
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"a.osgb", "b.osgb"};
    const auto root = namedGroup("root", {lod, proxy, namedGroup("last")});
    Lines text(save(documentOf(root), EACH_TEXTUAL_ENCODING));

    const auto list = GENERATE(table<std::string, int>({{"Children", 3},
                                                        {"Children", 4},
                                                        {"PrimitiveSetList", 2},
                                                        {"vector", 3},
                                                        {"vector", 5},
                                                        {"RangeList", 4},
                                                        {"ModeList", 2},
                                                        {"FileNames", 2}}));
    const std::string& label = std::get<0>(list);
    const int count = std::get<1>(list);
    const int wrong = GENERATE_COPY(0, count - 1, count + 1, count + 50, 2'000'000'000);
    const std::uint64_t line = text.numberOf(text.field(label, count));
    const Error error = text.recount(label, count, wrong).error();
    CAPTURE(label, wrong, error.what());
    CHECK(error.diagnostic().position.value == line);
    CHECK(contains(error.what(), "the count is"));
}

TEST_CASE("a misspelt class gets a warning with its line and the nearest name") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    const std::string file = save(documentOf(namedGroup("", {make<Geode>()})), format);
    Warnings warnings;
    parse(replaced(file, "Geode", "Goede"), {.onWarning = warnings.collector()});
    CHECK(warnings.lines == std::vector<std::string>{"line 8: osg::Group/Children: no class \"osg::Goede\" (did you "
                                                     "mean osg::Geode?); kept"});
    Warnings none;
    parse(textFile("my::Group { UniqueID 1 }"), {.onWarning = none.collector()});
    CHECK(none.lines.empty());
    CHECK(contains(errorOf([] { parseBody("osg:Group { UniqueID 1 }"); }).what(), "did you mean osg::Group?"));
}

TEST_CASE("a pasted block that was changed is an object of its own") {
    const int version = GENERATE(100, 161);
    const auto root = namedGroup("", {namedGroup("first", {namedGroup("inner")})});
    const auto geode = make<Geode>();
    geode->drawables = {meshNamed("mesh", threeVertices())};
    geode->stateSet = as<Node>(texturedWith({jpegImage("a.jpg")}).root)->stateSet;
    as<Group>(root->children[0])->children.push_back(geode);
    Lines text(save(documentOf(root), EACH_TEXTUAL_ENCODING, {.targetVersion = version}));
    const std::string block = text.blockNamed("first");
    text.change(block, block + replaced(replaced(block, "first", "pasted"), "4 5 6", "0 0 0"))
        .recount("Children", 1, 2);

    const Document document = roundTrip(text.read(), "osgb", {.verify = true});
    const auto first = as<Group>(childOf(document, 0));
    const auto pasted = as<Group>(childOf(document, 1));
    const auto vertexOf = [](const Ref<Group>& group) {
        const auto mesh = as<Geometry>(as<Geode>(group->children.at(1))->drawables.at(0));
        return as<Vec3Array>(mesh->vertexArray)->elements.at(1);
    };
    CHECK(pasted->name == "pasted");
    CHECK(vertexOf(first) == Vec3f{4, 5, 6});
    CHECK(vertexOf(pasted) == Vec3f{0, 0, 0});
    CHECK(pasted->children[0] == first->children[0]);
    CHECK(imageOf(pasted->children[1]) == imageOf(first->children[1]));
}

TEST_CASE("a block that is spelled out twice is one object and an omission") {
    Lines text(save(documentOf(namedGroup("", {namedGroup("first")})), EACH_TEXTUAL_ENCODING));
    CHECK_FALSE(text.read().omission);
    const std::string block = text.blockNamed("first");
    const Document document = text.change(block, block + block).recount("Children", 1, 2).read();
    CHECK(childOf(document, 0) == childOf(document, 1));
    REQUIRE(document.omission);
    CHECK(document.omission->message == "a second definition of UniqueID 2 would be left out");
    CHECK(document.omission->position.value > text.numberOf("first"));
}

TEST_CASE("a block that is pasted into itself makes no cycle") {
    const Document document =
        parseBody(R"(osg::Group { UniqueID 1 Name "a" Children 1 { osg::Group { UniqueID 1 Name "a" } } })");
    CHECK(childOf(document, 0) != document.root);
}

TEST_CASE("a repeated field is an omission if its values agree and an error if not") {
    const auto withMask = [](const std::string& mask) {
        return parseBody(replaced(tinyBody, "NodeMask 0xff", "NodeMask 0xff\nNodeMask " + mask));
    };
    CHECK(withMask("255").omission.value_or(Diagnostic{}).toString() == "line 8: a second NodeMask would be left out");
    CHECK(contains(errorOf([&] { withMask("1"); }).what(), "line 8: osg::Group/NodeMask: NodeMask is given twice"));
}

TEST_CASE("what XML holds besides the scene is an omission") {
    const std::string file = save(tiny(), "osgx");
    for (const char* extra :
         {"<!-- note --><NodeMask", "note<NodeMask", "<![CDATA[x]]><NodeMask", "<NodeMask note=\"x\""}) {
        const Document document = parse(replaced(file, "<NodeMask", extra));
        checkSame(document, tiny());
        REQUIRE(document.omission);
        CHECK(document.omission->position.value == 8);
    }
    CHECK(parse(replaced(file, "<Scene>", "<!-- licence --><Scene>")).omission);
    CHECK(parse(file + "<!-- end -->").omission);
    CHECK(parseBody(replaced(tinyBody, "a b", "C:\\maps")).omission);
}

TEST_CASE("spacing and what was dropped on request are no omission") {
    Document listed = tiny();
    listed.header.domains = {{"harbor", 1}};
    const std::string file = save(listed, EACH_TEXTUAL_ENCODING);
    CHECK_FALSE(parse(replaced(replaced(file, "\n", "\r\n\t"), "0xff", "255")).omission);
    CHECK_FALSE(parse(replaced(file, "NodeMask", "Foo"), {.dropUnknown = true}).omission);
}

}  // namespace osgserial::test
