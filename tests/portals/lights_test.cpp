#include <algorithm>

#include "building.h"

namespace osgserial::test {
namespace {

bool isLitBy(Building& building, const Instance& object, const Ref<MatrixTransform>& light) {
    return std::ranges::count(building.manager().lightsFor(object), &building.objectOf(light)) == 1;
}

TEST_CASE("a light reaches other zones only through open portals") {
    Building building;
    building.addZone("hall", cubeAround({}, 10));
    building.addZone("study", cubeAround({10, 0, 0}, 10));
    const auto door = building.addPortals("hall", "study", quadAcrossX({5, 0, 0}, 2, 2));
    const auto lamp = building.addLight({0, 0, 0, 1});
    const auto near = building.addCrate({-3, 3, 0}), inBeam = building.addCrate({10, 0, 0}),
               inShade = building.addCrate({10, 4, 0}), outside = building.addCrate({0, 9, 0});
    const auto isLit = [&](const auto& crate) { return isLitBy(building, building.objectOf(crate), lamp); };
    CHECK(isLit(near));
    CHECK(isLit(inBeam));
    CHECK_FALSE(isLit(inShade));
    CHECK_FALSE(isLit(outside));

    building.manager().translate(*lamp, {0, -4, 0});
    CHECK(isLit(inShade));
    CHECK_FALSE(isLit(inBeam));
    portalBelow(door).isOpen = false;
    CHECK_FALSE(isLit(inShade));
}

TEST_CASE("the sun shines from outside and through windows in its direction") {
    Building building;
    building.addZone("hall", cubeAround({}, 10));
    building.addPortals("hall", "outside", quadAcrossX({5, 0, 0}, 2, 2));
    const auto sun = building.addLight({1, 0, 0.5, 0});
    const auto inBeam = building.addCrate({1, 0, -2}), inShade = building.addCrate({1, 0, 0}),
               outside = building.addCrate({0, 9, 0});
    CHECK(isLitBy(building, building.objectOf(inBeam), sun));
    CHECK(isLitBy(building, building.objectOf(outside), sun));
    CHECK_FALSE(isLitBy(building, building.objectOf(inShade), sun));
}

TEST_CASE("whatever a ray from a lamp meets is lit by it") {
    Chance chance(GENERATE(1U, 2U));
    Building building;
    building.addGrid({.columns = 3, .rows = 3, .doorWidth = 4, .cratesPerRoom = 6}, chance);
    const auto lamp = building.addLight({0, 0, 0, 1});
    int lit = 0, dark = 0;
    for (int place = 0; place < 30; ++place) {
        const Vec3d position = chance.within({{-7, -4, 0.5}, {24, 24, 3.5}});
        building.manager().teleport(*lamp, position);
        for (int ray = 0; ray < 200; ++ray) {
            const Vec3d level = transformDirection(chance.direction(), scalingMatrix({1, 1, 0.2}));
            for (const RayHit& hit : building.manager().castRay({position, level}, {}, 1))
                ++(isLitBy(building, *hit.object, lamp) ? lit : dark);
        }
    }
    CHECK(lit > 4000);
    CHECK(dark == 0);
}

}  // namespace
}  // namespace osgserial::test
