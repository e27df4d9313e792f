#include <osgserial/core/values.h>
#include <osgserial/editing/field_access.h>

#include <cmath>
#include <deque>
#include <limits>
#include <map>
#include <set>
#include <unordered_map>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

enum class Fuel { Diesel, Wind };
constexpr auto fuels = names<Fuel>({{"DIESEL", Fuel::Diesel}, {"WIND", Fuel::Wind}});
OSGSERIAL_NAMED_ENUM(Fuel, fuels);

enum class Deck : char { Lower, Upper };

struct Leg {
    Vec3d to;
    std::optional<float> speed = 5;
    Fuel fuel = Fuel::Diesel;
    std::vector<Leg> detours = {};
    bool operator==(const Leg&) const = default;
};
OSGSERIAL_STRUCT(Leg, to, speed, fuel, detours);

/// It has no `==`.
struct Cargo {
    Ref<Node> model;
    Ref<Image> label;
    Matrix placement;
};
OSGSERIAL_STRUCT(Cargo, model, label, placement);

using Order = std::variant<std::monostate, std::uint32_t, std::string, Leg>;

struct Ferry : Group {
    std::int64_t departure = 0;
    std::uint64_t serial = 0;
    long long tonnage = 0;
    std::optional<double> draught = 4;
    std::vector<Order> orders;
    std::map<std::string, std::vector<Leg>> routes;
    std::unordered_map<std::int32_t, std::optional<std::string>> cabins;
    std::map<std::array<std::int16_t, 2>, Deck> seats;
    std::set<std::string> flags;
    std::vector<bool> lamps;
    std::vector<std::vector<std::uint64_t>> logs;
    std::tuple<bool, std::deque<float>, std::pair<char, Leg>> oddments;
    std::vector<Cargo> cargo;
    std::weak_ptr<Node> escort;

    auto plainValues() const {
        return std::tie(departure, serial, tonnage, draught, orders, routes, cabins, seats, flags, lamps, logs,
                        oddments);
    }
};

OSGSERIAL_WRAPPER(ferryWrapper, Ferry, "sea::Ferry", "osg::Object osg::Node osg::Group sea::Ferry",
    OSGSERIAL_INT64(Departure, departure),
    OSGSERIAL_UINT64(Serial, serial),
    OSGSERIAL_VALUE(Tonnage, tonnage),
    OSGSERIAL_VALUE(Draught, draught),
    OSGSERIAL_VALUE(Orders, orders),
    OSGSERIAL_VALUE(Routes, routes),
    OSGSERIAL_VALUE(Cabins, cabins),
    OSGSERIAL_VALUE(Seats, seats),
    OSGSERIAL_VALUE(Flags, flags),
    OSGSERIAL_VALUE(Lamps, lamps),
    OSGSERIAL_VALUE(Logs, logs),
    OSGSERIAL_VALUE(Oddments, oddments),
    OSGSERIAL_VALUE(Cargo, cargo),
    OSGSERIAL_VALUE(Escort, escort));

const Registry& ferryRegistry() {
    static const Registry registry = [] {
        Registry all = standardRegistry();
        all.add(ferryWrapper);
        return all;
    }();
    return registry;
}

Ref<Ferry> makeFerry() {
    const Leg leg{{1, 2, 3}, std::nullopt, Fuel::Wind, {Leg{{4, 5, 6}}}};
    auto ferry = make<Ferry>();
    ferry->departure = std::numeric_limits<std::int64_t>::min();
    ferry->serial = std::numeric_limits<std::uint64_t>::max();
    ferry->tonnage = (1LL << 53) + 1;
    ferry->draught.reset();
    ferry->orders = {7U, std::monostate{}, leg, "stop \"}\"\n<now>", ""};
    ferry->routes = {{"", {}}, {"north bay", {leg, Leg{}}}};
    ferry->cabins = {{3, "crew"}, {-1, std::nullopt}, {20, ""}};
    ferry->seats = {{{1, 2}, Deck::Upper}, {{1, 3}, Deck::Lower}};
    ferry->flags = {"NULL", "{"};
    ferry->lamps = {true, false, true};
    ferry->logs = {{}, {1, 2, 3, 4, 5, 6, 7, 8, 9}, {}};
    ferry->oddments = {true, {0.5F}, {'x', leg}};
    return ferry;
}

/// By way of a file in that encoding, or for "clone" of clone().
template <class T>
Ref<T> ferried(const Ref<T>& root, const std::string& way, Warnings* warnings = nullptr) {
    if (way == "clone") return clone(ferryRegistry(), root);
    WriteOptions options{.format = way, .verify = true};
    if (warnings != nullptr) options.onWarning = warnings->collector();
    return as<T>(readNode(ferryRegistry(), writeToMemory(ferryRegistry(), root, options)));
}

Ref<Ferry> parseFerry(const std::string& fields) {
    const std::string file = textFile("sea::Ferry { UniqueID 1 " + fields + " }");
    return as<Ferry>(readNode(ferryRegistry(), asBytes(file)));
}

}  // namespace

TEST_CASE("values of ordinary types come back") {
    const std::string way = GENERATE("osgb", "osgt", "osgx", "clone");
    INFO(way);
    Warnings warnings;
    CHECK((ferried(makeFerry(), way, &warnings)->plainValues() == makeFerry()->plainValues()));
    CHECK((ferried(make<Ferry>(), way)->plainValues() == make<Ferry>()->plainValues()));
    CHECK(warnings.lines.empty());
}

TEST_CASE("values open from the files that first had them") {
    const Ref<Node> frozen = readNode(ferryRegistry(), sourceFolder() / "tests/frozen" / ("values." + EACH_ENCODING));
    CHECK((as<Ferry>(frozen)->plainValues() == makeFerry()->plainValues()));
}

TEST_CASE("values keep their objects and pictures") {
    const auto ferry = make<Ferry>();
    const auto label = make<Image>();
    label->storage = Image::Storage::External;
    label->fileName = "fragile.png";
    ferry->children = {make<Group>()};
    ferry->cargo = {{ferry->children[0], label, Matrix::translation({1, 2, 3})}, {}, {make<Node>(), label, {}}};

    const Ref<Ferry> copy = ferried(ferry, GENERATE("osgb", "osgt", "osgx", "clone"));
    REQUIRE(copy->cargo.size() == 3);
    CHECK(copy->cargo[0].model == copy->children[0]);
    CHECK(copy->cargo[0].placement == Matrix::translation({1, 2, 3}));
    CHECK(copy->cargo[0].label->fileName == "fragile.png");
    CHECK(copy->cargo[0].label == copy->cargo[2].label);
    CHECK(copy->cargo[0].label != label);
    CHECK_FALSE((copy->cargo[1].model || copy->cargo[1].label));
}

TEST_CASE("values differ from their default by their bits") {
    const auto ferry = make<Ferry>();
    std::get<2>(ferry->oddments).second.to.x = -0.0;
    CHECK(std::signbit(std::get<2>(ferried(ferry, EACH_ENCODING)->oddments).second.to.x));
}

TEST_CASE("values show in diff, whatever the order of a hash table") {
    const auto changed = makeFerry();
    changed->cabins.rehash(1000);
    CHECK(differences(documentOf(makeFerry()), documentOf(changed), ferryRegistry()).empty());

    changed->routes["north bay"][0].detours[0].speed = 9;
    --changed->serial;
    const std::string report = differences(documentOf(makeFerry()), documentOf(changed), ferryRegistry());
    INFO(report);
    for (const char* part : {"Routes", "speed", "TRUE 9", "18446744073709551614"}) CHECK(contains(report, part));
}

TEST_CASE("values typed by hand may leave out members, and their mistakes are named") {
    CHECK(parseFerry("Orders 1 { Item 3 { fuel WIND } }")->orders == std::vector<Order>{Leg{{}, 5, Fuel::Wind}});
    const auto refusal = [](const std::string& fields) { return errorOf([&] { parseFerry(fields); }); };
    CHECK(contains(refusal("Orders 1 { Item 4 }").what(), "expected an alternative from 0 to 3, found 4"));
    CHECK(contains(refusal("Orders 1 { Item 3 { feul WIND } }").what(), "feul"));
    CHECK(contains(refusal("Cabins 2 { Item 1 FALSE Item 1 FALSE }").what(), "two items have the same key"));

    std::string endless = "Orders 1 { Item 3 ";
    for (int i = 0; i < 100'000; ++i) endless += "{ detours 1 { Item ";
    CHECK(contains(refusal(endless).what(), "nested this deep"));
}

TEST_CASE("values that are cut anywhere are an error") {
    const Bytes file = writeToMemory(ferryRegistry(), makeFerry(), {.format = "osgb"});
    for (std::size_t size = 0; size < file.size(); ++size)
        CHECK_THROWS_AS(readDocument(ferryRegistry(), ByteView(file).first(size)), Error);
}

TEST_CASE("weak references lead backwards, forwards and upwards, and own nothing") {
    const auto fleet = make<Group>();
    const std::array ferries{make<Ferry>(), make<Ferry>(), make<Ferry>()};
    fleet->children.assign(ferries.begin(), ferries.end());
    ferries[0]->escort = ferries[2];
    ferries[1]->escort = ferries[0];
    ferries[2]->escort = fleet;

    Ref<Group> copy = ferried(fleet, GENERATE("osgb", "osgt", "osgx", "clone"));
    const auto escortOf = [&](std::size_t i) { return as<Ferry>(copy->children.at(i))->escort.lock(); };
    CHECK(escortOf(0) == copy->children[2]);
    CHECK(escortOf(1) == copy->children[0]);
    CHECK(escortOf(2) == copy);
    CHECK(differences(documentOf(fleet), documentOf(copy), ferryRegistry()).empty());
    ferries[1]->escort = ferries[2];
    CHECK(contains(differences(documentOf(fleet), documentOf(copy), ferryRegistry()), "Escort"));

    const std::weak_ptr<Node> watched = copy->children[0];
    copy.reset();
    CHECK(watched.expired());
}

TEST_CASE("values and weak references are got and set by name") {
    const auto ferry = make<Ferry>();
    setField(ferryRegistry(), *ferry, "Orders", "1 { Item 3 { speed FALSE } }");
    CHECK(ferry->orders == std::vector<Order>{Leg{{}, std::nullopt}});

    ferry->escort = ferry;
    setField(ferryRegistry(), *ferry, "Escort", getField(ferryRegistry(), *ferry, "Escort"));
    CHECK(ferry->escort.lock() == ferry);
}

TEST_CASE("weak references do not bring in what lies outside the scene") {
    const auto fleet = make<Group>();
    fleet->name = "secret";
    const auto ferry = make<Ferry>();
    fleet->children = {ferry};
    ferry->escort = fleet;

    const std::string format = EACH_ENCODING;
    Warnings warnings;
    CHECK(ferried(ferry, format, &warnings)->escort.expired());
    CHECK(warnings.mention("the weak reference in sea::Ferry/Escort, whose target is not in the scene"));
    CHECK_FALSE(contains(asText(writeToMemory(ferryRegistry(), ferry, {.format = format})), "secret"));
    CHECK(ferried(ferry, "clone")->escort.lock() == fleet);
    CHECK_FALSE(findByName(ferryRegistry(), ferry, "secret"));
}

TEST_CASE("weak references to an object of an unknown class are kept") {
    const Ref<Ferry> ferry =
        parseFerry("Children 1 { navy::Tug { UniqueID 2 Name \"tug\" } } Escort navy::Tug { UniqueID 2 }");
    const Ref<Ferry> copy = ferried(ferry, GENERATE("osgb", "osgt", "osgx", "clone"));
    REQUIRE_FALSE(copy->escort.expired());
    CHECK(copy->escort.lock()->provenance.standsFor == copy->children[0]->provenance.standsFor);
    CHECK(ferried(copy, "osgt")->escort.lock()->name == "tug");
    copy->children.clear();
    CHECK(copy->escort.expired());
}

}  // namespace osgserial::test
