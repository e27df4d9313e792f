#include "rigs.h"
#include "viewer/model/figures.h"

namespace osgserial::test {
namespace {

std::string nameAtPixel(PreviewRig& rig, const Vec2d& pixel) {
    const std::optional<Pick> pick = rig.preview.pick(pixel);
    return pick ? rig.tree.find(pick->path)->node->name : "nothing";
}

}  // namespace

TEST_CASE("time passes only for a scene that moves and not while it is paused") {
    PreviewRig rig;
    viewer::Timeline& timeline = rig.preview.timeline;
    rig.show({wallCalled("still")});
    rig.wait(1);
    CHECK(timeline.time == 0);

    rig.show({travelling(wallCalled("moving"))});
    rig.wait(12);
    CHECK(std::abs(rig.preview.settings.time - 12) < 1e-9);
    CHECK(std::abs(timeline.placeInLap() - 2) < 1e-9);
    timeline.step(-5);
    rig.wait(1);
    CHECK(rig.preview.settings.time == 11.8);
    CHECK_FALSE(rig.preview.isMoving());

    rig.show({travelling(wallCalled("another")), wallCalled("still")});
    CHECK(timeline.time == 0);
}

TEST_CASE("the first clip plays until others are chosen and the timeline is as long as they are") {
    PreviewRig rig;
    rig.show({withTwoClips(wallCalled("wall"))});
    const auto middleAt = [&](double time) {
        rig.preview.timeline.goTo(time);
        rig.wait(0);
        const BoundingBoxd box = rig.preview.boxOfSelection(0)->inWorld();
        return (box.minimum + box.maximum) * 0.5;
    };
    rig.tree.search("wall");
    rig.tree.moveSelection(1);
    REQUIRE(rig.preview.clips().size() == 2);
    CHECK(isNear(middleAt(1), {5, 0, 0}, 1e-6));
    CHECK(rig.preview.timeline.length == 2);
    rig.preview.chooseClip("up", false);
    CHECK(isNear(middleAt(1), {0, 0, 2.5}, 1e-6));
    CHECK(rig.preview.timeline.length == 4);
    rig.preview.chooseClip("right", true);
    CHECK(isNear(middleAt(1), {2.5, 0, 1.25}, 1e-6));
}

TEST_CASE("the first clip plays again once a reloaded file has lost the chosen one") {
    PreviewRig rig;
    const Ref<Node> scene = withTwoClips(wallCalled("wall"));
    rig.show({scene});
    rig.preview.chooseClip("up", false);
    const auto reload = [&] {
        write(scene, rig.workspace.files()[0]->path);
        rig.workspace.reloadAll();
        rig.settle();
        rig.tree.show(rig.workspace.files());
        rig.preview.showFiles();
    };
    reload();
    CHECK(rig.preview.isPlaying("up"));
    as<animation::AnimationManagerBase>(scene->updateCallback)->animations[1]->name = "rise";
    reload();
    CHECK(rig.preview.isPlaying("right"));
}

TEST_CASE("lighting that is switched off and on again returns to the mode that was chosen") {
    PreviewRig rig;
    rig.request.showing.lighting = GENERATE(Lighting::Auto, Lighting::Osg, Lighting::Off);
    viewer::Preview preview(standardRegistry(), rig.workspace, rig.tree, rig.log, rig.request, [] {});
    const Lighting chosen = rig.request.showing.lighting;
    CHECK(preview.settings.lighting == chosen);
    preview.toggleLighting();
    CHECK(preview.settings.lighting == (chosen == Lighting::Off ? Lighting::Auto : Lighting::Off));
    preview.toggleLighting();
    CHECK(preview.settings.lighting == chosen);
}

TEST_CASE("files are shown where their origins put them, and a local one beside them is refused") {
    PreviewRig rig;
    const auto fileAt = [&](const std::string& name, const Georeference& place) {
        Document document = documentOf(wallCalled(name));
        setGeoreference(document, place);
        write(document, rig.folder / (name + ".osgb"));
        return (rig.folder / (name + ".osgb")).string();
    };
    rig.open({fileAt("west", {"EPSG:4544", {5000, 0, 0}}), fileAt("east", {"EPSG:4544", {6000, 0, 0}}),
              fileAt("abroad", {"LOCAL", {5000, 0, 0}})});
    REQUIRE(rig.workspace.files().size() == 2);
    CHECK(contains(rig.log.problems.at(0).text, "abroad.osgb"));
    CHECK(rig.preview.panes()[0].renderer->bounds().maximum.x == 1001);

    const Node* const east = rig.workspace.files()[1]->root.get();
    rig.tree.select(rig.tree.find(std::span(&east, 1)));
    const std::optional<OrientedBox> box = rig.preview.boxOfSelection(0);
    REQUIRE(box);
    CHECK(box->inWorld().minimum.x == 999);

    rig.open({fileAt("west", {"EPSG:4544", {505000, 3400000, 0}}),
              fileAt("next zone", {"+proj=tmerc +lon_0=105 +x_0=501000 +ellps=GRS80", {509000, 3400000, 0}})});
    CHECK(rig.preview.panes()[0].renderer->bounds().maximum.x == Approx(3001).margin(0.01));
}

TEST_CASE("a scene manager can be chosen and then has outlines") {
    PreviewRig rig;
    rig.open({(sourceFolder() / "samples/scenes/lighthouse.osgt").string()});
    CHECK(rig.preview.panes()[0].renderer->outlines().empty());
    rig.preview.setManager("octree");
    CHECK_FALSE(rig.preview.panes()[0].renderer->outlines().empty());
    FrameStatistics frame;
    frame.manager = "portal";
    frame.culled = 1200;
    frame.managerCounts = {{"zones visited", 3}};
    const viewer::Figures figures = viewer::cullingFiguresOf(frame);
    CHECK(figures[1].second == "1,200");
    CHECK(figures.back() == viewer::Figures::value_type("Zones visited", "3"));
    CHECK(viewer::describePages({{.loaded = 2, .pending = 1, .memory = 500}, {.loaded = 3, .failed = 1}}) ==
          "Pages: 5 loaded (500 B), 1 pending, 1 failed");
}

TEST_CASE("a node from a page is kept while it is listed and leaves no edit behind") {
    PreviewRig rig;
    rig.show({groupOf({wallCalled("coarse")})});
    viewer::Place& section = *rig.tree.rows().front();
    const std::weak_ptr<Node> first = rig.tree.addFromPage(section, wallCalled("first")).node;
    rig.tree.select(rig.tree.childrenOf(section).back());
    rig.tree.edits.toggleHidden(*rig.tree.selection()->node);
    CHECK(first.lock()->name == "first");

    rig.tree.addFromPage(section, wallCalled("second"));
    CHECK(first.expired());
    CHECK(rig.tree.selection() == &section);
    CHECK(rig.tree.edits.count() == 0);
    CHECK(rig.tree.rows().size() == 3);
}

TEST_CASE("four views look at one point and a move in one moves all") {
    PreviewRig rig;
    rig.show({wallCalled("wall")});
    rig.preview.navigator.grab().take({{6, -8, 0}, {}});
    rig.preview.setLayout(cli::ViewLayout::Four);
    REQUIRE(rig.preview.panes().size() == 4);
    CHECK(rig.preview.grid().paneSize() == Vec2i{200, 100});
    CHECK(isNear(rig.preview.viewOf(1).eye, {0, 0, 10}, 0.02));
    CHECK(isNear(rig.preview.viewOf(2).eye, {0, -10, 0}));
    CHECK(isNear(rig.preview.viewOf(3).eye, {10, 0, 0}));
    CHECK(nameAtPixel(rig, {110, 150}) == "wall");
    CHECK(nameAtPixel(rig, {312, 150}) == "nothing");  // It is seen from its edge.

    rig.preview.moveIn(3, [](viewer::OrbitCamera& camera) {
        camera.shift({0, 1, 0});
        camera.zoom(0.5);
    });
    CHECK(isNear(rig.preview.viewOf(0).eye, {3, -3, 0}));
    CHECK(isNear(rig.preview.viewOf(2).eye, {0, -4, 0}));
}

TEST_CASE("files side by side have one camera and a pane each") {
    PreviewRig rig;
    rig.show({wallCalled("source"), wallCalled("copy")});
    rig.preview.setLayout(cli::ViewLayout::SideBySide);
    rig.preview.moveIn(1, [](viewer::OrbitCamera& camera) { camera.orbit(0.2, 0); });
    CHECK(rig.preview.viewOf(0) == rig.preview.viewOf(1));
    CHECK(nameAtPixel(rig, {100, 100}) == "source");
    CHECK(nameAtPixel(rig, {300, 100}) == "copy");
    CHECK(rig.preview.panes()[1].title.ends_with("1.osgb"));

    rig.tree.select(rig.tree.find(rig.preview.pick({300, 100})->path));
    CHECK_FALSE(rig.preview.boxOfSelection(0));
    CHECK(rig.preview.boxOfSelection(1));
}

}  // namespace osgserial::test
