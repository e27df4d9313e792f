// A summer fair in a clearing, in metres.

#include <osgserial/scene/shadow.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/sky.h>

#include <sstream>

#include "attractions.h"
#include "furniture.h"
#include "scenes.h"

namespace samples {
namespace {

/// Each is drawn as a picture from 40 away.
Ref<Node> groves() {
    const Ref<Node> tree = Furniture().tree;
    auto trees = named<Group>("trees");
    for (int i = 0; i < 6; ++i) {
        const double size = 1.1 + 0.7 * scatter(i, 5);
        trees->children.push_back(
            placed("", tree, onCircle(2 + 2 * scatter(i), 60 * i), {}, {1.3 * size, 1.3 * size, size}));
    }
    auto grove = named<sim::Impostor>("grove");
    grove->children = {trees};
    grove->ranges = {{0, 10000}};
    grove->threshold = 40;
    return ringOf("forest", placed("", grove, {33, 0, 0}), 23);
}

Ref<Node> clearing() {
    return group("clearing", {painted(paint("grass", {0.46F, 0.7F, 0.28F, 1}), cylinder("lawn", {0, 0, -1.1}, 40, 1)),
                              painted(paint("sand", {0.96F, 0.84F, 0.64F, 1}), cylinder("square", {0, 2, -1}, 17, 1))});
}

Ref<Node> summerSky() {
    auto sky = named<Sky>("sky");
    sky->zenithColor = {0.12F, 0.36F, 0.8F};
    sky->horizonColor = {1, 0.92F, 0.8F};
    sky->nadirColor = {0.3F, 0.55F, 0.85F};
    return sky;
}

}  // namespace

Ref<Node> fair() {
    const FairPaints paints;
    constexpr float screenWidth = 6.4F, screenHeight = 3.6F;
    const auto atScreen = [](const Ref<Node>& node) { return placed("", node, {13, 2, 0}, turn(-35)); };

    auto grounds = named<shadow::ShadowedScene>("grounds");
    grounds->shadowTechnique = make<shadow::ParallelSplitShadowMap>();
    grounds->children = {clearing(),
                         groves(),
                         placed("", bigWheel(paints), {3, 12, 7.8}),
                         placed("", carousel(paints), {-11, 0, 0}),
                         placed("", banner(paints), {-5, 7, 0}, turn(10)),
                         placed("", fountain(paints), {0.3, -3, 0}),
                         bonfire(paints, {-4.5, -8, 0}),
                         placed("", dancer(paints), {5.5, -6, 0}),
                         atScreen(hoarding(paints, screenWidth, screenHeight))};
    addLight(*grounds, daylight());

    // The screen's camera sees neither the screen, which would feed back, nor shadows, which would need more maps.
    const auto unshadowed = painted(grounds->stateSet, group("unshadowed", grounds->children));
    const auto sky = summerSky();
    const View closeUp{.eye = {9, -15, 3}, .center = {5.5, -6, 3.8}};
    const auto screen = liveScreen({sky, unshadowed, headUpDisplay(U"LIVE", 32)}, closeUp, screenWidth, screenHeight);
    return group("fair", {sky, grounds, atScreen(screen), headUpDisplay(U"osgserial · the fair", 18)});
}

std::string fairTour() {
    constexpr int seconds = 24;
    const Quat tilt = turn(88, {1, 0, 0});  // Unturned, a camera looks straight down.
    std::ostringstream lines;
    for (int time = 0; time <= seconds; ++time) {
        const double degrees = 28 * std::sin(radians(360.0 * time / seconds));
        const Vec3d eye = rounded(onCircle(26, degrees - 90, 5));
        const auto [x, y, z, w] = tilt * turn(degrees);
        lines << time << ' ' << eye.x << ' ' << eye.y << ' ' << eye.z;
        for (const double part : {x, y, z, w}) lines << ' ' << rounded(part, 4);
        lines << '\n';
    }
    return lines.str();
}

}  // namespace samples
