// The nodes that stand for objects of unknown classes: their names, edits of them, and dropping them.

#include <osgserial/core/clone.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/switch.h>

#include "core/radar.h"

namespace osgserial::test::radar {
namespace {

/// The scene as it is read from any encoding, or from the annex of any, without its unknown classes.
template <class T>
Ref<T> withoutUnknown(const Ref<T>& root) {
    const Document unknown = parse(fileOf(documentOf(root), {.format = EACH_ENCODING}));
    return as<T>(parse(save(unknown, EACH_ENCODING), {.dropUnknown = true}).root);
}

}  // namespace

TEST_CASE("a stand-in has the name of its object, in place or carried") {
    const std::string name = GENERATE("north", "", "a \"b\" \\ c");
    const Ref<Group> root = scene();
    root->children[0]->name = name;
    const Document document = roundTrip(parse(fileOf(documentOf(root), {.format = EACH_ENCODING})), EACH_ENCODING);
    CHECK(childOf(document, 0)->name == name);
    CHECK(childOf(document, 0)->provenance.standsFor->name == name);
    CHECK(as<Group>(clone(document.root))->children[0]->name == name);
}

TEST_CASE("an edit of a stand-in or of its unknown object is refused") {
    const std::string format = EACH_ENCODING;
    const auto refusalOf = [&](const std::function<void(Node&)>& edit) {
        const Document document = parse(file("osgb"));
        edit(*childOf(document, 0));
        CHECK_THROWS_AS(save(documentOf(clone(document.root)), format), Error);
        return std::string(errorOf([&] { save(document, format, {.allowLoss = true}); }).what());
    };
    CHECK(
        contains(refusalOf([](Node& node) { node.nodeMask = 0; }), "NodeMask of sim::Radar \"north\" cannot be saved"));
    CHECK(contains(refusalOf([](Node& node) { node.name = "south"; }), "the Name"));
    CHECK(contains(refusalOf([](Node& node) { node.name.clear(); }), "the Name"));
    CHECK(contains(refusalOf([](Node& node) { node.stateSet = make<StateSet>(); }), "the StateSet"));
    CHECK(contains(refusalOf([](Node& node) { node.provenance.standsFor->name = "south"; }), "the Name"));
}

TEST_CASE("an edit of a known object inside an unknown one is saved") {
    const std::string format = EACH_ENCODING;
    const Document document = parse(file(format));
    childOf(document, 1)->name = "a much larger dish";
    const Document typed = open(save(document, format, {.verify = true}));
    CHECK(as<Radar>(childOf(typed, 0))->children.at(0)->name == "a much larger dish");
    CHECK(readingOf(typed) == "5 6");
}

TEST_CASE("dropUnknown leaves the other children of a Switch their values") {
    const auto choice = make<Switch>();
    const auto shared = make<Radar>();
    choice->children = {shared, make<Node>(), shared, make<Node>()};
    choice->values = {true, false, false, true};
    const Ref<Switch> cleaned = withoutUnknown(choice);
    CHECK(cleaned->children.size() == 2);
    CHECK(cleaned->values == std::vector{false, true});
}

TEST_CASE("dropUnknown leaves the other levels of a PagedLOD their ranges and files") {
    const auto paged = make<PagedLOD>();
    paged->children = {make<Radar>(), make<Node>()};
    paged->ranges = {{100, 200}, {10, 100}, {0, 10}};
    paged->fileNames = {"", "", "fine.osgb"};
    const Ref<PagedLOD> cleaned = withoutUnknown(paged);
    CHECK(cleaned->children.size() == 1);
    CHECK(cleaned->children.at(0));
    CHECK(cleaned->ranges == decltype(paged->ranges){{10, 100}, {0, 10}});
    CHECK(cleaned->fileNames == std::vector<std::string>{"", "fine.osgb"});
}

TEST_CASE("dropUnknown leaves the other arrays of a mesh their units") {
    const std::string text = textFile(R"(osg::Geometry { UniqueID 1 TexCoordArrayList 2 {
        my::Coordinates { UniqueID 2 } osg::Vec2Array { UniqueID 3 Name "second" } } })");
    const auto mesh = as<Geometry>(parse(text, {.dropUnknown = true}).root);
    CHECK_FALSE(mesh->texCoordArrays.at(0));
    CHECK(mesh->texCoordArrays.at(1)->name == "second");
}

}  // namespace osgserial::test::radar
