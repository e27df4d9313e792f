#include <osgserial/core/image_codec.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/transform.h>
#include <osgserial/wrappers/layouts.h>

#include <algorithm>
#include <limits>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

using Kind = Difference::Kind;

template <class T = Group>
Ref<T> node(const std::string& name, const std::vector<Ref<Node>>& children = {}) {
    auto made = make<T>();
    made->name = name;
    made->children = children;
    return made;
}

Ref<Geometry> mesh(std::vector<Vec3f> vertices) {
    auto geometry = make<Geometry>();
    geometry->vertexArray = make<Vec3Array>(std::move(vertices));
    return geometry;
}

/// Siblings that only their vertices tell apart, and that all share one state set.
Ref<Group> crowd(int count, const std::string& name = {}) {
    const auto state = make<StateSet>();
    auto root = node("");
    for (int i = 0; i < count; ++i) {
        root->children.push_back(node(name, {mesh({{static_cast<float>(i), 0, 0}})}));
        root->children.back()->stateSet = state;
    }
    return root;
}

Ref<Texture2D> textureOf(Bytes pixels) {
    auto texture = make<Texture2D>();
    texture->image = make<Image>();
    Image& image = *texture->image;
    image.width = image.height = 2;
    image.depth = 1;
    image.packing = 1;
    image.pixelFormat = image.internalTextureFormat = GlEnum::Rgb;
    image.dataType = GlEnum::UnsignedByte;
    image.data = std::move(pixels);
    return texture;
}

std::vector<Difference> compare(const Ref<Object>& left, const Ref<Object>& right, double tolerance = 0) {
    return compareDocuments(standardRegistry(), documentOf(left), documentOf(right), {.tolerance = tolerance})
        .differences;
}

std::string lines(const Ref<Object>& left, const Ref<Object>& right) {
    return differences(documentOf(left), documentOf(right));
}

Difference theOnly(const Ref<Object>& left, const Ref<Object>& right, double tolerance = 0) {
    const std::vector<Difference> found = compare(left, right, tolerance);
    INFO((found.size() == 1 ? "" : lines(left, right)));
    REQUIRE(found.size() == 1);
    return found[0];
}

struct Beacon : Node {
    float range = 0;
    std::vector<std::string> keepers;
};

OSGSERIAL_WRAPPER(beaconWrapper, Beacon, "harbor::Beacon", "osg::Object osg::Node harbor::Beacon",
    OSGSERIAL_FLOAT(Range, range),
    OSGSERIAL_USER(Keepers, keepers, layouts::list));

}  // namespace

TEST_CASE("a difference has a path with names and both values as text shows them") {
    const auto changed = node<LOD>("pier");
    const auto original = node<LOD>("pier");
    original->ranges = {{0, 10}, {10, 100}};
    changed->ranges = {{0, 10}, {10, 250.5}};
    changed->nodeMask = 0xFF;
    changed->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    const Document right = roundTrip(documentOf(node("harbor", {node(""), changed})), EACH_ENCODING);
    const std::string pier = "osg::Group \"harbor\"/Children[1]/osg::LOD \"pier\"/";
    CHECK(differences(documentOf(node("harbor", {node(""), original})), right) ==
          pier + "NodeMask: 0xffffffff -> 0xff\n" + pier +
              "RangeMode: DISTANCE_FROM_EYE_POINT -> PIXEL_SIZE_ON_SCREEN\n" + pier +
              "RangeList[1]: 10 100 -> 10 250.5\n");
}

TEST_CASE("a custom class is compared by its wrapper alone") {
    Registry registry = makeStandardRegistry();
    registry.add(beaconWrapper);
    const auto left = make<Beacon>();
    const auto right = make<Beacon>();
    left->keepers = {"north", "south"};
    right->keepers = {"north", "east", "south"};
    right->range = 2.5;
    CHECK(differences(documentOf(left), documentOf(right), registry) ==
          "harbor::Beacon/Range: 0 -> 2.5\nharbor::Beacon/Keepers[1]: added \"east\"\n");
}

TEST_CASE("an old mesh equals its conversion until a field of the newer version is set") {
    const auto geode = make<Geode>();
    geode->drawables = {mesh({{1, 2, 3}})};
    const std::string format = EACH_ENCODING;
    const Document old = roundTrip(documentOf(geode), format, {.targetVersion = 80});
    const Document converted = roundTrip(old, format, {.targetVersion = 161});
    CHECK(differences(old, converted).empty());
    CHECK(differences(converted, old).empty());

    as<Geode>(converted.root)->drawables[0]->nodeMask = 1;
    CHECK(contains(differences(old, converted), "osg::Geometry/NodeMask: 0xffffffff -> 0x1\n"));
    CHECK(contains(differences(converted, old), "osg::Geometry/NodeMask: 0x1 -> 0xffffffff\n"));
}

TEST_CASE("a field that only the older version has shows up when it is set") {
    const Document newer = parseBody("osg::Program { UniqueID 1 }");
    CHECK(differences(parseBody("osg::Program { UniqueID 1 }", 130), newer).empty());
    const Document older = parseBody("osg::Program {\n UniqueID 1\n ComputeGroups 4 5 6\n}", 130);
    CHECK(contains(differences(older, newer), "ComputeGroups: removed 4 5 6"));
    CHECK(contains(differences(newer, older), "ComputeGroups: added 4 5 6"));
}

TEST_CASE("what a target release has no place for is a difference unless that loss is allowed") {
    const Document dragger = parseBody("osgManipulator::TranslateAxisDragger {\n UniqueID 1\n AxisLineWidth 5\n}", 80);
    const Document written = roundTrip(dragger, "osgb", {.targetVersion = 80, .allowLoss = true});
    CHECK(contains(differences(dragger, written), "AxisLineWidth: 5 -> 2"));
    CHECK(compareDocuments(standardRegistry(), dragger, written, {.allowTargetLoss = true}).total == 0);
    written.root->name = "renamed";
    CHECK(compareDocuments(standardRegistry(), dragger, written, {.allowTargetLoss = true}).total == 1);
}

TEST_CASE("numbering makes no difference but sharing does") {
    const auto pairOf = [](int root, int first, int second) {
        const auto child = [](int id) { return "osg::Group {\n UniqueID " + std::to_string(id) + "\n}\n"; };
        return parseBody("osg::Group {\n UniqueID " + std::to_string(root) + "\n Children 2 {\n" + child(first) +
                         child(second) + "}\n}");
    };
    CHECK(differences(pairOf(1, 2, 3), pairOf(9, 5, 4)).empty());
    CHECK(differences(pairOf(1, 2, 2), pairOf(1, 2, 3)) ==
          "osg::Group/Children[1]/osg::Group: no longer shared with osg::Group/Children[0]\n");
    CHECK(contains(differences(pairOf(1, 2, 3), pairOf(1, 2, 2)), "now shared with osg::Group/Children[0]"));
}

TEST_CASE("an array is summarised") {
    std::vector<Vec3f> vertices(1000, {1, 1, 1});
    const auto original = mesh(vertices);
    vertices[3].x = 1.25;
    vertices[700].z = 3;
    const Difference change = theOnly(original, mesh(vertices));
    CHECK(change.path == "osg::Geometry/VertexArray/osg::Vec3Array/vector");
    CHECK(change.description == "2 of 1000 elements differ, by up to 2 at [700]: 1 1 1 -> 1 1 3");
    CHECK(theOnly(original, mesh(vertices), 0.25).differingElements == 1);
    CHECK(compare(original, mesh(vertices), 2).empty());

    vertices.pop_back();
    CHECK(theOnly(original, mesh(vertices)).description == "1000 elements -> 999 elements; the first to differ is [3]");
}

TEST_CASE("a matrix is compared by rows") {
    const auto shifted = make<MatrixTransform>();
    shifted->matrix = Matrix::translation({5, 0, 0});
    CHECK(theOnly(make<MatrixTransform>(), shifted).description ==
          "1 of 4 rows differs, by 5 at [3]: 0 0 0 1 -> 5 0 0 1");
}

TEST_CASE("many changed entries of a list are one difference") {
    const auto left = make<LOD>();
    const auto right = make<LOD>();
    left->ranges.assign(50, {0, 1});
    right->ranges.assign(50, {0, 2});
    right->ranges[9].maximum = 5;
    CHECK(theOnly(left, right).description == "50 of 50 entries differ, by up to 4 at [9]: 0 1 -> 0 5");
}

TEST_CASE("a tolerance covers neither integers nor NaN against a number") {
    CHECK(compare(mesh({{0, 0, 0}}), mesh({{-0.0F, 0, 0}})).size() == 1);
    CHECK(compare(mesh({{0, 0, 0}}), mesh({{-0.0F, 0, 0}}), 1e-9).empty());
    CHECK(compare(mesh({{0, 0, 0}}), mesh({{std::numeric_limits<float>::quiet_NaN(), 0, 0}}), 1e9).size() == 1);
    const auto binned = make<StateSet>();
    binned->binNumber = 1;
    CHECK(theOnly(make<StateSet>(), binned, 5).description == "0 -> 1");
}

TEST_CASE("images differ in pixels or in name or in storage") {
    const auto original = textureOf(Bytes(12, 10));
    const auto other = textureOf(Bytes(12, 10));
    other->image->data[10] = 50;
    CHECK(theOnly(original, other).description == "1 of 4 pixels differs, by 40 at (1, 1): 10 10 10 -> 10 50 10");

    Image& image = *other->image;
    image.data = original->image->data;
    image.fileName = "wall.png";
    CHECK(lines(original, other) == "osg::Texture2D/Image/osg::Image/FileName: \"\" -> \"wall.png\"\n");

    const auto& codecs = standardRegistry().imageCodecs();
    image.data =
        (*std::ranges::find_if(codecs, [](const auto& codec) { return codec->name() == "png"; }))->encode(image);
    image.storage = Image::Storage::EmbeddedFile;
    CHECK(contains(lines(original, other), "Storage: PIXELS -> EMBEDDED_FILE"));
    CHECK(contains(lines(original, other), "the pixels are the same"));
}

TEST_CASE("unknown classes are compared by their content and by the objects inside") {
    const auto buoy = [](const std::string& depth, const std::string& id, const std::string& name) {
        return parseBody("harbor::Buoy {\n UniqueID 1\n Depth " + depth + "\n Children 1 {\n osg::Group {\n UniqueID " +
                         id + "\n Name \"" + name + "\"\n }\n }\n}");
    };
    const Document original = buoy("4", "2", "lamp");
    CHECK(differences(original, roundTrip(buoy("4", "7", "lamp"), EACH_ENCODING)).empty());
    CHECK(differences(original, buoy("5", "2", "lamp")) == "harbor::Buoy/(unknown content): Depth 4 -> Depth 5\n");
    CHECK(contains(differences(original, buoy("4", "2", "bell")), "/Name: \"lamp\" -> \"bell\""));
}

TEST_CASE("one inserted or moved node among thousands is one entry") {
    const std::string name = GENERATE(std::string(), std::string("tree"));
    const auto original = crowd(3000, name);
    const auto edited = crowd(3000, name);
    std::vector<Ref<Node>>& children = edited->children;
    SECTION("inserted where the shared state set is first used") {
        children.insert(children.begin(), node(name, {mesh({{-1, 0, 0}})}));
        children[0]->stateSet = children[1]->stateSet;
        CHECK(theOnly(original, edited).path == "osg::Group/Children[0]");
        CHECK(theOnly(original, edited).kind == Kind::Added);
        CHECK(theOnly(edited, original).kind == Kind::Removed);
    }
    SECTION("moved among its siblings") {
        std::rotate(children.begin() + 5, children.begin() + 6, children.begin() + 2501);
        const Difference move = theOnly(original, edited);
        CHECK(move.left == "osg::Group/Children[5]");
        CHECK(move.right == "osg::Group/Children[2500]");
    }
    SECTION("moved to another parent") {
        as<Group>(children[2000])->children.push_back(children[7]);
        children.erase(children.begin() + 7);
        CHECK(theOnly(original, edited).kind == Kind::Moved);
    }
    SECTION("inserted above a node") {
        children[1500] = node(name, {children[1500]});
        CHECK(theOnly(original, edited).kind == Kind::Added);
        CHECK(theOnly(edited, original).kind == Kind::Removed);
    }
    SECTION("inserted while the state set of all has changed") {
        children[0]->stateSet->binNumber = 3;
        CHECK(theOnly(original, edited).description == "0 -> 3");
        children.insert(children.begin() + 1000, node(name, {mesh({{-1, 0, 0}})}));
        children[1000]->stateSet = children[0]->stateSet;
        const std::vector<Difference> found = compare(original, edited);
        REQUIRE(found.size() == 2);
        CHECK(found[1].path == "osg::Group/Children[1000]");
    }
}

TEST_CASE("a node that moves past identical siblings is the one that moved") {
    const auto row = [](std::size_t position) {
        auto root = node("");
        for (std::size_t i = 0; i < 2000; ++i) root->children.push_back(node(i == position ? "odd" : ""));
        return root;
    };
    CHECK(theOnly(row(3), row(1900)).description == "moved osg::Group \"odd\" from osg::Group/Children[3]");
}

TEST_CASE("a node that moves between two siblings does not make them swap") {
    const auto left = node("", {node<LOD>("", {crowd(5)}), node<MatrixTransform>("")});
    const auto right = node("", {node<LOD>(""), node<MatrixTransform>("", {crowd(5)})});
    CHECK(theOnly(left, right).right == "osg::Group/Children[1]/osg::MatrixTransform/Children[0]");
}

TEST_CASE("nodes that are gathered under a new parent are not called removed") {
    const auto gathered = node("", {node("fleet", {node("a"), node("b")})});
    CHECK(lines(node("", {node("a"), node("b")}), gathered) ==
          "osg::Group/Children[0]: added osg::Group \"fleet\" above osg::Group \"a\"\n"
          "osg::Group/Children[0]/osg::Group \"fleet\"/Children[1]: moved osg::Group \"b\" from "
          "osg::Group/Children[1]\n");
}

TEST_CASE("an added state attribute is one entry with its flags") {
    const auto left = make<StateSet>();
    const auto right = make<StateSet>();
    right->textureAttributes = {{{make<Texture2D>(), StateFlags::on}}};
    CHECK(lines(left, right) == "osg::StateSet/TextureAttributeList[0][0]: added osg::Texture2D\n");
    left->textureAttributes = {{{make<Texture2D>(), StateFlags::on | StateFlags::overrides}}};
    CHECK(theOnly(left, right).description == "Value ON|OVERRIDE -> Value ON");
}

TEST_CASE("a node of another class is one entry") {
    CHECK(lines(node("", {node("a")}), node("", {node<MatrixTransform>("a")})) ==
          "osg::Group/Children[0]: osg::Group \"a\" -> osg::MatrixTransform \"a\"\n");
}

TEST_CASE("depth and instances and cycles give one short entry") {
    const auto tower = [](int height, std::size_t uses, const Ref<Node>& leaf) {
        Ref<Node> top = leaf;
        for (int i = 0; i < height; ++i) top = node("", std::vector(uses, top));
        return top;
    };
    CHECK(theOnly(tower(20000, 1, node("a")), tower(20000, 1, node("b"))).path.size() < 500);
    CHECK(theOnly(tower(9, 10, node("a")), tower(9, 10, node("b"))).description == "\"a\" -> \"b\"");

    const std::vector ends{node("a"), node("a"), node("b")};
    for (const auto& end : ends) end->children = {tower(3, 2, end)};
    CHECK(compare(ends[0], ends[1]).empty());
    CHECK(theOnly(ends[0]->children[0], ends[2]->children[0]).description == "\"a\" -> \"b\"");
    for (const auto& end : ends) end->children.clear();
}

TEST_CASE("differences beyond the limit are counted") {
    const Comparison found = compareDocuments(standardRegistry(), documentOf(crowd(40, "a")),
                                              documentOf(crowd(40, "b")), CompareOptions{.most = 3});
    CHECK(found.differences.size() == 3);
    CHECK(found.total == 40);
}

}  // namespace osgserial::test
