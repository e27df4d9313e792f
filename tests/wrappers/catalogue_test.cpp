// The set of wrappers as a whole, against the class reference and the files that OpenSceneGraph wrote of each class.

#include <osgserial/core/text.h>
#include <osgserial/wrappers/standard_wrappers.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// A class's chain and fields, spelled as the class reference does.
struct Description {
    std::string chain;
    std::vector<std::string> fields;
};

bool isStored(const Associate& link) { return link.versions.first <= link.versions.last; }

/// The typed uniforms, which came after OpenSceneGraph 3.6.5.
bool isLaterClass(std::string_view name) {
    return name.starts_with("osg::") && name.ends_with("Uniform") && name != "osg::Uniform";
}

std::string spell(const VersionRange& range) {
    const std::string first = std::to_string(range.first);
    if (range.last == VersionRange{}.last) return range.first == 0 ? "all" : first + "+";
    return (range.first == 0 ? "" : first + " ") + "to " + std::to_string(range.last);
}

std::string kindOf(FieldType type) {
    static const std::map<FieldType, std::string> kinds{{FieldType::User, "user"},     {FieldType::Object, "object"},
                                                        {FieldType::Image, "image"},   {FieldType::List, "list"},
                                                        {FieldType::Vector, "vector"}, {FieldType::Map, "map"},
                                                        {FieldType::Enum, "enum"},     {FieldType::GlEnum, "glenum"},
                                                        {FieldType::Flags, "flags"},   {FieldType::String, "string"}};
    return kinds.contains(type) ? kinds.at(type) : "value";
}

Description describe(const RegisteredClass& registered) {
    Description description;
    for (const Associate& link : registered.chain) {
        if (!isStored(link)) continue;
        description.chain += (description.chain.empty() ? "" : ", ") + std::string(link.wrapper->name);
        if (link.versions.first != 0) description.chain += " (" + spell(link.versions) + ")";
    }
    for (const Serializer& field : registered.wrapper->fields) {
        if (field.belongsToVariant || field.versions.first > defaultFileVersion) continue;
        description.fields.push_back(std::string(field.name) + " " + kindOf(field.type) + " " + spell(field.versions));
    }
    return description;
}

/// The links of a paragraph such as `Concrete. Chain: A, B (154+), C (not registered).`
std::string registeredLinks(std::string_view paragraph) {
    paragraph.remove_prefix(paragraph.find(':') + 1);
    std::vector<std::string> links;
    for (const std::string_view link : split(paragraph.substr(0, paragraph.find('.')), ",")) {
        if (!contains(link, "not registered")) links.emplace_back(link.substr(1));
    }
    return join(links, ", ");
}

void readPage(const std::filesystem::path& path, std::map<std::string, Description>& classes) {
    std::ifstream page(path);
    Description* current = nullptr;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("## ")) current = contains(line, "::") ? &classes[line.substr(3)] : nullptr;
        if (current == nullptr) continue;
        if (contains(line, ". Chain: ")) {
            for (std::string more; std::getline(page, more) && !more.empty();) line += " " + more;
            current->chain = registeredLinks(line);
        } else if (line.starts_with("| ") && contains(line, " | `")) {
            const auto cells = split(line, "|");
            current->fields.push_back(std::string(cells[0].substr(1)) + std::string(split(cells[1], " `")[0]) +
                                      std::string(cells[2].substr(0, cells[2].size() - 1)));
        }
    }
}

TEST_CASE("all 439 classes of OpenSceneGraph 3.6.5 are registered") {
    const std::map<std::string_view, int> expected{
        {"osg", 210},        {"osgAnimation", 39}, {"osgFX", 8},     {"osgGA", 14},      {"osgManipulator", 17},
        {"osgParticle", 44}, {"osgShadow", 16},    {"osgSim", 19},   {"osgTerrain", 13}, {"osgText", 4},
        {"osgUI", 17},       {"osgUtil", 2},       {"osgViewer", 8}, {"osgVolume", 28}};
    std::map<std::string_view, int> counts;
    for (const RegisteredClass* registered : standardRegistry().classes()) {
        const std::string_view name = registered->wrapper->name;
        if (!isLaterClass(name)) ++counts[name.substr(0, name.find(':'))];
    }
    for (const auto& [library, count] : expected) {
        CAPTURE(library);
        CHECK(counts[library] == count);
    }
}

TEST_CASE("every member that a class inherits is known to its chain") {
    const std::vector<const RegisteredClass*> classes = standardRegistry().classes();
    for (const RegisteredClass* derived : classes) {
        const Ref<Object> object = derived->wrapper->create();
        std::set<const void*> members;
        for (const Associate& link : derived->chain) {
            for (const Serializer& field : link.wrapper->fields) members.insert(field.valueIn(*object));
        }
        for (const RegisteredClass* base : classes) {
            if (!base->wrapper->isInstance(*object)) continue;
            for (const Serializer& field : base->wrapper->fields) {
                // These store their children in a field of their own, which works on the whole object.
                const bool hasOwnChildren =
                    field.name == "Children" &&
                    std::ranges::count(derived->wrapper->fields, field.name, &Serializer::name) != 0;
                CAPTURE(derived->wrapper->name, base->wrapper->name, field.name);
                CHECK((hasOwnChildren || members.contains(field.valueIn(*object))));
            }
        }
    }
}

TEST_CASE("chains and fields are those of the class reference", "[corpus]") {
    std::map<std::string, Description> reference;
    for (const auto& page : std::filesystem::directory_iterator(corpusFolder() / "../format/classes")) {
        readPage(page.path(), reference);
    }
    REQUIRE(reference.size() == 439);
    // The reference's chain ends with a name that is not registered; ours must end with the class.
    reference.at("osgGA::GUIEventAdapter::TouchData").chain += ", osgGA::GUIEventAdapter::TouchData";

    for (const auto& [name, expected] : reference) {
        CAPTURE(name);
        const RegisteredClass* registered = standardRegistry().findClass(name);
        REQUIRE(registered != nullptr);
        const Description ours = describe(*registered);
        CHECK(ours.chain == expected.chain);
        CHECK(ours.fields == expected.fields);
    }
}

TEST_CASE("the files of each zoo scene read to equal graphs", "[corpus]") {
    // OpenSceneGraph's text of these omits a value or unnamed bits, or rounds one that it computed to six digits.
    const std::set<std::string> lossyInText{"osg-BlendFunc-omitted",       "osg-Camera-format",
                                            "osg-Light-omitted",           "osgParticle-ExplosionDebrisEffect",
                                            "osgParticle-ExplosionEffect", "osgParticle-FireEffect",
                                            "osgParticle-SmokeEffect",     "osgParticle-SmokeTrailEffect",
                                            "osgSim-AzimElevationSector",  "osgSim-AzimSector",
                                            "osgSim-ElevationSector",      "osgSim-ScalarBar"};
    std::map<std::string, std::vector<std::filesystem::path>> scenes;
    for (const auto& file : corpusScenes("zoo")) scenes[file.stem().string()].push_back(file);
    REQUIRE(scenes.size() >= 283);

    for (const auto& [name, files] : scenes) {
        for (std::size_t i = 1; i < files.size(); ++i) {
            const bool isLossy = files[i - 1].extension() == ".osgb" && lossyInText.contains(name);
            const std::string found = differences(readDocument(files[i - 1]), readDocument(files[i]));
            CAPTURE(files[i], found);
            CHECK(found.empty() != isLossy);
        }
    }
}

struct Outsider : Object {};
OSGSERIAL_WRAPPER(outsiderWrapper, Outsider, "test::Outsider", "test::Outsider");

TEST_CASE("the standard wrappers pass the checks that an empty registry spares them") {
    Registry registry;
    registry.add(outsiderWrapper);
    addStandardWrappers(registry);
    for (const RegisteredClass* each : standardRegistry().classes()) {
        if (!each->wrapper->domain.empty()) registry.add(*each->wrapper);
    }
    CHECK(registry.classes().size() == standardRegistry().classes().size() + 1);

    Registry standard = makeStandardRegistry();
    CHECK(contains(errorOf([&] { addStandardWrappers(standard); }).what(), "that name is taken"));
}

}  // namespace
}  // namespace osgserial::test
