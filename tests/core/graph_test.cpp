// Roots, sharing, cycles, depth, and walking a graph.

#include <osgserial/core/files.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/scene/drawable.h>
#include <osgserial/spatial/visitor.h>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

Ref<Group> group(std::string name, std::vector<Ref<Node>> children = {}) {
    auto node = make<Group>();
    node->name = std::move(name);
    node->children = std::move(children);
    return node;
}

/// Groups within groups, each holding the next so many times.
Ref<Node> nested(std::size_t depth, std::size_t times = 1, Ref<Node> node = make<Node>()) {
    for (std::size_t level = 1; level < depth; ++level) node = group({}, std::vector(times, node));
    return node;
}

/// Spells its walk: `a(b())`. It does not go into a node called "closed".
struct Tracer : NodeVisitor {
    std::string trace;
    std::size_t longestPath = 0;

    bool enter(Node& node) override {
        trace += node.name + "(";
        longestPath = std::max(longestPath, path().size());
        return node.name != "closed";
    }
    void leave(Node& /*node*/) override { trace += ")"; }

    std::string walk(const Ref<Node>& root) {
        trace.clear();
        traverse(root);
        return trace;
    }
};

}  // namespace

TEST_CASE("nodes and objects and images are roots on a path and in memory") {
    const std::string format = EACH_ENCODING;
    const TemporaryFolder folder;
    const std::filesystem::path path = folder / ("码头 1." + format);
    const auto check = [&](const Ref<Object>& root, ContentType content) {
        root->name = "root";
        write(root, path);
        CHECK(readFile(path) == writeToMemory(root, {.format = format}));
        const Document copy = readDocument(path);
        CHECK(copy.format == format);
        CHECK(copy.header.content == content);
        checkSame(documentOf(root), copy);
    };
    check(make<Group>(), ContentType::Scene);
    CHECK(readNode(path)->name == "root");
    check(make<StateSet>(), ContentType::Object);
    CHECK(as<StateSet>(readObject(path)));
    check(pixelImage(2, 1, {1, 2}), ContentType::Image);
    CHECK(readImage(path)->data == Bytes{1, 2});
}

TEST_CASE("asking for a root of another type names the class that is there") {
    const Bytes file = writeToMemory(make<StateSet>(), {.format = EACH_ENCODING});
    CHECK(contains(errorOf([&] { readNode(file); }).what(), "\"osg::StateSet\", which is not a node"));
    CHECK(contains(errorOf([&] { readImage(file); }).what(), "not an image"));
}

TEST_CASE("the content and not the extension says how a file is read") {
    const std::string format = EACH_ENCODING;
    const TemporaryFolder folder;
    CHECK(readDocument(folder.write("scene.OSGT", save(tiny(), format))).format == format);
    write(tiny(), folder / "scene.OSGX");
    CHECK(folder.read("scene.OSGX").starts_with("<?xml"));
}

TEST_CASE("a missing or empty or foreign file is an error that names it") {
    const TemporaryFolder folder;
    folder.write("empty.osgb", "");
    folder.write("foreign.osgb", "GIF89a");
    const auto codeFor = [&](const char* name) {
        const Error error = errorOf([&] { readNode(folder / name); });
        CHECK(contains(error.what(), name));
        return error.code();
    };
    CHECK(codeFor("missing.osgb") == ErrorCode::Io);
    CHECK(codeFor("empty.osgb") == ErrorCode::Truncated);
    CHECK(codeFor("foreign.osgb") == ErrorCode::UnknownFormat);
}

TEST_CASE("a failed write leaves the earlier file and nothing else") {
    const TemporaryFolder folder;
    const std::string name = "scene." + EACH_ENCODING;
    folder.write(name, "earlier");
    CHECK(errorOf([&] { write(nested(1001), folder / name); }).code() == ErrorCode::LimitExceeded);
    CHECK(folder.read(name) == "earlier");
    CHECK(folder.files() == std::vector{name});
}

TEST_CASE("shared objects stay shared and equal ones stay apart") {
    const auto shared = group("same");
    const auto root = group("root", {shared, group("same"), nullptr, shared});
    root->stateSet = shared->stateSet = make<StateSet>();
    const auto copy = roundTrip(root, EACH_ENCODING);
    REQUIRE(copy->children.size() == 4);
    CHECK(copy->children[0] == copy->children[3]);
    CHECK(copy->children[0] != copy->children[1]);
    CHECK_FALSE(copy->children[2]);
    CHECK(copy->children[0]->stateSet == copy->stateSet);
}

TEST_CASE("a cycle is kept") {
    const auto root = group("root");
    root->children = {group("child", {root})};
    const auto copy = roundTrip(root, EACH_ENCODING);
    CHECK(as<Group>(copy->children.at(0))->children.at(0) == copy);
    CHECK(Tracer().walk(copy) == "root(child())");
    root->children.clear();
    copy->children.clear();
}

TEST_CASE("a file's own IDs are kept and objects from elsewhere do not collide with them") {
    const Document document = parseBody("osg::Group { UniqueID 0 Children 1 { osg::Node { UniqueID 4000000000 } } }");
    const std::string format = EACH_ENCODING;
    CHECK(childOf(roundTrip(document, format), 0)->provenance.id == 4000000000);

    const auto merged = group("merged", {as<Node>(tiny().root), as<Node>(tiny().root), as<Node>(document.root)});
    checkSame(documentOf(merged), roundTrip(documentOf(merged), format));
}

TEST_CASE("an object of the wrong type for its field is kept behind a stand-in") {
    const Document document =
        parseBody("osg::Group { UniqueID 1 Children 1 { osg::StateSet { UniqueID 2 BinNumber 7 } } }");
    const auto original = as<StateSet>(childOf(roundTrip(document, EACH_ENCODING), 0)->provenance.standsFor);
    REQUIRE(original);
    CHECK(original->binNumber == 7);
}

TEST_CASE("nesting is allowed up to the limit and refused beyond it") {
    const std::string format = EACH_ENCODING;
    CHECK_NOTHROW(roundTrip(nested(Limits{}.maxDepth), format));
    const Bytes file = writeToMemory(nested(11), {.format = format});
    CHECK(errorOf([&] { readNode(file, {.limits = {.maxDepth = 10}}); }).code() == ErrorCode::LimitExceeded);
    CHECK_NOTHROW(readNode(file, {.limits = {.maxDepth = 11}}));
}

TEST_CASE("a graph a million deep is walked and freed without recursion") {
    constexpr std::size_t depth = 1'000'000;
    auto leaf = make<Node>();
    const std::weak_ptr<Node> watcher = leaf;
    Ref<Node> root = nested(depth, 1, std::move(leaf));
    std::size_t count = 0;
    forEachNode(root, [&](Node& /*node*/) { ++count; });
    CHECK(count == depth);
    CHECK(errorOf([&] { writeToMemory(root); }).code() == ErrorCode::LimitExceeded);
    root.reset();
    CHECK(watcher.expired());
}

TEST_CASE("a billion instances cost only their objects") {
    const Ref<Node> copy = roundTrip(nested(31, 2), EACH_ENCODING);
    std::size_t count = 0;
    forEachObject(standardRegistry(), copy, [&](const Ref<Object>& /*object*/) { ++count; });
    CHECK(count == 31);

    Tracer tracer;
    tracer.sharing = NodeVisitor::Sharing::EveryPath;
    tracer.maxVisits = 1000;
    CHECK(errorOf([&] { tracer.walk(copy); }).code() == ErrorCode::LimitExceeded);
}

TEST_CASE("a visitor goes depth first and heeds sharing and masks and refusals") {
    const auto geode = make<Geode>();
    geode->name = "geode";
    geode->drawables = {make<Drawable>(), nullptr};
    geode->nodeMask = 2;
    const auto root = group("root", {geode, nullptr, group("closed", {group("unseen")}), group("b", {geode})});

    Tracer tracer;
    CHECK(tracer.walk(root) == "root(geode(())closed()b())");
    CHECK(tracer.longestPath == 3);
    tracer.sharing = NodeVisitor::Sharing::EveryPath;
    CHECK(tracer.walk(root) == "root(geode(())closed()b(geode(())))");
    tracer.mask = 1;
    CHECK(tracer.walk(root) == "root(closed()b())");
    CHECK(tracer.walk(nullptr).empty());

    std::vector<Geode*> geodes;
    forEachNode<Geode>(root, [&](Geode& found) { geodes.push_back(&found); });
    CHECK(geodes == std::vector{geode.get()});
}

TEST_CASE("a visitor reaches the nodes inside an unknown class") {
    CHECK(Tracer().walk(as<Node>(parse(HandBuilt{}.unknownClassFile()).root)) == "((shared()))");
}

}  // namespace osgserial::test
