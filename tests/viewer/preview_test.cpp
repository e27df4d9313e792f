#include "rigs.h"

namespace osgserial::test {
namespace {

std::string nameAtPixel(PreviewRig& rig, const Vec2d& pixel) {
    const std::optional<viewer::Pick> pick = rig.preview.pick(pixel);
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
