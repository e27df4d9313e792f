#include <osgserial/scene/switch.h>

#include "attractions.h"
#include "meshes.h"

namespace samples {
namespace {

constexpr Vec3d axle{0, 1, 0};

/// Each frame has the bulbs a third of a gap further on, so they seem to run.
Ref<Node> runningLights(double radius) {
    constexpr int bulbs = 12, frames = 3;
    const auto glow = paint("bulb", {1, 0.95F, 0.6F, 1}, Finish::Glowing);
    const auto ring = painted(glow, ringOf("bulbs", sphere("bulb", {radius, 0, 0}, 0.2), bulbs));

    auto sequence = named<Sequence>("running lights");
    for (int i = 0; i < frames; ++i)
        sequence->children.push_back(placed("", ring, {}, turn(360.0 / bulbs * i / frames)));
    sequence->frameTimes.assign(frames, 0.25);
    sequence->speed = 1;
    sequence->mode = Sequence::Mode::Start;
    return sequence;
}

Ref<Node> swan(const FairPaints& paints) {
    const auto body = placed("", sphere("body", {}, 0.4), {2.8, 0, 1.2}, {}, {1, 1.7, 0.9});
    return group("swan", {painted(paints.cream, group("plumage", {body, cylinder("neck", {2.8, 0.55, 1.2}, 0.1, 0.8),
                                                                  sphere("head", {2.8, 0.62, 2}, 0.19)})),
                          painted(paints.gold, cylinder("pole", {2.8, 0, 0}, 0.05, 3.4))});
}

}  // namespace

Ref<Node> carousel(const FairPaints& paints) {
    const auto eave = [](double degrees, double z) { return onCircle(4.2, degrees, z); };
    const auto gore = faceted("gore", {{eave(0, 3.5), eave(30, 3.5), {0, 0, 5.8}},
                                       {eave(0, 3.5), eave(0, 3.1), eave(15, 2.8), eave(30, 3.1), eave(30, 3.5)}});
    const auto gores = ringOf("gores", gore, 6);
    const auto ride =
        group("ride", {painted(paints.red, group("red stripes", {gores})),
                       painted(paints.cream, placed("cream stripes", gores, {}, turn(30))),
                       painted(paints.gold, sphere("finial", {0, 0, 5.9}, 0.3)),
                       painted(paints.teal, cylinder("deck", {}, 3.9, 0.4)),
                       painted(paints.cream, cylinder("ceiling", {0, 0, 3.35}, 4, 0.1)),
                       painted(paints.red, cylinder("column", {}, 0.7, 4.5)), ringOf("swans", swan(paints), 6)});
    return revolving("carousel", ride, 12);
}

Ref<Node> bigWheel(const FairPaints& paints) {
    constexpr double radius = 5.5, seconds = 24;
    constexpr int cabins = 8;
    const auto frame = group("frame", {ringOf("spokes", box("spoke", {radius / 2, 0, 0}, {radius, 0.14, 0.14}), cabins),
                                       lathed("rim", {{radius + 0.14, 0}, {radius - 0.14, 0}}, 24),
                                       runningLights(radius), cylinder("hub", {0, 0, -2.2}, 0.6, 2.5)});
    auto wheel = group("wheel", {painted(paints.red, placed("upright", frame, {0, -0.9, 0}, turn(90, {1, 0, 0})))});

    // A cabin turns against the wheel, and so stays level.
    const auto cabin = group("cabin", {cone("roof", {0, 0, -0.5}, 0.85, 0.5), cylinder("rod", {0, 0, -1.4}, 0.06, 1),
                                       cylinder("tub", {0, 0, -1.8}, 0.75, 0.65)});
    const auto hanging = revolving("hanging", cabin, seconds, 0, {0, -1, 0});
    const Ref<StateSet> liveries[] = {paints.red, paints.gold, paints.teal, paints.cream};
    for (int i = 0; i < cabins; ++i) {
        const Vec3d spot = onCircle(radius, 360.0 * i / cabins);
        wheel->children.push_back(painted(liveries[i % 4], placed("", hanging, {spot.x, 0, spot.y})));
    }

    const auto leg = box("leg", {0, 1.1, -8.4}, {0.35, 0.3, 8.4});
    return group("big wheel", {revolving("turning", wheel, seconds, 0, axle),
                               painted(paints.cream, placed("", leg, {}, turn(20, axle))),
                               painted(paints.cream, placed("", leg, {}, turn(-20, axle)))});
}

}  // namespace samples
