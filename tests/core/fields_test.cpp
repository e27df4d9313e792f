// The field macros, version ranges and custom domains, on classes of the test's own.

#include <osgserial/core/fields.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/transform.h>

#include <map>

#include "core/examples.h"

namespace osgserial::test {
namespace {

enum class Tide { Ebb = 1, Flood = 2 };
constexpr auto tides = names<Tide>({{"EBB", Tide::Ebb}, {"FLOOD", Tide::Flood}});
constexpr auto signals = names<std::uint32_t>({{"BELL", 1}, {"HORN", 4}});
constexpr auto labelled = [](auto& io, auto& value) { io.block([&] { io.line("Metres", value); }); };

// The macro, the field's name, its type, a value, that value in text, and the macro's last argument if it has one.
// clang-format off
#define EACH_FIELD(X) \
    X(BOOL, Bool, bool, (true), "TRUE") \
    X(CHAR, Char, std::int8_t, (-128), "-128") \
    X(UCHAR, UChar, std::uint8_t, (255), "255") \
    X(SHORT, Short, std::int16_t, (-32768), "-32768") \
    X(USHORT, UShort, std::uint16_t, (65535), "65535") \
    X(INT, Int, std::int32_t, (-2147483647), "-2147483647") \
    X(UINT, UInt, std::uint32_t, (4294967295), "4294967295") \
    X(FLOAT, Float, float, (0.1F), "0.1") \
    X(DOUBLE, Double, double, (1e300), "1e+300") \
    X(STRING, String, std::string, ("a \"b\""), R"("a \"b\"")") \
    X(HEX_UCHAR, HexUChar, std::uint8_t, (0xAB), "0xab") \
    X(HEX_USHORT, HexUShort, std::uint16_t, (0xABCD), "0xabcd") \
    X(HEX_INT, HexInt, std::int32_t, (-2), "0xfffffffe") \
    X(HEX_UINT, HexUInt, std::uint32_t, (0x10), "0x10") \
    X(VEC2B, V2b, Vec2b, (-1, 2), "-1 2") \
    X(VEC2UB, V2ub, Vec2ub, (200, 2), "200 2") \
    X(VEC2S, V2s, Vec2s, (-300, 2), "-300 2") \
    X(VEC2US, V2us, Vec2us, (40000, 2), "40000 2") \
    X(VEC2I, V2i, Vec2i, (-70000, 2), "-70000 2") \
    X(VEC2UI, V2ui, Vec2ui, (70000, 2), "70000 2") \
    X(VEC2F, V2f, Vec2f, (0.5, 2), "0.5 2") \
    X(VEC2D, V2d, Vec2d, (0.1, 2), "0.1 2") \
    X(VEC3B, V3b, Vec3b, (-1, 2, 3), "-1 2 3") \
    X(VEC3UB, V3ub, Vec3ub, (200, 2, 3), "200 2 3") \
    X(VEC3S, V3s, Vec3s, (-300, 2, 3), "-300 2 3") \
    X(VEC3US, V3us, Vec3us, (40000, 2, 3), "40000 2 3") \
    X(VEC3I, V3i, Vec3i, (-70000, 2, 3), "-70000 2 3") \
    X(VEC3UI, V3ui, Vec3ui, (70000, 2, 3), "70000 2 3") \
    X(VEC3F, V3f, Vec3f, (0.5, 2, 3), "0.5 2 3") \
    X(VEC3D, V3d, Vec3d, (0.1, 2, 3), "0.1 2 3") \
    X(VEC4B, V4b, Vec4b, (-1, 2, 3, 4), "-1 2 3 4") \
    X(VEC4UB, V4ub, Vec4ub, (200, 2, 3, 4), "200 2 3 4") \
    X(VEC4S, V4s, Vec4s, (-300, 2, 3, 4), "-300 2 3 4") \
    X(VEC4US, V4us, Vec4us, (40000, 2, 3, 4), "40000 2 3 4") \
    X(VEC4I, V4i, Vec4i, (-70000, 2, 3, 4), "-70000 2 3 4") \
    X(VEC4UI, V4ui, Vec4ui, (70000, 2, 3, 4), "70000 2 3 4") \
    X(VEC4F, V4f, Vec4f, (0.5, 2, 3, 4), "0.5 2 3 4") \
    X(VEC4D, V4d, Vec4d, (0.1, 2, 3, 4), "0.1 2 3 4") \
    X(QUAT, Quat, Quat, (1, 0, 0, 0), "1 0 0 0") \
    X(PLANE, Plane, Plane, (1, 2, 3, 4), "1 2 3 4") \
    X(MATRIX, Matrix, Matrix, (Matrix::translation({7, 8, 9})), "{ 1 0 0 0 0 1 0 0 0 0 1 0 7 8 9 1 }") \
    X(BOXF, Boxf, BoundingBoxf, ({1, 2, 3}, {4, 5, 6}), "1 2 3 4 5 6") \
    X(BOXD, Boxd, BoundingBoxd, ({0.1, 2, 3}, {4, 5, 6}), "0.1 2 3 4 5 6") \
    X(SPHEREF, Spheref, BoundingSpheref, ({1, 2, 3}, 4), "1 2 3 4") \
    X(SPHERED, Sphered, BoundingSphered, ({0.1, 2, 3}, 4), "0.1 2 3 4") \
    X(GLENUM, Mode, GlEnum, (GlEnum::Lighting), "GL_LIGHTING") \
    X(LIST, Words, std::vector<std::string>, ("a", "b", "c"), "3 { a b c }") \
    X(MAP, Depths, DepthMap, ({"bay", 4}, {"sea", 90}), "2 { bay 4 sea 90 }") \
    X(VECTOR, Points, std::vector<Vec2f>, ({1, 2}, {3, 4}, {5, 6}), "3 { 1 2 3 4 5 6 }", 2) \
    X(ENUM, Tide, Tide, (Tide::Flood), "FLOOD", tides) \
    X(ENUM, UnnamedTide, Tide, (Tide{9}), "9", tides) \
    X(FLAGS, Signals, std::uint32_t, (7), "BELL|HORN|2", signals) \
    X(USER, Draught, float, (2.5F), "{ Metres 2.5 }", labelled)

#define UNWRAPPED(...) __VA_ARGS__
#define DECLARE(macro, Name, Type, ...) \
    Type stored##Name{}; \
    Type get##Name() const { return stored##Name; } \
    void set##Name(const Type& value) { stored##Name = value; }
#define BY_MEMBER(macro, Name, Type, value, text, ...) OSGSERIAL_##macro(Name, stored##Name __VA_OPT__(,) __VA_ARGS__),
#define BY_ACCESSORS(macro, Name, Type, value, text, ...) \
    OSGSERIAL_##macro(Name, get##Name, set##Name __VA_OPT__(,) __VA_ARGS__),
#define FILL(macro, Name, Type, value, ...) sample->stored##Name = Type{UNWRAPPED value};
#define COMPARE(macro, Name, ...) if (left.stored##Name != right.stored##Name) differing += #Name " ";
#define SPELL(macro, Name, Type, value, text, ...) " " #Name " " text
// clang-format on

using DepthMap = std::map<std::string, std::int32_t>;

struct Sample : Object {
    EACH_FIELD(DECLARE)
    DECLARE(OBJECT, Owner, Ref<Node>, )
    DECLARE(IMAGE, Chart, Ref<Image>, )
};
struct Open : Sample {};
struct Hidden : Sample {};

OSGSERIAL_WRAPPER(openWrapper, Open, "test::Open", "osg::Object test::Open",
    EACH_FIELD(BY_MEMBER) OSGSERIAL_OBJECT(Owner, storedOwner), OSGSERIAL_IMAGE(Chart, storedChart));
OSGSERIAL_WRAPPER(hiddenWrapper, Hidden, "test::Hidden", "osg::Object test::Hidden",
    EACH_FIELD(BY_ACCESSORS) OSGSERIAL_OBJECT(Owner, getOwner, setOwner), OSGSERIAL_IMAGE(Chart, getChart, setChart));

struct Buoy : Node {
    std::int32_t early = 0;
    std::int32_t late = 0;
    Ref<Node> anchor = make<Node>();
    std::optional<float> chain = 20;
};
OSGSERIAL_WRAPPER(buoyWrapper, Buoy, "test::Buoy", "osg::Object osg::Node(140+) test::Buoy",
    OSGSERIAL_INT(Early, early).until(130),
    OSGSERIAL_INT(Late, late).since(131),
    OSGSERIAL_OBJECT(Anchor, anchor),
    OSGSERIAL_USER(Chain, chain, labelled));

struct Beacon : Node {
    float range = 1;
    std::uint32_t channel = 0;
};
OSGSERIAL_WRAPPER(beaconFields, Beacon, "harbor::Beacon", "osg::Object osg::Node harbor::Beacon",
    OSGSERIAL_FLOAT(Range, range),
    OSGSERIAL_UINT(Channel, channel).since(2));
constexpr ObjectWrapper beaconWrapper = beaconFields.inDomain("harbor", 2);

struct Racon : Beacon {
    std::string letter;
};
OSGSERIAL_WRAPPER(raconFields, Racon, "radar::Racon", "osg::Object osg::Node harbor::Beacon radar::Racon",
    OSGSERIAL_STRING(Letter, letter).since(7));
constexpr ObjectWrapper raconWrapper = raconFields.inDomain("radar", 7);

const Registry& registry() {
    static const Registry shared = [] {
        Registry own = makeStandardRegistry();
        own.add({openWrapper, hiddenWrapper, buoyWrapper, beaconWrapper, raconWrapper});
        return own;
    }();
    return shared;
}

Document copyOf(const Ref<Object>& root, const WriteOptions& options) {
    return readDocument(registry(), writeToMemory(registry(), root, options));
}

/// With members bound directly, or through getters and setters.
Ref<Sample> emptySample(bool isHidden) { return isHidden ? Ref<Sample>(make<Hidden>()) : make<Open>(); }

Ref<Sample> filledSample(bool isHidden) {
    Ref<Sample> sample = emptySample(isHidden);
    EACH_FIELD(FILL)
    return sample;
}

std::string differingFields(const Sample& left, const Sample& right) {
    std::string differing;
    EACH_FIELD(COMPARE)
    return differing;
}

/// On one line, with single spaces.
std::string tokensOf(const Ref<Object>& root) {
    const Bytes text = writeToMemory(registry(), root, {.format = "osgt"});
    const std::vector<std::string_view> tokens = split(asText(text), " \n");
    return join({tokens.begin(), tokens.end()}, " ");
}

Ref<Racon> racon() {
    auto node = make<Racon>();
    node->range = 9;
    node->channel = 16;
    node->letter = "K";
    return node;
}

}  // namespace

TEST_CASE("every field macro keeps its value through a member and through a getter and setter") {
    const std::string format = EACH_ENCODING;
    const Ref<Sample> sample = filledSample(GENERATE(false, true));
    sample->storedOwner = make<Group>();
    sample->storedChart = pixelImage(2, 1, {5, 6});
    const auto copy = as<Sample>(copyOf(sample, {.format = format}).root);
    CHECK(differingFields(*copy, *sample).empty());
    CHECK(as<Group>(copy->storedOwner));
    REQUIRE(copy->storedChart);
    CHECK(copy->storedChart->data == Bytes{5, 6});
}

TEST_CASE("every field macro spells its value as the format does") {
    const std::string tokens = tokensOf(filledSample(GENERATE(false, true)));
    CHECK(tokens.substr(tokens.find("UniqueID")) == "UniqueID 1" EACH_FIELD(SPELL) " }");
}

TEST_CASE("fields at their defaults are left out of text and come back") {
    const std::string format = EACH_ENCODING;
    const Ref<Sample> sample = emptySample(GENERATE(false, true));
    CHECK(tokensOf(sample).ends_with("{ UniqueID 1 }"));
    CHECK(differingFields(*as<Sample>(copyOf(sample, {.format = format}).root), *sample).empty());
}

TEST_CASE("a zero or a null that differs from a new object's value is kept") {
    const std::string format = EACH_ENCODING;
    const auto transform = make<PositionAttitudeTransform>();
    transform->scale = {};
    CHECK(roundTrip(transform, format)->scale == Vec3d{});

    const auto buoy = make<Buoy>();
    buoy->anchor = nullptr;
    CHECK_FALSE(as<Buoy>(copyOf(buoy, {.format = format}).root)->anchor);
}

TEST_CASE("the absence of a user field that a new object has is kept") {
    const auto buoy = make<Buoy>();
    buoy->chain.reset();
    CHECK_FALSE(as<Buoy>(copyOf(buoy, {.format = EACH_ENCODING, .verify = true}).root)->chain);
}

TEST_CASE("fields and links exist only within their versions") {
    const std::string format = EACH_ENCODING;
    const int version = GENERATE(130, 131, 139, 140);
    const auto buoy = make<Buoy>();
    buoy->early = 1;
    buoy->late = 2;
    buoy->nodeMask = 3;
    const auto copy = as<Buoy>(copyOf(buoy, {.format = format, .targetVersion = version, .allowLoss = true}).root);
    CHECK((copy->early == 1) == (version <= 130));
    CHECK((copy->late == 2) == (version >= 131));
    CHECK((copy->nodeMask == 3) == (version >= 140));
}

TEST_CASE("each custom domain keeps its own version") {
    const Document copy = copyOf(racon(), {.format = EACH_ENCODING});
    CHECK(copy.header.domains == std::vector<Domain>{{"harbor", 2}, {"radar", 7}});
    CHECK(as<Racon>(copy.root)->channel == 16);
    CHECK(as<Racon>(copy.root)->letter == "K");
}

TEST_CASE("a file lists only the domains that it uses") {
    const std::string format = EACH_ENCODING;
    CHECK(copyOf(make<Beacon>(), {.format = format}).header.domains == std::vector<Domain>{{"harbor", 2}});
    CHECK(copyOf(make<Node>(), {.format = format}).header.domains.empty());
}

TEST_CASE("a root that was read keeps its domains when it is written by itself") {
    const WriteOptions options{.format = EACH_ENCODING};
    const Document second = copyOf(copyOf(racon(), options).root, options);
    CHECK(as<Racon>(second.root)->channel == 16);
}

TEST_CASE("an older version of a domain has only its own fields and stays older") {
    WriteOptions options{.format = EACH_ENCODING, .domains = {{"harbor", 1}}};
    const Error error = errorOf([&] { copyOf(racon(), options); });
    CHECK(error.code() == ErrorCode::WouldLoseData);
    CHECK(contains(error.what(), "radar::Racon/Channel"));

    options.allowLoss = true;
    const Bytes old = writeToMemory(registry(), racon(), options);
    const Document document = readDocument(registry(), old);
    CHECK(as<Racon>(document.root)->channel == 0);
    CHECK(as<Racon>(document.root)->letter == "K");
    CHECK(writeToMemory(registry(), document) == old);
}

TEST_CASE("a domain that a file does not list has version 0 unless the caller gives one") {
    const std::string file = textFile("harbor::Beacon { UniqueID 1 Channel 5 }");
    CHECK(as<Beacon>(readObject(registry(), asBytes(file)))->channel == 0);
    CHECK(as<Beacon>(readObject(registry(), asBytes(file), {.domains = {{"harbor", 2}}}))->channel == 5);
}

TEST_CASE("a program without the wrappers passes custom classes and domains on unharmed") {
    const std::string format = EACH_ENCODING;
    const std::string between = EACH_ENCODING;
    const Bytes original = writeToMemory(registry(), racon(), {.format = format});
    CHECK(save(roundTrip(readDocument(original), between), format) == asText(original));
}

TEST_CASE("writing a type without a wrapper names the type") {
    const Error error = errorOf([] { writeToMemory(make<Buoy>()); });
    CHECK(error.code() == ErrorCode::Misuse);
    CHECK(contains(error.what(), "Buoy"));
}

}  // namespace osgserial::test
