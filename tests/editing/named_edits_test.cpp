#include <osgserial/assets/references.h>
#include <osgserial/core/fields.h>
#include <osgserial/core/text.h>
#include <osgserial/editing/editing.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/transform.h>

#include "editing/support.h"

namespace osgserial::test {
namespace {

using Strings = std::vector<std::string>;

template <class T = Group>
Ref<T> holding(const Strings& meshes) {
    const auto group = make<T>();
    for (const std::string& name : meshes) group->children.push_back(meshCalled(name));
    return group;
}

template <class T>
Ref<T> called(const std::string& name) {
    const auto object = make<T>();
    object->name = name;
    return object;
}

void applyTo(const Ref<Object>& root, const edit::NamedEdits& edits, const Registry& registry = standardRegistry()) {
    Document scene = documentOf(root);
    edit::apply(registry, scene, {.byName = edits});
}

std::string refusalOf(const Ref<Object>& root, const edit::NamedEdits& edits) {
    return errorOf([&] { applyTo(root, edits); }).what();
}

Ref<ProxyNode> loading(const Strings& files) {
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = files;
    return proxy;
}

std::string fileNamesIn(const Ref<Object>& root) {
    Strings names;
    for (const FileReference& each : fileReferencesOf(standardRegistry(), root)) names.push_back(each.fullName());
    return join(names, " ");
}

struct Hangar : Node {
    std::string model;
    std::string unit;
    std::vector<Ref<Node>> crew;
};

OSGSERIAL_WRAPPER(hangarWrapper, Hangar, "test::Hangar", "osg::Object osg::Node test::Hangar",
    OSGSERIAL_STRING(Model, model),
    OSGSERIAL_STRING(Unit, unit),
    OSGSERIAL_LIST(Crew, crew));

/// A switch over an unknown node, which names a file and holds a known one.
std::string sceneWithUnknownClass() {
    return textFile(R"(osg::Switch {
  UniqueID 1
  Children 2 {
    sim::Aircraft {
      UniqueID 2
      Name "viper"
      Children 1 {
        osg::Group {
          UniqueID 3
          Name "pilot"
        }
      }
      Model "old/viper.osgb"
    }
    osg::Group {
      UniqueID 4
      Name "tower"
    }
  }
  ValueList 2 { TRUE FALSE }
})");
}

}  // namespace

TEST_CASE("named: removing a child leaves the others their own values") {
    const auto choice = holding<Switch>({"a", "x1", "b", "x2"});
    choice->values = {true, true, false, true};
    const auto choices = holding<sim::MultiSwitch>({"x", "a"});
    choices->switchSets = {{true, false}, {false, true}};
    const auto lod = holding<LOD>({"a", "x", "b"});
    lod->ranges = {{0, 1}, {1, 2}, {2, 3}};
    const auto frames = holding<Sequence>({"x", "a", "b", "x", "c"});
    frames->frameTimes = {1, 2, 3, 4, 5};
    frames->begin = 1;
    frames->end = 3;
    const auto billboard = make<Billboard>();
    billboard->drawables = {meshCalled("x"), meshCalled("a")};
    billboard->positions = {{1, 0, 0}, {2, 0, 0}};
    const auto paged = holding<PagedLOD>({"x", "a"});
    paged->fileNames = {"f.osgb", "", ""};
    paged->ranges = lod->ranges;
    paged->priorities = {{0, 1}, {1, 1}, {2, 1}};
    const auto proxy = holding<ProxyNode>({"x"});
    proxy->fileNames = {"f.osgb", "", "g.osgb"};
    const auto root = make<Group>();
    root->children = {choice, choices, lod, frames, billboard, paged, proxy};

    applyTo(root, {.remove = {"x*"}});
    CHECK(meshNames(root) == "a b a a b a b c a a");
    CHECK(choice->values == std::vector{true, false});
    CHECK(choices->switchSets == std::vector<std::vector<bool>>{{false}, {true}});
    CHECK(lod->ranges == std::vector<LOD::Range>{{0, 1}, {2, 3}});
    CHECK(frames->frameTimes == std::vector<double>{2, 3, 5});
    CHECK((frames->begin == 0 && frames->end == 1));
    CHECK(billboard->positions == std::vector<Vec3d>{{2, 0, 0}});
    CHECK(paged->fileNames == Strings{"f.osgb", ""});
    CHECK(paged->ranges == lod->ranges);
    CHECK(paged->priorities == std::vector<PagedLOD::Priority>{{0, 1}, {2, 1}});
    CHECK(proxy->fileNames == Strings{"f.osgb", "g.osgb"});
}

TEST_CASE("named: what a removed node shared stays, even under its name") {
    const auto root = holding({"oak", "a", "b"});
    const auto paint = called<StateSet>("oak");
    for (const Ref<Node>& child : root->children) child->stateSet = paint;
    root->children.push_back(root->children.front());
    const auto result = as<Group>(edited(root, "--remove oak --verify").root);
    REQUIRE(meshNames(result) == "a b");
    REQUIRE(result->children[0]->stateSet);
    CHECK(result->children[0]->stateSet == result->children[1]->stateSet);

    applyTo(root, {.remove = {"osg::StateSet:oak"}});
    CHECK(objectsIn<StateSet>(root).empty());
    CHECK(root->children.size() == 4);
}

TEST_CASE("named: a removed array leaves the others at their texture units") {
    const Ref<Geometry> mesh = meshCalled("a");
    const auto second = called<Vec2Array>("second");
    mesh->texCoordArrays = {called<Vec2Array>("first"), second};
    applyTo(mesh, {.remove = {"first"}});
    CHECK(mesh->texCoordArrays == std::vector<Ref<Array>>{nullptr, second});
}

TEST_CASE("named: a custom class is edited through its wrapper") {
    Registry registry = makeStandardRegistry();
    registry.add(hangarWrapper);
    const auto hangar = make<Hangar>();
    hangar->model = "jet.osgb";
    hangar->unit = "km/h";
    hangar->crew = {called<Group>("ann"), called<Group>("bob")};
    applyTo(hangar, {{"ann"}, {{"test::Hangar", "NodeMask", "4"}}, {{"*", "models/*"}}}, registry);
    CHECK(hangar->model == "models/jet.osgb");
    CHECK(hangar->unit == "km/h");
    CHECK(hangar->nodeMask == 4);
    REQUIRE(hangar->crew.size() == 1);
    CHECK(hangar->crew[0]->name == "bob");
}

TEST_CASE("named: a described class is edited as a wrapped one is") {
    const TemporaryFolder folder;
    folder.write("in.osgt", sceneWithUnknownClass());
    folder.write("classes", R"(osgserial-classes 1
class sim::Aircraft
  chain osg::Object osg::Node osg::Group sim::Aircraft
  field Model string
  field Side enum { BLUE 0 RED 1 } = BLUE
)");
    warningsOf(
        folder,
        "osgserial convert in.osgt out.osgt --classes classes --remove pilot --set viper/Side=RED --repath old=new");
    const std::string result = folder.read("out.osgt");
    CHECK(contains(result, "Side RED"));
    CHECK(contains(result, "Model \"new/viper.osgb\""));
    CHECK(!contains(result, "pilot"));
}

TEST_CASE("named: a described class's image can be removed") {
    const TemporaryFolder folder;
    folder.write("in.osgt", textFile(R"(sim::Aircraft {
  UniqueID 1
  Livery TRUE {
    ClassName osg::Image
    UniqueID 2
    FileName "livery.png"
    WriteHint 0 2
  }
})"));
    folder.write("classes", R"(osgserial-classes 1
class sim::Aircraft
  chain osg::Object osg::Node sim::Aircraft
  field Livery image
)");
    warningsOf(folder, "osgserial convert in.osgt out.osgt --classes classes --remove osg::Image");
    CHECK(contains(folder.read("out.osgt"), "sim::Aircraft"));
    CHECK(!contains(folder.read("out.osgt"), "livery.png"));
}

TEST_CASE("named: a class matches those derived from it, also where their chain leaves it out") {
    const auto root = make<Group>();
    root->children = {make<PagedLOD>(), make<ProxyNode>(), meshCalled("a")};
    applyTo(root, {.set = {{"osg::Group", "NodeMask", "4"}}});
    CHECK(root->children[0]->nodeMask == 4);
    CHECK(root->children[1]->nodeMask == 4);
    CHECK(root->children[2]->nodeMask != 4);
}

TEST_CASE("named: a child is not set to NULL, which would shift the others' values") {
    const auto choice = holding<Switch>({"a", "b"});
    CHECK(contains(refusalOf(choice, {.set = {{"osg::Switch", "Children[0]", "NULL"}}}), "--remove"));
    CHECK(meshNames(choice) == "a b");
}

TEST_CASE("named: an edit that matches nothing, or is ambiguous, says why") {
    const auto root = holding({"lamp", "box[1]", "box1"});
    root->name = "pier";
    root->children.push_back(loading({"../tiles/a.osgb"}));
    CHECK(contains(refusalOf(root, {.remove = {"lamb"}}), "did you mean \"lamp\"?"));
    CHECK(contains(refusalOf(root, {.remove = {"pier"}}), "the root"));
    CHECK(contains(refusalOf(root, {.set = {{"lamp", "Nodemask", "0"}}}), "did you mean \"NodeMask\"?"));
    CHECK(contains(refusalOf(root, {.set = {{"osg::Gruop", "NodeMask", "0"}}}), "did you mean \"osg::Group\"?"));
    CHECK(contains(refusalOf(root, {.set = {{"box[1]", "NodeMask", "0"}}}), "plain bracket"));
    CHECK(contains(refusalOf(root, {.repath = {{"tiles", "t"}}}), "one name is \"../tiles/a.osgb\""));
    CHECK(contains(refusalOf(root, {.repath = {{"*.osgb", ""}}}), "nothing of"));
}

TEST_CASE("named: --repath replaces whole folders, with either slash") {
    const auto repathed = [](const Strings& files, const std::vector<edit::PathChange>& changes) {
        const auto proxy = loading(files);
        applyTo(proxy, {.repath = changes});
        return fileNamesIn(proxy);
    };
    CHECK(repathed({"old/a", "older/b", "./old/c", "x/old/d"}, {{"old", "new/"}}) == "new/a older/b new/c x/old/d");
    CHECK(repathed({R"(C:\work\sub\a)"}, {{"C:/work/", ""}}) == "sub/a");
    CHECK(repathed({"x/a.ive", "b.ive.gz"}, {{"*.ive", "*.osgb"}}) == "x/a.osgb b.ive.gz");
    CHECK(repathed({"a/1", "b/2", "a/x/3"}, {{"a", "b"}, {"b", "a"}, {"a/x", "c"}}) == "b/1 a/2 c/3");

    const auto proxy = loading({"a.osgb", "b.osgb"});
    proxy->databasePath = "old/";
    applyTo(proxy, {.repath = {{"old", "new"}, {"b.osgb", "c.osgb"}}});
    CHECK(proxy->databasePath == "new/");
    applyTo(proxy, {.repath = {{"new/a.osgb", "far/a.osgb"}}});
    CHECK(fileNamesIn(proxy) == "far/a.osgb new/c.osgb");
}

TEST_CASE("named: what an unknown class holds is edited or refused") {
    const TemporaryFolder folder;
    folder.write("in.osgt", sceneWithUnknownClass());
    const std::string convert = "osgserial convert in.osgt out.osgt ";
    for (const char* edit : {"--remove pilot", "--set 'v*/NodeMask=0'", "--set '*/NodeMask=0'", "--repath old=new"})
        CHECK(contains(failureOf(folder, convert + edit), "sim::Aircraft"));

    warningsOf(folder, convert + "--set pilot/NodeMask=7");
    CHECK(contains(folder.read("out.osgt"), "NodeMask 0x7"));
    const auto choice = as<Switch>(converted(folder, "in.osgt --remove viper --remove pilot").root);
    CHECK(choice->children.size() == 1);
    CHECK(choice->values == std::vector{false});
}

TEST_CASE("named: patterns and values are UTF-8, whatever --names says") {
    const auto root = holding({"\xC2\xA5", "\xCA\xF7"});
    const auto result = as<Group>(edited(root, "--names gbk --remove 楼 --set '树/Name=昞 1'").root);
    REQUIRE(result->children.size() == 1);
    CHECK(result->children[0]->name == "\x95\x5C 1");  // Its second byte is a backslash.
}

TEST_CASE("named: a join edits each file as it reads it") {
    const TemporaryFolder folder;
    store(folder, "top.osgb", pagedLevels({"coarse", "old/fine.osgb"}));
    store(folder, "new/fine.osgb", holding({"house", "crane"}));
    const Edited joined = converted(folder, "top.osgb --lod finest --repath old=new --remove crane");
    CHECK(meshNames(joined.root) == "house");
    CHECK(joined.warnings.empty());
    CHECK(contains(failureOf(folder, "osgserial convert top.osgb x.obj --repath old=new --set house/NodeMask=x"),
                   "fine.osgb"));

    warningsOf(folder, "osgserial convert top.osgb out/ --recursive --repath old=new --remove crane");
    CHECK(meshNames(readNode(folder / "out/new/fine.osgb")) == "house");
}

TEST_CASE("named: a folder is judged as a whole before any of it is written") {
    const TemporaryFolder folder;
    store(folder, "in/a.osgb", holding({"house", "crane"}));
    store(folder, "in/b.osgb", holding({"tree", "bush"}));
    folder.write("in/c.osgt", harbor());
    const Strings files = folder.files();
    const std::string original = folder.read("in/a.osgb");
    for (const std::string out : {"out", "--in-place"}) {
        for (const char* mistake : {"--remove nothing", "--remove harbor", "--set tree/NodeMask=x"})
            failureOf(folder, "osgserial convert in " + out + " --remove crane " + mistake);
    }
    CHECK(folder.files() == files);
    CHECK(folder.read("in/a.osgb") == original);

    for (const std::string shard : {"1/2", "2/2"})
        warningsOf(folder, "osgserial convert in --in-place --remove crane --remove bush --shard " + shard);
    CHECK(meshNames(readNode(folder / "in/a.osgb")) == "house");
    CHECK(meshNames(readNode(folder / "in/b.osgb")) == "tree");
    CHECK(folder.read("in/c.osgt") == harbor());
}

TEST_CASE("named: an unfinished edit in place is finished once, though its names no longer match") {
    const TemporaryFolder folder;
    const auto scene = holding({"house", "crane"});
    scene->children.push_back(loading({"t/x.osgb"}));
    store(folder, "in/a.osgb", scene);
    folder.write("in/b.osgb", "damaged");
    const std::string command = "osgserial convert in --in-place --remove crane --repath t=t/u";
    CHECK(run(folder, command).status == 2);
    store(folder, "in/b.osgb", loading({"t/y.osgb"}));
    warningsOf(folder, command + " --resume");
    CHECK(meshNames(readNode(folder / "in/a.osgb")) == "house");
    CHECK(fileNamesIn(readNode(folder / "in/a.osgb")) == "t/u/x.osgb");
    CHECK(fileNamesIn(readNode(folder / "in/b.osgb")) == "t/u/y.osgb");
    CHECK(contains(failureOf(folder, command + " --resume --remove typo"), "matches no object"));
}

TEST_CASE("named: a resumed copy of a folder is redone for another edit") {
    const TemporaryFolder folder;
    store(folder, "in/a.osgb", holding({"house", "crane"}));
    warningsOf(folder, "osgserial convert in out --remove crane && osgserial convert in out --remove house --resume");
    CHECK(meshNames(readNode(folder / "out/a.osgb")) == "crane");
}

}  // namespace osgserial::test
