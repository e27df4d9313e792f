#include <osgserial/core/text.h>

#include "stage_props.h"
#include "support/scenes.h"
#include "viewer/model/scene_tree.h"

namespace osgserial::test {
namespace {

viewer::SceneFiles fileHolding(const Ref<Node>& root) {
    return {std::make_shared<viewer::SceneFile>(standardRegistry(), "scene.osgb", documentOf(root))};
}

Ref<Node> groupCalled(const std::string& name, const std::vector<Ref<Node>>& children = {}) {
    auto group = groupOf(children);
    group->name = name;
    return group;
}

std::string rowNamesOf(viewer::SceneTree& tree) {
    std::vector<std::string> names;
    for (const viewer::Place* place : tree.rows()) names.push_back(place->node->name);
    return join(names, " ");
}

}  // namespace

TEST_CASE("the graph unfolds and is walked by the arrow keys") {
    viewer::SceneTree tree;
    tree.show(fileHolding(groupCalled("harbor", {groupCalled("pier", {signalScene()}), nullptr, groupCalled("sea")})));
    CHECK(rowNamesOf(tree) == "harbor pier sea");
    tree.moveSelection(1);
    tree.moveSelection(1);
    tree.stepIn();
    tree.stepIn();
    CHECK(tree.selection()->node->name == "signal");
    CHECK(rowNamesOf(tree) == "harbor pier signal sea");
    tree.stepOut();
    tree.stepOut();
    CHECK(rowNamesOf(tree) == "harbor pier sea");
    tree.moveSelection(5);
    CHECK(tree.selection()->slot == 2);

    tree.search("GEOMETRY");
    CHECK(rowNamesOf(tree) == "stop go");
    tree.select(tree.rows().back());
    tree.search("");
    CHECK(rowNamesOf(tree) == "harbor pier signal stop go sea");
}

TEST_CASE("unfolding and searching end on a trillion instances and on a cycle and on a deep chain") {
    viewer::SceneTree tree;
    const auto loop = groupOf({doubled(groupCalled("leaf"), 40)});
    loop->children.push_back(loop);
    tree.show(fileHolding(loop));
    tree.openAll(*tree.rows().front());
    CHECK(tree.rows().size() == 1 + 1 + 2 * 40 + 1);
    CHECK(tree.rows().back()->closesCycle);

    Ref<Node> chain = groupCalled("leaf");
    for (int level = 0; level < 40'000; ++level) chain = groupOf({chain});
    tree.show(fileHolding(chain));
    tree.search("leaf");
    REQUIRE(tree.rows().size() == 1);
    CHECK(tree.rows().front()->depth == 40'000);
}

TEST_CASE("edits reach the scene only while it is saved") {
    const Ref<Switch> signal = signalScene();
    viewer::VisibilityEdits edits;
    edits.flipSwitch(*signal, 1);
    edits.toggleHidden(*signal->children[0]);
    CHECK(edits.switchValue(*signal, 1) == true);
    CHECK(edits.count() == 2);

    Ref<Switch> saved;
    edits.whileApplied([&] { saved = roundTrip(signal, "osgb"); });
    CHECK(saved->values == std::vector{true, true});
    CHECK(saved->children[0]->nodeMask == 0);
    errorOf([&] { edits.whileApplied([] { throw Error(ErrorCode::Io, "the disk is full"); }); });
    CHECK(differences(documentOf(signal), documentOf(signalScene())).empty());

    edits.flipSwitch(*signal, 1);
    edits.toggleHidden(*signal->children[0]);
    CHECK(edits.count() == 0);
}

TEST_CASE("the selection and the edits follow their nodes into a new version of the file") {
    viewer::SceneTree tree;
    tree.show(fileHolding(groupCalled("harbor", {signalScene(), groupCalled("sea")})));
    tree.openAll(*tree.rows().front());
    tree.select(tree.rows()[3]);
    tree.edits.flipSwitch(*tree.rows()[1]->node, 1);
    tree.edits.toggleHidden(*tree.rows()[4]->node);

    tree.show(fileHolding(groupCalled("harbor", {groupCalled("crane"), signalScene(), groupCalled("sea")})));
    CHECK(rowNamesOf(tree) == "harbor crane signal stop go sea");
    CHECK(tree.selection() == tree.rows()[4]);
    CHECK(tree.isShown(*tree.rows()[4]));
    CHECK_FALSE(tree.isShown(*tree.rows()[5]));
    CHECK(tree.edits.count() == 2);
}

}  // namespace osgserial::test
