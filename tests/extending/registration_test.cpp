#include <osgserial/core/compressor.h>
#include <osgserial/core/fields.h>
#include <osgserial/core/format.h>
#include <osgserial/core/plugin.h>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

struct Crane : Group {
    float reach = 10;
};

struct TowerCrane : Crane {};

constexpr std::string_view rightChain = "osg::Object osg::Node osg::Group dock::Crane";
OSGSERIAL_WRAPPER(craneWrapper, Crane, "dock::Crane", rightChain, OSGSERIAL_FLOAT(Reach, reach));
OSGSERIAL_WRAPPER(versionedCrane, Crane, "dock::Crane", rightChain, OSGSERIAL_FLOAT(Reach, reach).since(2));

/// The message that adding the wrapper gives. The registry must stay as it was.
std::string refusalOf(const ObjectWrapper& wrapper, Registry registry = standardRegistry()) {
    const std::size_t classesBefore = registry.classes().size();
    const Error error = errorOf([&] { registry.add(wrapper); });
    CHECK(error.code() == ErrorCode::Misuse);
    CHECK(registry.classes().size() == classesBefore);
    CHECK(registry.domains() == standardRegistry().domains());
    return error.what();
}

std::string refusalOfChain(std::string_view chain) { return refusalOf(wrapperFor<Crane>("dock::Crane", chain)); }

struct NamedCompressor : Compressor {
    explicit NamedCompressor(std::string_view chosen) : label(chosen) {}
    std::string_view name() const override { return label; }
    std::string_view description() const override { return {}; }
    void compress(ByteView payload, ByteSink& sink, const Settings& /*settings*/) const override {
        sink.append(payload);
    }
    Bytes decompress(ByteView packed, const Settings& /*settings*/) const override {
        return {packed.begin(), packed.end()};
    }
    std::string_view label;
};

}  // namespace

TEST_CASE("the class itself may be in no file, and its fields are then a loss") {
    static constexpr ObjectWrapper wrapper =
        wrapperFor<Crane>("dock::Crane", "osg::Object osg::Node osg::Group dock::Crane(never)", craneWrapper.fields);
    Registry registry = standardRegistry();
    registry.add(wrapper);
    const WriteOptions options{.format = EACH_ENCODING};
    const auto crane = make<Crane>();
    CHECK(as<Crane>(readNode(registry, writeToMemory(registry, crane, options))));

    crane->reach = 20;
    CHECK(contains(errorOf([&] { writeToMemory(registry, crane, options); }).what(), "no place for dock::Crane/Reach"));
}

TEST_CASE("an associate has no fields until its wrapper is added") {
    static constexpr ObjectWrapper towerWrapper =
        wrapperFor<TowerCrane>("dock::Tower", "osg::Object osg::Node osg::Group dock::Crane dock::Tower");
    Registry registry = standardRegistry();
    registry.add(towerWrapper);
    const WriteOptions options{.format = EACH_ENCODING};
    const auto tower = make<TowerCrane>();
    tower->reach = 20;
    const auto reachReadBack = [&] {
        return as<Crane>(readNode(registry, writeToMemory(registry, tower, options)))->reach;
    };
    CHECK(reachReadBack() == 10);
    registry.add(craneWrapper);
    CHECK(reachReadBack() == 20);
}

TEST_CASE("a chain may have any order, and may name a foreign class that has no fields") {
    static constexpr ObjectWrapper wrapper = wrapperFor<Crane>(
        "dock::Crane", "dock::Crane osg::Group osg::Shape osg::Node osg::Object", craneWrapper.fields);
    Registry registry = standardRegistry();
    registry.add(wrapper);
    const auto crane = make<Crane>();
    crane->name = "gantry";
    crane->reach = 20;
    crane->children = {make<Node>()};
    const Ref<Node> copy = readNode(registry, writeToMemory(registry, crane, {.format = EACH_ENCODING}));
    CHECK(differences(documentOf(crane), documentOf(copy), registry).empty());
    CHECK(contains(asText(writeToMemory(registry, crane, {.format = "osgt"})), "UniqueID 1\n  Reach 20\n  Children"));
}

TEST_CASE("a chain that does not match the bases of the type is refused") {
    CHECK(contains(refusalOfChain("osg::Object osg::Node osg::Group osg::LOD dock::Crane"),
                   "its chain names osg::LOD, but its C++ type does not derive from that class"));
    CHECK(contains(refusalOfChain("osg::Object osg::Node(154) osg::Group dock::Crane"), "as (154+) or (100-153)"));
    CHECK(contains(refusalOfChain("osg::Object osg::Node dock::Crane"), "add it, as osg::Group(never) if"));
    CHECK(contains(refusalOf(wrapperFor<Crane>("dock::Crane", "osg::Object osg::Node osg::Group", craneWrapper.fields)),
                   "its chain leaves out dock::Crane"));
}

TEST_CASE("a base may be in no file, and setting it is then a loss") {
    const ObjectWrapper wrapper =
        wrapperFor<Crane>("dock::Crane", "osg::Object osg::Node osg::Group(never) dock::Crane");
    Registry registry = standardRegistry();
    registry.add(wrapper);
    const WriteOptions options{.format = EACH_ENCODING};
    const auto crane = make<Crane>();
    CHECK(as<Crane>(readNode(registry, writeToMemory(registry, crane, options))));

    crane->children = {make<Node>()};
    CHECK(errorOf([&] { writeToMemory(registry, crane, options); }).code() == ErrorCode::WouldLoseData);
}

TEST_CASE("a chain may skip a remote base, and setting that is then a loss") {
    const ObjectWrapper wrapper = wrapperFor<Crane>("dock::Crane", "osg::Object osg::Group dock::Crane");
    Registry registry = standardRegistry();
    registry.add(wrapper);
    const WriteOptions options{.format = EACH_ENCODING};
    const auto crane = make<Crane>();
    crane->children = {make<Node>()};
    CHECK(as<Crane>(readNode(registry, writeToMemory(registry, crane, options)))->children.size() == 1);

    crane->nodeMask = 4;
    CHECK(errorOf([&] { writeToMemory(registry, crane, options); }).code() == ErrorCode::WouldLoseData);
}

TEST_CASE("a name or a type can be registered only once") {
    Registry registry = standardRegistry();
    registry.add(craneWrapper);
    CHECK(refusalOf(wrapperFor<TowerCrane>("dock::Crane", rightChain), registry) ==
          "cannot register dock::Crane: that name is taken; choose another");
    CHECK(contains(refusalOf(wrapperFor<Crane>("dock::Hoist", "osg::Object dock::Hoist"), registry),
                   "its C++ type is already stored as dock::Crane; derive a type of its own"));
}

TEST_CASE("a name that no file could hold is refused") {
    CHECK(contains(refusalOf(wrapperFor<Crane>("Crane", "osg::Object Crane")), "has the form library::Class"));
    CHECK(contains(refusalOf(craneWrapper.inDomain("dry dock", 1)), "the name of a domain cannot have spaces"));
}

TEST_CASE("versions that do not fit the domain are refused") {
    CHECK(contains(refusalOf(versionedCrane), "the versions of Reach are no file versions; to count your own, add"));
    CHECK(contains(refusalOf(versionedCrane.inDomain("dock", 1)),
                   "Reach starts at version 2, so raise the version in inDomain()"));
}

TEST_CASE("an object whose type has no wrapper is not written as its base") {
    Registry registry = standardRegistry();
    registry.add(craneWrapper);
    const auto group = make<Group>();
    group->children = {make<TowerCrane>()};
    const WriteOptions options{.format = EACH_ENCODING};

    const Error error = errorOf([&] { writeToMemory(registry, group, options); });
    CHECK(error.code() == ErrorCode::Misuse);
    CHECK(contains(error.what(), "TowerCrane has no wrapper; declare one with OSGSERIAL_WRAPPER and add it"));
}

TEST_CASE("a compressor needs a name that is free") {
    Registry registry = standardRegistry();
    const auto refusal = [&](std::string_view name) {
        return std::string(errorOf([&] { registry.add(std::make_shared<NamedCompressor>(name)); }).what());
    };
    CHECK(refusal("zlib") == "cannot register \"zlib\" twice; choose another name");
    for (const char* reserved : {"", "0", "none"}) CHECK(contains(refusal(reserved), "stands for no compressor"));
}

TEST_CASE("an extension must be free and stand for a registered format") {
    Registry registry = standardRegistry();
    const auto refusal = [&](std::string_view extension, std::string_view format) {
        return std::string(errorOf([&] { registry.addExtension(extension, format); }).what());
    };
    CHECK(contains(refusal("OSGT", "osgb"), "already stands for osgt; choose another"));
    CHECK(contains(refusal("vsim", "osgq"), "no format is called \"osgq\""));
    CHECK(contains(refusal("osgb.gz", "osgb"), "is no extension"));
    CHECK(contains(errorOf([&] { registry.add(standardRegistry().formats()[0]); }).what(), "already stands for osgb"));
}

TEST_CASE("null cannot be registered") {
    Registry registry;
    CHECK(errorOf([&] { registry.add(std::shared_ptr<const Format>()); }).code() == ErrorCode::Misuse);
    CHECK(errorOf([&] { registry.add(std::shared_ptr<const Compressor>()); }).code() == ErrorCode::Misuse);
    CHECK(errorOf([&] { PluginHost(registry).add(nullptr); }).code() == ErrorCode::Misuse);
}

}  // namespace osgserial::test
