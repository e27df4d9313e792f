#include <osgserial/scene/sim/light_point.h>

#include <numbers>

#include "animated_scenes.h"
#include "gl/lights/sectors.h"

namespace osgserial::test {
namespace {

constexpr float oneDegree = std::numbers::pi_v<float> / 180;

Ref<sim::LightPointNode> beacon(float radius) {
    auto node = make<sim::LightPointNode>();
    sim::LightPoint& light = node->lightPoints.emplace_back();
    light.color = {1, 1, 0, 1};
    light.radius = radius;
    return node;
}

/// In thousandths, for a bearing and an elevation in degrees.
long shareSent(const sim::Sector& sector, double bearing, double elevation) {
    const double across = bearing * oneDegree, up = elevation * oneDegree;
    const Vec3d direction{std::sin(across) * std::cos(up), std::cos(across) * std::cos(up), std::sin(up)};
    return std::lround(1000 * gl::shareSentTowards(sector, direction));
}

}  // namespace

TEST_CASE("a light point is a disc that grows with its radius and intensity within its limits") {
    constexpr Vec4f yellow{1, 1, 0, 1};
    const auto node = beacon(0.5F);
    CHECK(shoot(node).at(0.4, 0) == yellow);
    CHECK(shoot(node).at(0.45, 0.45) == backdrop);
    node->lightPoints[0].intensity = 0.25F;
    CHECK(shoot(node).at(0.4, 0) == backdrop);
    node->minimumPixelSize = 16;
    CHECK(shoot(node).at(0.4, 0) == yellow);
    node->maximumVisibleDistanceSquared = 99;
    CHECK(shoot(node).covered() == 0);
}

TEST_CASE("a light point blinks unless its system stops it") {
    const auto node = beacon(0.5F);
    const auto blinks = node->lightPoints[0].blinkSequence = make<sim::BlinkSequence>();
    blinks->pulses = {{1, red}, {2, green}};
    blinks->phaseShift = 0.5;
    Studio studio;
    CHECK(studio.shoot(node).at(0, 0) == green);
    studio.settings.time = 4;
    CHECK(studio.shoot(node).at(0, 0) == red);
    node->lightPointSystem = make<sim::LightPointSystem>();
    node->lightPointSystem->animationState = sim::LightPointSystem::AnimationState::Off;
    CHECK(studio.shoot(node).at(0, 0) == Vec4f{1, 1, 0, 1});
}

TEST_CASE("a light point is not seen from outside its sector") {
    const auto node = beacon(0.5F);
    const auto cone = make<sim::ConeSector>();
    cone->spread.angle = 1;
    node->lightPoints[0].sector = cone;
    CHECK(shoot(node).covered() > 0);
    cone->axis = {0, 0, -1};
    CHECK(shoot(node).covered() == 0);
}

// The expected shares are those that OpenSceneGraph 3.6.5 gives.
TEST_CASE("sectors fade as they do in OpenSceneGraph") {
    sim::AzimuthElevationSector window;
    window.azimuth = window.elevation = {-10 * oneDegree, 30 * oneDegree, 20 * oneDegree};
    CHECK(shareSent(window, 10, 10) == 1000);
    CHECK(shareSent(window, 10, -15) == 739);
    CHECK(shareSent(window, 10, 40) == 463);
    CHECK(shareSent(window, -25, 40) == 306);
    CHECK(shareSent(window, 55, 0) == 0);

    sim::DirectionalSector lobe;
    lobe.direction = {0, 1, 0};
    lobe.horizontalLobeAngle = 40 * oneDegree;
    lobe.verticalLobeAngle = 80 * oneDegree;
    lobe.fadeAngle = 20 * oneDegree;
    CHECK(shareSent(lobe, 25, 50) == 320);
    lobe.horizontalLobeAngle = 20 * oneDegree;
    lobe.lobeRollAngle = 30 * oneDegree;
    lobe.fadeAngle = 0;
    CHECK(shareSent(lobe, 20, 30) == 1000);
    CHECK(shareSent(lobe, -20, 30) == 0);
}

}  // namespace osgserial::test
