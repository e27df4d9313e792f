// One class through the releases of its program, each of which has a registry of its own.

#include <osgserial/core/files.h>
#include <osgserial/core/schema.h>
#include <osgserial/wrappers/layouts.h>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

struct Glider : Node {
    std::string id = "0";
    float feet = 0;
    float metres = 0;
    bool isTowed = false;
    std::optional<double> ceiling = 1e4;
    std::vector<float> polar;

    std::int32_t number() const { return std::stoi(id); }
    void setNumber(std::int32_t value) { id = std::to_string(value); }
};

void convertFeet(Glider& glider) { glider.metres = glider.feet / 4; }

#define GLIDER(variable, version, ...)                                                                           \
    OSGSERIAL_WRAPPER(variable##Table, Glider, "air::Glider", "osg::Object osg::Node air::Glider", __VA_ARGS__); \
    constexpr auto variable = variable##Table.inDomain("air", version)
#define FIRST_FIELDS OSGSERIAL_INT(Id, number, setNumber), OSGSERIAL_FLOAT(Feet, feet)

GLIDER(firstGlider, 1, FIRST_FIELDS);
GLIDER(convertedGlider, 2, OSGSERIAL_INT(Id, number, setNumber).until(1), OSGSERIAL_STRING(Id, id).since(2),
       OSGSERIAL_FLOAT(Feet, feet).until(1), OSGSERIAL_FLOAT(Metres, metres).since(2).upgradeWith<convertFeet>(),
       OSGSERIAL_USER(Ceiling, ceiling, layouts::plain).since(2));

GLIDER(unchangedGlider, 2, FIRST_FIELDS);
GLIDER(appendedGlider, 2, FIRST_FIELDS, OSGSERIAL_BOOL(Towed, isTowed).since(2), OSGSERIAL_STRING(Sign, id).since(2));
GLIDER(listingGlider, 2, FIRST_FIELDS, OSGSERIAL_LIST(Polar, polar).since(2));
GLIDER(insertedGlider, 2, OSGSERIAL_BOOL(Towed, isTowed).since(2), FIRST_FIELDS);
GLIDER(replacedGlider, 2, FIRST_FIELDS.until(1), OSGSERIAL_FLOAT(Metres, metres).since(2));
GLIDER(retypedGlider, 2, FIRST_FIELDS.until(1), OSGSERIAL_INT(Feet, number, setNumber).since(2));

GLIDER(shadowingGlider, 1, OSGSERIAL_FLOAT(Name, feet));
GLIDER(repeatingGlider, 2, OSGSERIAL_FLOAT(Height, feet).until(2), OSGSERIAL_FLOAT(Height, metres).since(2));
GLIDER(neverUpgradedGlider, 1, OSGSERIAL_FLOAT(Metres, metres).upgradeWith<convertFeet>());
GLIDER(ancientNameGlider, 1, OSGSERIAL_FLOAT(UserData, feet));
constexpr auto byCopy = [](auto& io, auto value) { io.line(value); };
constexpr auto byForwarding = [](auto& io, auto&& value) { io.line(value); };
GLIDER(copyingGlider, 1, OSGSERIAL_USER(Ceiling, ceiling, byCopy));
GLIDER(forwardingGlider, 1, OSGSERIAL_USER(Feet, feet, byForwarding));

Registry releaseWith(const ObjectWrapper& wrapper) {
    Registry registry = standardRegistry();
    registry.add(wrapper);
    return registry;
}

Ref<Glider> makeGlider() {
    auto glider = make<Glider>();
    glider->id = "42";
    glider->feet = 100;
    return glider;
}

Bytes binaryWithSchema(const ObjectWrapper& wrapper, const Ref<Glider>& glider = makeGlider()) {
    const Registry registry = releaseWith(wrapper);
    Document document = documentOf(glider);
    document.header.binary.schema = embeddedSchemaFor(registry, glider);
    return writeToMemory(registry, document, {.format = "osgb"});
}

std::string refusalByFirstRelease(const Bytes& file) {
    const Error error = errorOf([&] { readDocument(releaseWith(firstGlider), file); });
    CHECK(contains(error.what(), "version 2 of the domain air is newer than its wrappers, which know 1"));
    return error.what();
}

}  // namespace

TEST_CASE("changed class: old data is converted as it is read, and saves in either version") {
    const std::string format = EACH_ENCODING;
    const Bytes file = writeToMemory(releaseWith(firstGlider), makeGlider(), {.format = format});
    const Registry registry = releaseWith(convertedGlider);
    Document old = readDocument(registry, file);
    CHECK(as<Glider>(old.root)->id == "42");
    CHECK(as<Glider>(old.root)->metres == 25);
    CHECK(writeToMemory(registry, old) == file);
    old.root = clone(registry, old.root);
    CHECK(writeToMemory(registry, old) == file);

    const Document upgraded =
        readDocument(registry, writeToMemory(registry, old, {.domains = {{"air", 2}}, .strict = true, .verify = true}));
    CHECK(as<Glider>(upgraded.root)->id == "42");
    CHECK(as<Glider>(upgraded.root)->metres == 25);
    CHECK(differences(old, upgraded, registry).empty());
}

TEST_CASE("changed class: a value that the old type cannot hold is a loss only in the old version") {
    const Registry registry = releaseWith(convertedGlider);
    const std::string format = EACH_ENCODING;
    const auto glider = make<Glider>();
    glider->id = "D-KAXE";
    const Bytes file = writeToMemory(registry, clone(registry, glider), {.format = format, .verify = true});
    CHECK(as<Glider>(readNode(registry, file))->id == "D-KAXE");

    glider->id = "007";
    glider->metres = 3;
    glider->ceiling.reset();
    const Error error = errorOf([&] { writeToMemory(registry, glider, {.format = format, .domains = {{"air", 1}}}); });
    CHECK(contains(error.what(), "has no place for air::Glider/Ceiling, air::Glider/Id, air::Glider/Metres"));
}

TEST_CASE("changed class: a newer binary is an error without a schema") {
    const Bytes file = writeToMemory(releaseWith(replacedGlider), makeGlider(), {.format = "osgb"});
    CHECK(contains(refusalByFirstRelease(file), "the file has no schema"));

    Document unaffected = documentOf(make<Group>());
    unaffected.header.domains = {{"air", 2}};
    CHECK(readNode(releaseWith(firstGlider), writeToMemory(standardRegistry(), unaffected)));
}

TEST_CASE("changed class: a newer binary opens if its schema accounts for the record") {
    const Registry registry = releaseWith(firstGlider);
    const Bytes file = binaryWithSchema(*GENERATE(&unchangedGlider, &appendedGlider, &listingGlider));
    const Document document = readDocument(registry, file);
    CHECK(as<Glider>(document.root)->id == "42");
    CHECK(as<Glider>(document.root)->feet == 100);
    CHECK(writeToMemory(registry, document) == file);
}

TEST_CASE("changed class: a newer binary is an error if its schema leaves a doubt") {
    const auto glider = makeGlider();
    CHECK(contains(refusalByFirstRelease(binaryWithSchema(insertedGlider)), "\"Towed\" precedes known ones"));
    CHECK(contains(refusalByFirstRelease(binaryWithSchema(retypedGlider)), "its known type"));
    refusalByFirstRelease(binaryWithSchema(replacedGlider));
    glider->polar = {1, 2};
    CHECK(contains(refusalByFirstRelease(binaryWithSchema(listingGlider, glider)), "size of the new field \"Polar\""));
}

TEST_CASE("changed class: newer text opens, but does not become a binary that claims its version") {
    const Registry registry = releaseWith(firstGlider);
    Warnings warnings;
    const Bytes file = writeToMemory(releaseWith(insertedGlider), makeGlider(), {.format = GENERATE("osgt", "osgx")});
    const Document document = readDocument(registry, file, {.onWarning = warnings.collector()});
    CHECK(as<Glider>(document.root)->feet == 100);
    CHECK(warnings.mention("version 2 of the domain air"));
    CHECK(contains(errorOf([&] { writeToMemory(registry, document, {.format = "osgb"}); }).what(), "write text"));
    CHECK(readNode(registry, writeToMemory(registry, document, {.format = "osgb", .domains = {{"air", 1}}})));
}

TEST_CASE("changed class: an empty optional opens from annex 3, unless the text now gives a value") {
    const Registry registry = releaseWith(convertedGlider);
    std::string text(asText(readFile(sourceFolder() / "tests/frozen/unset.osgt")));
    CHECK_FALSE(as<Glider>(readNode(registry, asBytes(text)))->ceiling);
    text.insert(text.find("UniqueID 1") + 10, " Ceiling 7");
    CHECK(as<Glider>(readNode(registry, asBytes(text)))->ceiling == 7);
}

TEST_CASE("changed class: fields that would come back wrong are refused") {
    const auto refusal = [](const ObjectWrapper& wrapper) { return errorOf([&] { releaseWith(wrapper); }); };
    CHECK(contains(refusal(shadowingGlider).what(), "its field Name has the name of another field of osg::Object"));
    CHECK(contains(refusal(repeatingGlider).what(), "its field Height has the name of another field of air::Glider"));
    CHECK(contains(refusal(copyingGlider).what(), "the layout of Ceiling takes its value by copy"));
    CHECK(contains(refusal(neverUpgradedGlider).what(), "add .since()"));

    const Registry registry = releaseWith(*GENERATE(&ancientNameGlider, &forwardingGlider));
    CHECK(as<Glider>(readNode(registry, writeToMemory(registry, makeGlider(), {.format = "osgt"})))->feet == 100);
}

}  // namespace osgserial::test
