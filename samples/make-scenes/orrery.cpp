// A clockwork model of the solar system, in centimetres. Nothing is to scale.

#include "meshes.h"
#include "scenes.h"

namespace samples {
namespace {

constexpr double planetLevel = 17;

struct Planet {
    std::string name;
    Color color;
    double radius = 0;
    double orbit = 0;
    double yearSeconds = 0;
    double startDegrees = 0;
    Ref<Node> companion = {};
};

// The glow is a stack of faint shells.
Ref<Node> sun() {
    const Vec3d center{0, 0, planetLevel};
    auto corona = named<Group>("corona");
    for (int shell = 1; shell <= 8; ++shell) corona->children.push_back(sphere("", center, 2.7 + 0.2 * shell));
    return group("Sun", {painted(paint("photosphere", {1, 1, 0.8F, 1}, Finish::Glowing), sphere("globe", center, 2.7)),
                         painted(paint("corona", {1, 0.66F, 0.1F, 0.16F}, Finish::Glowing), corona)});
}

Ref<Node> moon() {
    const auto ball = painted(paint("Moon", {0.85F, 0.85F, 0.82F, 1}), sphere("Moon", {2.7, 0, 0.5}, 0.5));
    const auto arm = group("Moon's arm", {box("arm", {1.35, 0, -2.4}, {2.7, 0.14, 0.14}),
                                          cylinder("stem", {2.7, 0, -2.4}, 0.07, 2.9), ball});
    return revolving("Moon's orbit", arm, 2, 320);
}

Ref<Node> jupitersBelts() {
    return painted(paint("cloud", {0.98F, 0.9F, 0.76F, 1}),
                   group("belts", {lathed("south", {{2.42, -1.5}, {2.66, -1.05}}, 24),
                                   lathed("equator", {{2.84, -0.3}, {2.84, 0.3}}, 24),
                                   lathed("north", {{2.66, 1.05}, {2.42, 1.5}}, 24)}));
}

Ref<Node> saturnsRings() {
    const auto bands =
        group("bands", {lathed("inner", {{3.9, 0}, {3, 0}}, 40), lathed("outer", {{4.7, 0}, {4.1, 0}}, 40)});
    return painted(paint("ice", {0.8F, 0.7F, 0.52F, 1}, Finish::Glowing),
                   placed("rings", bands, {}, turn(20, {0, -1, 0})));
}

/// A planet on an arm, which leaves the column at `armLevel`.
Ref<Node> mounted(const Planet& planet, double armLevel) {
    auto body = placed(planet.name, painted(paint(planet.name, planet.color), sphere("globe", {}, planet.radius)),
                       {planet.orbit, 0, planetLevel});
    if (planet.companion) body->children.push_back(planet.companion);

    const Vec3d elbow{planet.orbit, 0, armLevel};
    const auto arm = group(planet.name + "'s arm",
                           {cylinder("collar", {0, 0, armLevel - 0.4}, 0.9 + planet.orbit / 16, 0.8),
                            box("arm", {planet.orbit / 2, 0, armLevel - 0.15}, {planet.orbit, 0.4, 0.3}),
                            sphere("elbow", elbow, 0.42), cylinder("stem", elbow, 0.15, planetLevel - armLevel), body});
    return revolving(planet.name + "'s orbit", arm, planet.yearSeconds, planet.startDegrees);
}

Ref<Node> stand() {
    const auto wheel = group("wheel", {cylinder("disc", {0, 0, 1.6}, 5.6, 0.7),
                                       ringOf("teeth", box("pair", {0, 0, 1.6}, {12.6, 0.7, 0.68}), 13)});
    return group("stand", {painted(paint("walnut", {0.36F, 0.19F, 0.1F, 1}), cylinder("foot", {0, 0, -2}, 15, 2)),
                           cylinder("rim", {}, 14, 0.8),
                           painted(paint("enamel", {0.08F, 0.16F, 0.38F, 1}), cylinder("dial", {}, 13.2, 1)),
                           ringOf("months", box("mark", {11.6, 0, 1}, {1.8, 0.24, 0.1}), 12),
                           revolving("drive", wheel, 8, 0), cylinder("column", {}, 0.55, planetLevel)});
}

Ref<Light> sunlight() {
    auto light = named<Light>("sunlight");
    light->number = 1;
    light->position = {0, 0, planetLevel, 1};
    light->diffuse = {0.5F, 0.42F, 0.28F, 1};
    return light;
}

Ref<Light> roomLight() {
    auto light = named<Light>("room light");
    light->position = {-0.4F, -0.7F, 0.6F, 0};
    light->ambient = {0.1F, 0.1F, 0.16F, 1};
    light->diffuse = {0.6F, 0.6F, 0.64F, 1};
    light->specular = {1, 1, 1, 1};
    return light;
}

}  // namespace

Ref<Node> orrery() {
    const Planet planets[] = {
        {"Mercury", {0.7F, 0.66F, 0.62F, 1}, 0.7, 5.2, 6, 345},
        {"Venus", {0.96F, 0.82F, 0.58F, 1}, 1.2, 7.4, 14, 140},
        {"Earth", {0.2F, 0.52F, 0.98F, 1}, 1.5, 12, 24, 222, moon()},
        {"Mars", {0.9F, 0.34F, 0.18F, 1}, 1.1, 16.5, 44, 312},
        {"Jupiter", {0.86F, 0.54F, 0.34F, 1}, 2.8, 20.6, 96, 160, jupitersBelts()},
        {"Saturn", {0.95F, 0.84F, 0.58F, 1}, 2.3, 28.4, 180, 58, saturnsRings()},
    };
    auto clockwork = group("clockwork", {stand(), sun()});
    double armLevel = 12;
    for (const Planet& planet : planets) {
        armLevel -= 1.3;
        clockwork->children.push_back(mounted(planet, armLevel));
    }

    auto scene = group("orrery", {painted(paint("brass", {0.68F, 0.53F, 0.24F, 1}, Finish::Glossy), clockwork)});
    addLight(*scene, roomLight());
    addLight(*scene, sunlight());
    return scene;
}

}  // namespace samples
