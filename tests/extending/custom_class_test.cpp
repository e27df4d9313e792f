#include <osgserial/core/compressor.h>
#include <osgserial/core/plugin.h>
#include <osgserial/core/remnant.h>
#include <osgserial/wrappers/layouts.h>

#include <map>

#include "custom-node/beacon.h"
#include "custom-node/buoy.h"
#include "libraries.h"
#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

using harbor::Beacon;
using harbor::Buoy;

/// The classes of this program, with the compressor and the formats of the other samples.
const Registry& harborRegistry() {
    static const Registry registry = [] {
        PluginHost host(makeStandardRegistry());
        host.load({library("zero_runs"), library("survey_formats")});
        Registry all = host.registry();
        all.add({harbor::beaconWrapper, harbor::buoyWrapper});
        return all;
    }();
    return registry;
}

Ref<Buoy> makeBuoy() {
    const auto beacon = make<Beacon>();
    beacon->name = "light";
    beacon->color = {0, 1, 0.25F};
    beacon->range = 1500;
    auto buoy = make<Buoy>();
    buoy->setLabel("North \"<channel>\"");
    buoy->pattern = {{0.5F, 1}, {2, 0}};
    buoy->children = {beacon, beacon};
    return buoy;
}

void requireBuoy(const Ref<Object>& root) {
    const auto buoy = as<Buoy>(root);
    REQUIRE(buoy);
    CHECK(buoy->label() == makeBuoy()->label());
    CHECK(buoy->pattern == makeBuoy()->pattern);
    REQUIRE(buoy->children.size() == 2);
    CHECK(buoy->children[0] == buoy->children[1]);
    const auto beacon = as<Beacon>(buoy->children[0]);
    REQUIRE(beacon);
    CHECK(beacon->name == "light");
    CHECK(beacon->color == Vec3f{0, 1, 0.25F});
    CHECK(beacon->range == 1500);
}

Document copyOf(const Document& document, const WriteOptions& options, const Registry& registry = harborRegistry()) {
    return readDocument(registry, writeToMemory(registry, document, options));
}

/// The buoy as the first release of its program had it, and the file that this release writes.
struct FirstBuoy : Group {
    std::string label;
    bool hasBell = false;
};

OSGSERIAL_WRAPPER(firstBuoyTable, FirstBuoy, "harbor::Buoy", "osg::Object osg::Node osg::Group harbor::Buoy",
    OSGSERIAL_STRING(Label, label),
    OSGSERIAL_BOOL(HasBell, hasBell));
constexpr auto firstBuoyWrapper = firstBuoyTable.inDomain("harbor", 1);

Registry firstRelease() {
    Registry registry = standardRegistry();
    registry.add(firstBuoyWrapper);
    return registry;
}

Bytes firstReleaseFile(const std::string& format) {
    const auto buoy = make<FirstBuoy>();
    buoy->label = "South";
    buoy->hasBell = true;
    return writeToMemory(firstRelease(), buoy, {.format = format});
}

/// One field of each kind that the guide lists.
struct Berth : Node {
    enum class Side { Port, Starboard };

    Side side = Side::Port;
    std::uint32_t services = 0;
    std::uint32_t number = 0;
    Matrix placement;
    Ref<Node> ship;
    std::vector<std::string> owners;
    std::vector<float> depths;
    std::map<std::string, std::int32_t> fees;
    std::optional<double> length;
};

constexpr auto sides = names<Berth::Side>({{"PORT", Berth::Side::Port}, {"STARBOARD", Berth::Side::Starboard}});
constexpr auto serviceBits = names<std::uint32_t>({{"WATER", 1}, {"POWER", 2}});

OSGSERIAL_WRAPPER(berthTable, Berth, "dock::Berth", "osg::Object osg::Node dock::Berth",
    OSGSERIAL_ENUM(Side, side, sides),
    OSGSERIAL_FLAGS(Services, services, serviceBits),
    OSGSERIAL_UINT(Id, number).until(1),
    OSGSERIAL_UINT(Number, number).since(2),
    OSGSERIAL_MATRIX(Placement, placement),
    OSGSERIAL_OBJECT(Ship, ship),
    OSGSERIAL_LIST(Owners, owners),
    OSGSERIAL_VECTOR(Depths, depths, 4),
    OSGSERIAL_MAP(Fees, fees),
    OSGSERIAL_USER(Length, length, layouts::plain));
constexpr auto berthWrapper = berthTable.inDomain("dock", 2);

}  // namespace

TEST_CASE("a custom class keeps its values and its sharing in every encoding") {
    const std::string format = GENERATE("osgb", "osgt", "osgx", "survey");
    const Document copy = copyOf(documentOf(makeBuoy()), {.format = format, .verify = true});
    requireBuoy(copy.root);
    CHECK(copy.format == format);
    CHECK(copy.header.domains == std::vector<Domain>{{"harbor", 2}});
}

TEST_CASE("a custom class works under every compressor") {
    const std::string format = GENERATE("osgb", "survey");
    REQUIRE(harborRegistry().compressors().size() >= 3);
    for (const auto& compressor : harborRegistry().compressors()) {
        const std::string name(compressor->name());
        const Document copy = copyOf(documentOf(makeBuoy()), {.format = format, .compressor = name});
        requireBuoy(copy.root);
        CHECK(copy.header.binary.compressor == name);
    }
}

TEST_CASE("every cut of a file with the sample compressor and encoding is an error") {
    const Bytes file = writeToMemory(harborRegistry(), makeBuoy(), {.format = "survey", .compressor = "zero-runs"});
    for (std::size_t size = 0; size < file.size(); ++size)
        CHECK_THROWS_AS(readDocument(harborRegistry(), ByteView(file).first(size)), Error);
}

TEST_CASE("each kind of field works in a custom class and a field can be renamed") {
    Registry registry = harborRegistry();
    registry.add(berthWrapper);
    const auto berth = make<Berth>();
    berth->side = Berth::Side::Starboard;
    berth->services = 3;
    berth->number = 7;
    berth->placement = Matrix::translation({1, 2, 3});
    berth->ship = makeBuoy();
    berth->owners = {"city", "navy"};
    berth->depths = {1, 2, 3, 4, 5};
    berth->fees = {{"day", 20}, {"week", 90}};
    berth->length = 0;

    const std::string format = EACH_ENCODING;
    const Document first = copyOf(documentOf(berth), {.format = format, .domains = {{"dock", 1}}}, registry);
    const auto copy = as<Berth>(copyOf(first, {.format = format, .domains = {{"dock", 2}}}, registry).root);
    REQUIRE(copy);
    const auto valuesOf = [](const Berth& each) {
        return std::tie(each.side, each.services, each.number, each.placement, each.owners, each.depths, each.fees,
                        each.length);
    };
    CHECK((valuesOf(*copy) == valuesOf(*berth)));
    requireBuoy(copy->ship);
}

TEST_CASE("the inspecting commands understand the classes of a plugin") {
    const std::string file = "buoy." + EACH_ENCODING;
    const TemporaryFolder folder;
    write(harborRegistry(), makeBuoy(), folder / file);
    const auto output = [&](const std::string& arguments) {
        const Outcome outcome =
            run(folder, "osgserial " + arguments + " --plugin " + shellWord(library("harbor").string()));
        CHECK(outcome.status == 0);
        CHECK(outcome.err.empty());
        return outcome.out;
    };
    CHECK(contains(output("info " + file), "harbor::Beacon"));
    CHECK(contains(output("tree " + file), "harbor::Beacon \"light\""));
    CHECK(contains(output("classes harbor::Buoy"), "Pattern"));
}

TEST_CASE("a file from before a class changed opens and is written back as it was") {
    const Bytes file = firstReleaseFile(EACH_ENCODING);
    const Document document = readDocument(harborRegistry(), file);
    const auto buoy = as<Buoy>(document.root);
    REQUIRE(buoy);
    CHECK(buoy->label() == "South");
    CHECK(buoy->hasBell);
    CHECK(buoy->pattern.empty());
    CHECK(writeToMemory(harborRegistry(), document) == file);
}

TEST_CASE("an upgrade leaves out a removed field and says so") {
    const Document document = readDocument(harborRegistry(), firstReleaseFile(EACH_ENCODING));
    const Error error = errorOf([&] { copyOf(document, {.domains = {{"harbor", 2}}, .strict = true}); });
    CHECK(error.code() == ErrorCode::WouldLoseData);

    Warnings warnings;
    const Document upgraded =
        copyOf(document, {.domains = {{"harbor", 2}}, .verify = true, .onWarning = warnings.collector()});
    CHECK(warnings.mention("harbor::Buoy/HasBell, which the class removed after harbor:1"));
    CHECK(upgraded.header.domainVersion("harbor") == 2);
    CHECK_FALSE(as<Buoy>(upgraded.root)->hasBell);
}

TEST_CASE("an earlier release reads what is written for its version of the domain") {
    const auto buoy = makeBuoy();
    buoy->children.clear();
    const WriteOptions options{.format = EACH_ENCODING, .domains = {{"harbor", 1}}};
    CHECK(contains(errorOf([&] { writeToMemory(harborRegistry(), buoy, options); }).what(), "harbor::Buoy/Pattern"));

    buoy->pattern.clear();
    buoy->hasBell = true;
    const auto old = as<FirstBuoy>(readNode(firstRelease(), writeToMemory(harborRegistry(), buoy, options)));
    REQUIRE(old);
    CHECK(old->label == buoy->label());
    CHECK(old->hasBell);
}

TEST_CASE("a domain version beyond the wrappers cannot be asked for") {
    CHECK_THROWS_AS(writeToMemory(harborRegistry(), makeBuoy(), {.domains = {{"harbor", 9}}}), Error);
}

TEST_CASE("a class carried as unknown opens typed again once it is back in its encoding") {
    const std::string origin = EACH_ENCODING;
    const std::string carrier = EACH_ENCODING;
    INFO(origin << " through " << carrier);
    const Document carried = readDocument(writeToMemory(harborRegistry(), makeBuoy(), {.format = origin}));
    REQUIRE(as<UnknownObject>(carried.root));

    const TemporaryFolder folder;
    write(carried, folder / ("carried." + carrier));
    const std::string plugin = GENERATE(std::string(), " --plugin " + shellWord(library("harbor").string()));
    const Outcome outcome = run(folder, "osgserial convert carried." + carrier + " back." + origin + plugin);
    INFO(plugin << outcome.err);
    REQUIRE(outcome.status == 0);
    requireBuoy(readObject(harborRegistry(), folder / ("back." + origin)));
}

TEST_CASE("custom classes are cloned and their document is written with their registry") {
    const Ref<Buoy> buoy = makeBuoy();
    const Document copy = documentOf(clone(harborRegistry(), buoy));
    buoy->children[0]->name = "changed";
    requireBuoy(copy.root);

    const TemporaryFolder folder;
    write(harborRegistry(), copy, folder / "copy.osgb");
    requireBuoy(readObject(harborRegistry(), folder / "copy.osgb"));
}

}  // namespace osgserial::test
