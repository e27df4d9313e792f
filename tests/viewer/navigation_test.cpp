#include "rigs.h"

namespace osgserial::test {
namespace {

using NavigationMode = viewer::Navigator::Mode;

/// A strip 20 wide, whose heights along y are those of the points (y, z).
Ref<Node> pathway(const std::vector<Vec2f>& profile) {
    std::vector<Vec3f> corners;
    for (const auto& [y, z] : profile) corners.insert(corners.end(), {{-10, y, z}, {10, y, z}});
    return figureOf(PrimitiveSet::Mode::TriangleStrip, corners);
}

/// A walker at y = 0 who looks that way, and makes 3.4 a second.
void startWalking(PreviewRig& rig, const Vec3d& sight = {0, 1, 0}) {
    rig.preview.navigator.grab().standAt({0, 0, 50}, sight);
    REQUIRE(rig.preview.navigator.setMode(NavigationMode::Walk));
}

}  // namespace

TEST_CASE("a flyer moves along the line of sight for as long as the key is held") {
    PreviewRig rig;
    rig.show({wallCalled("wall")});
    viewer::Navigator& navigator = rig.preview.navigator;
    CHECK_FALSE(navigator.press("w", true));
    navigator.grab().take({{0, -8, 6}, {}});
    navigator.setMode(NavigationMode::Fly);
    rig.hold("w", 2);
    rig.wait(1);
    CHECK(isNear(rig.eye(), {0, -4, 3}));
    CHECK_FALSE(rig.preview.isMoving());
    navigator.press("Shift", true);
    rig.hold("E", 1);
    CHECK(isNear(rig.eye(), {0, -4, 13}));
    rig.hold("Left", 1);
    CHECK(isNear(rig.eye(), {0, -4, 13}));
    CHECK(navigator.view().center.x < -1);
}

TEST_CASE("a walker follows slopes and steps and drops from a ledge and stops at the edge") {
    PreviewRig rig;
    rig.show({pathway({{-1, 0}, {1, 0}, {5, 2}, {6, 2}, {6, 2.4F}, {8, 2.4F}, {8, -6}, {12, -6}})});
    startWalking(rig);
    CHECK(isNear(rig.eye(), {0, 0, 1.7}));
    rig.hold("w", 1);
    CHECK(isNear(rig.eye(), {0, 3.4, 1.2 + 1.7}, 1e-6));
    rig.hold("w", 1);
    CHECK(isNear(rig.eye(), {0, 6.8, 2.4 + 1.7}, 1e-6));
    rig.hold("w", 4);
    CHECK(isNear(rig.eye(), {0, 11.8, -6 + 1.7}, 0.2));
    CHECK_FALSE(rig.preview.isMoving());
}

TEST_CASE("a walker slides along a wall at any speed and passes once it is hidden") {
    const float wallHeight = GENERATE(0.8F, 5.0F);
    PreviewRig rig;
    const auto wall = placed(Matrix::translation({0, 2, 0}), pathway({{0, 0}, {0, wallHeight}}));
    rig.show({groupOf({pathway({{-1, 0}, {40, 0}}), wall})});
    startWalking(rig, {0.3, 1, 0});
    rig.preview.navigator.scaleSpeed(GENERATE(1, 5));
    rig.hold("w", 1.5);
    CHECK(rig.eye().y > 1.5);
    CHECK(rig.eye().y < 1.8);
    CHECK(rig.eye().x > 1.4);

    rig.tree.edits.toggleHidden(*as<Group>(rig.tree.files()[0]->root)->children[1]);
    rig.wait(0);
    rig.hold("w", 0.3);
    CHECK(rig.eye().y > 2.5);
}

TEST_CASE("a walker from outside the scene lands before what is in the picture") {
    PreviewRig rig;
    rig.show({pathway({{-20, 0}, {20, 0}})});
    viewer::Navigator& navigator = rig.preview.navigator;
    navigator.grab().take({{0, -100, 15}, {0, 0, 15}});
    REQUIRE(navigator.setMode(NavigationMode::Walk));
    CHECK(std::abs(rig.eye().z - 1.7) < 1e-9);
    CHECK(std::abs(rig.eye().y) < 20);
    CHECK(isNear(normalized(navigator.view().center - rig.eye()), {0, 1, 0}));
}

TEST_CASE("a walker does not climb a cliff and cannot start where there is no ground") {
    PreviewRig rig;
    rig.show({pathway({{-1, 0}, {2, 0}, {4, 6}, {9, 6}})});
    startWalking(rig);
    rig.hold("w", 3);
    CHECK(rig.eye().z < 1.7 + 0.6);

    viewer::Navigator& navigator = rig.preview.navigator;
    navigator.lift().standAt({100, 0, 0}, {1, 0, 0});
    CHECK_FALSE(navigator.setMode(NavigationMode::Walk));
    CHECK(navigator.mode() == NavigationMode::Trackball);
    CHECK(navigator.view().fieldOfView == 30);
}

TEST_CASE("a path is played on the timeline until the user takes the camera") {
    PreviewRig rig;
    rig.show({wallCalled("wall")});
    viewer::Navigator& navigator = rig.preview.navigator;
    navigator.grab().take({{0, -8, 0}, {}});
    navigator.setMode(NavigationMode::Fly);
    navigator.startRecording();
    rig.hold("d", 2);
    rig.preview.play(navigator.finishRecording());
    CHECK(isNear(rig.eye(), {0, -8, 0}));
    rig.wait(0.5);
    CHECK(isNear(rig.eye(), {1, -8, 0}));
    CHECK(std::abs(rig.preview.timeline.length - 2) < 1e-9);
    rig.preview.timeline.goTo(1.5);
    navigator.grab();
    rig.wait(1);
    CHECK(isNear(rig.eye(), {3, -8, 0}));
    CHECK_FALSE(rig.preview.isAnimated());
}

}  // namespace osgserial::test
