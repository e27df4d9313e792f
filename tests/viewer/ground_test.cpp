#include <numbers>

#include "rigs.h"

namespace osgserial::test {
namespace {

using viewer::OrbitCamera;

struct GroundRig : PreviewRig {
    void showRidge() { showPlaced(groundWithRidge(30), {"LOCAL", {}}); }

    void move(const std::function<void(OrbitCamera&)>& change) {
        preview.moveIn(0, change);
        wait(0.1);
    }

    void orbit(double heading, double pitch) {
        move([&](OrbitCamera& camera) { camera.orbit(heading, pitch); });
    }

    double clearance() const { return eye().z - std::max(30 - 1.5 * std::abs(eye().x - 40), 0.0); }
};

}  // namespace

TEST_CASE("an orbit stops above the ground and goes over a hill, at its distance") {
    GroundRig rig;
    rig.showRidge();
    const double distance = GENERATE(45.0, 1000.0);  // The second is far beyond the edge.
    rig.preview.placeCamera({{0, -0.6 * distance, 0.8 * distance}, {}});
    rig.orbit(0, -2);
    CHECK(std::abs(rig.eye().z - distance / 100) < 1e-3);
    for (int step = 0; step < 32; ++step) {
        rig.orbit(std::numbers::pi / 16, -0.2);
        CHECK(rig.clearance() > 0);
    }
    CHECK(isNear(rig.preview.navigator.view().center, {}, 0.5));
    CHECK(std::abs(lengthOf(rig.eye()) - distance) < 0.5);
    rig.move([](OrbitCamera& camera) { camera.lookFrom({0, 0, -1}); });
    CHECK(rig.clearance() > 0);
}

TEST_CASE("panning and zooming into a hill lift the camera without turning it") {
    GroundRig rig;
    rig.showRidge();
    rig.preview.placeCamera({{0, 0, 10}, {50, 0, 0}});
    const bool zooms = GENERATE(false, true);
    for (int step = 0; step < 10; ++step) {
        rig.move([&](OrbitCamera& camera) { zooms ? camera.zoom(0.85) : camera.shift({4, 0, -2}); });
        CHECK(rig.clearance() > 0);
    }
    CHECK(rig.eye().x > 39);
    CHECK(isNear(normalized(rig.preview.navigator.view().center - rig.eye()), normalized(Vec3d{5, 0, -1})));
}

TEST_CASE("beyond the edge of a slope an orbit stays above that edge") {
    GroundRig rig;
    rig.showPlaced(figureOf(PrimitiveSet::Mode::Quads, {{-9, -9, -3}, {9, -9, 3}, {9, 9, 3}, {-9, 9, -3}}),
                   {"LOCAL", {}});
    rig.preview.placeCamera({{40, 0, 30}, {}});
    rig.orbit(0, -1);
    CHECK(std::abs(rig.eye().z - 3.5) < 0.1);
}

TEST_CASE("an orbit around a point that is off the ground stays above the ground that it shows") {
    GroundRig rig;
    rig.showRidge();
    rig.preview.placeCamera({{0, -600, 300}, {0, 150, -80}});
    rig.orbit(0, -0.6);
    CHECK(rig.eye().z > 0);
    CHECK(rig.eye().z < 10);
}

TEST_CASE("an ordinary model is seen from below, and so is a survey on request") {
    GroundRig rig;
    if (GENERATE(false, true)) {
        rig.showRidge();
        rig.preview.staysAboveGround = false;
    } else {
        rig.show({groundWithRidge(30)});
    }
    rig.orbit(0, -2);
    CHECK(rig.eye().z < -100);
}

TEST_CASE("a camera that was put underground stays there until it has come up") {
    GroundRig rig;
    rig.request.showing.camera.eye = {0, -40, -30};
    rig.request.showing.camera.center = Vec3d();
    rig.showRidge();
    rig.orbit(0.1, 0);
    CHECK(std::abs(rig.eye().z + 30) < 1e-6);
    rig.orbit(0, 1);
    rig.orbit(0, -1);
    CHECK(rig.eye().z > 0);

    rig.preview.navigator.setMode(viewer::Navigator::Mode::Fly);
    rig.hold("q", 1);
    rig.preview.keepAboveGround();
    CHECK(rig.eye().z < -10);
}

TEST_CASE("a survey without a place is ground, and a roof over it that is not paged is none") {
    GroundRig rig;
    const auto levels = groupOf<PagedLOD>({groundWithRidge(30)});
    levels->ranges = {{1, 1e6}, {0, 1}};
    levels->fileNames = {"", "finer.osgb"};
    levels->priorities.resize(2);
    rig.show({groupOf({levels, placed(Matrix::translation({0, 0, 500}), groundWithRidge(0))})});
    rig.preview.placeCamera({{0, -30, 40}, {}});
    rig.orbit(0, -2);
    CHECK(std::abs(rig.eye().z - 0.5) < 1e-3);
}

}  // namespace osgserial::test
