#include <osgserial/core/dismantle.h>
#include <osgserial/core/fields.h>
#include <osgserial/scene/lod.h>

#include "described.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

const std::string fleet = R"(
class my::Ship
  chain osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform my::Ship
  field Tons int
  field Escort object
class my::Ferry
  chain osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform my::Ship my::Ferry
  field Decks int
class my::Sea
  chain osg::Object osg::Node osg::LOD osg::PagedLOD my::Sea
class my::Sail
  chain osg::Object osg::Node osg::Drawable osg::Geometry my::Sail
  field Cloth string
)";

const std::string ferry = R"(my::Ferry { UniqueID 1 Name "ferry" Children 1 {
  my::Sail { UniqueID 2
    PrimitiveSetList 1 { osg::DrawArrays { UniqueID 3 Mode TRIANGLES Count 3 } }
    VertexArray TRUE { osg::Vec3Array { UniqueID 4 vector 3 { 0 0 0 1 0 0 0 0 1 } } }
    Cloth "linen" } }
  Matrix { 1 0 0 0 0 1 0 0 0 0 1 0 100 0 0 1 } Tons 900 Decks 2 })";

struct Fleet : TemporaryFolder {
    Fleet() {
        write("fleet.classes", "osgserial-classes 1" + fleet);
        write("in/ferry.osgt", textFile(ferry));
    }
    Outcome osgserial(const std::string& arguments) const {
        return run(*this, "osgserial " + arguments + " --classes fleet.classes");
    }
};

struct Pier : Group {
    float length = 10;
};
OSGSERIAL_WRAPPER(pierWrapper, Pier, "my::Pier", "osg::Object osg::Node osg::Group my::Pier", OSGSERIAL_FLOAT(Length, length));

struct Lagoon : ProxyNode {};
OSGSERIAL_WRAPPER(lagoonWrapper, Lagoon, "my::Lagoon", "osg::Object osg::Node osg::ProxyNode my::Lagoon");

}  // namespace

TEST_CASE("a described class shows in tree and diff, and places and draws as its bases do") {
    const Fleet folder;
    CHECK(contains(folder.osgserial("tree in/ferry.osgt").out,
                   "my::Ferry \"ferry\"\n└─ my::Sail  (3 vertices, 1 triangle)"));
    CHECK(contains(folder.osgserial("info in/ferry.osgt").out, "x  100.000  101.000"));
    const Outcome exported = folder.osgserial("convert in/ferry.osgt - --to obj");
    CHECK(contains(exported.out, "\nv 101 "));

    run(folder,
        "sed 's/Tons 900/Tons 950/' in/ferry.osgt > heavy.osgt; sed 's/my::Ferry/my::Ship/; s/Decks 2//' in/ferry.osgt "
        "> ship.osgt");
    CHECK(contains(folder.osgserial("diff in/ferry.osgt heavy.osgt").out, "Tons\n    900 -> 950\n1 difference"));
    CHECK(folder.osgserial("diff in/ferry.osgt ship.osgt").status == 1);
}

TEST_CASE("the files of a described PagedLOD are followed and renamed") {
    const Fleet folder;
    folder.write("in/sea.osgt", textFile(R"(my::Sea { UniqueID 1 RangeList 1 { 0 100 } RangeDataList 1 { "ferry.osgt" }
        PriorityList 1 { 0 1 } })"));
    const Outcome converted = folder.osgserial("convert in/sea.osgt out/sea.osgb --recursive");
    CHECK(converted.err.find("warning") == std::string::npos);
    CHECK(contains(folder.osgserial("tree out/sea.osgb").out, "my::Sea  (loads \"ferry.osgb\")"));
    CHECK(folder.osgserial("diff in/ferry.osgt out/ferry.osgb").status == 0);
}

TEST_CASE("optimising keeps a described node and its values") {
    const Fleet folder;
    REQUIRE(folder.osgserial("convert in/ferry.osgt out.osgt --optimize").status == 0);
    CHECK(contains(folder.read("out.osgt"), "Tons 900"));
    CHECK(contains(folder.read("out.osgt"), "Cloth \"linen\""));
}

TEST_CASE("a changed description makes a resumed conversion start again") {
    const Fleet folder;
    const std::string resume = "convert in out --to osgt --resume";
    REQUIRE(folder.osgserial(resume).status == 0);
    run(folder, "sed -i 's/Decks int/Decks int = 2/' fleet.classes");
    CHECK(contains(folder.read("out/ferry.osgt"), "Decks"));
    REQUIRE(folder.osgserial(resume).status == 0);
    CHECK(!contains(folder.read("out/ferry.osgt"), "Decks"));
}

TEST_CASE("a clone has values and objects of its own, with cycles kept") {
    const Registry registry = registryWith(fleet);
    const Document document = sceneOf(registry, R"(my::Ship { UniqueID 1 Tons 5 Escort TRUE {
        my::Ferry { UniqueID 2 Name "escort" Escort TRUE { my::Ship { UniqueID 1 } } Decks 3 } } })");
    const Document copy = documentOf(clone(registry, document.root));
    CHECK(differences(document, copy, registry).empty());
    const Ref<Object> escort = findByName(registry, copy.root, "escort");
    CHECK(escort != findByName(registry, document.root, "escort"));
    CHECK(referencesOf(registry, *escort).at(0).object == copy.root);
    dismantle(registry, document.root);
    dismantle(registry, copy.root);
    CHECK(escort.use_count() == 1);
}

TEST_CASE("a walk finds the objects of every version of a layout") {
    const Registry registry =
        registryWith("class my::Net\nchain osg::Object my::Net\nfield Catch user { until 130 { object } }");
    const Document document = readDocument(
        registry, asBytes(textFile(R"(my::Net { UniqueID 1 Catch osg::Node { UniqueID 2 Name "cod" } })", 130)));
    CHECK(findByName(registry, document.root, "cod"));
}

TEST_CASE("a described class can derive from one in C++") {
    Registry plugin = standardRegistry();
    plugin.add(pierWrapper);
    const Registry registry = registryWith(
        "class my::Jetty\nchain osg::Object osg::Node osg::Group my::Pier my::Jetty\nfield Posts int", plugin);
    const std::string body = "my::Jetty { UniqueID 1 Length 25 Posts 8 }";
    const Document document = sceneOf(registry, body);
    CHECK(as<Pier>(document.root)->length == 25);
    CHECK(registry.findClass(*document.root)->wrapper->name == "my::Jetty");
    CHECK(textAfter(registry, document, {.format = EACH_ENCODING}) == body);
}

TEST_CASE("a described class can derive from every built-in one") {
    std::string classes;
    std::string objects;
    const std::vector<const RegisteredClass*> bases = standardRegistry().classes();
    for (std::size_t i = 0; i < bases.size(); ++i) {
        const std::string name = "my::Sub" + std::to_string(i);
        classes +=
            "class " + name + "\nchain " + std::string(bases[i]->wrapper->chain) + " " + name + "\nfield Own int\n";
        objects += name + " { UniqueID " + std::to_string(i + 2) + " Own 7 }\n";
    }
    const Registry registry = registryWith(classes + "class my::All\nchain my::All\nfield Objects list object");
    const Document document =
        sceneOf(registry, "my::All { UniqueID 1 Objects " + std::to_string(bases.size()) + " { " + objects + " } }");
    const Document copy = readDocument(registry, asBytes(saved(registry, document, {.format = EACH_ENCODING})));
    CHECK(differences(document, documentOf(clone(registry, copy.root)), registry).empty());

    const std::vector<Reference> references = referencesOf(registry, *copy.root);
    REQUIRE(references.size() == bases.size());
    for (std::size_t i = 0; i < bases.size(); ++i) {
        const Object& object = *references[i].object;
        CAPTURE(bases[i]->wrapper->name);
        CHECK(registry.findClass(typeid(object))->wrapper == bases[i]->wrapper);
    }
}

TEST_CASE("a subclass in C++ keeps the children that its base stores in a field of its own") {
    Registry registry = standardRegistry();
    registry.add(lagoonWrapper);
    const auto lagoon = make<Lagoon>();
    lagoon->children = {make<Node>()};
    CHECK(as<Lagoon>(readNode(registry, writeToMemory(registry, lagoon, {.format = "osgb"})))->children.size() == 1);
}

TEST_CASE("a described object outlives its registry, and no other writes it as its base") {
    const Document document = sceneOf(registryWith(fleet), ferry);
    CHECK(contains(errorOf([&] { save(document, "osgb"); }).what(),
                   "an object of my::Ferry needs the Registry that made it"));
}

TEST_CASE("a copy of a described object's base alone is of that base") {
    const Registry registry = registryWith(fleet);
    const Ref<Group> ship = as<Group>(sceneOf(registry, ferry).root);
    CHECK(registry.findClass(*make<Group>(*ship))->wrapper->name == "osg::Group");
}

}  // namespace osgserial::test
