#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/switch.h>

#include <algorithm>
#include <map>
#include <set>

#include "building.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// Looks from random places, and counts the rays that first meet an object that was culled.
int raysToCulledObjects(SceneManager& manager, const BoundingBoxd& site, const Matrix& toWorld, Chance& chance,
                        int views) {
    int hits = 0, misses = 0;
    for (int i = 0; i < views; ++i) {
        const Vec3d eye = transformPoint(chance.within(site), toWorld);
        const View view{eye, transformPoint(chance.within(site), toWorld), chance.direction(), chance.between(20, 120)};
        const double aspect = chance.between(0.5, 2), top = 1 / projectionMatrixOf(view, 1, 1, 2).rows[1].y;
        const Instances visible = manager.findVisible({view, aspect}).objects;
        const std::set<const Instance*> listed(visible.begin(), visible.end());
        const Matrix fromEye = *inverseOf(viewMatrixOf(view));
        for (int ray = 0; ray < 150; ++ray) {
            const Vec3d aim = chance.within({{-top * aspect, -top, -1}, {top * aspect, top, -1}});
            for (const RayHit& hit : manager.castRay({eye, transformDirection(aim, fromEye)}, {}, 1))
                ++(listed.contains(hit.object) ? hits : misses);
        }
    }
    CHECK(hits > views * 50);
    return misses;
}

/// Three zones along x. The doors are 2 by 2, at x = 5 and x = 15.
struct Enfilade : Building {
    Enfilade() {
        for (int i = 0; i < 3; ++i) addZone(std::to_string(i), cubeAround({10.0 * i, 0, 0}, 10));
        addPortals("0", "1", quadAcrossX({5, 0, 0}, 2, 2));
        addPortals("1", "2", quadAcrossX({15, 0, 0}, 2, 2));
    }

    const View view{.eye = {0, 0, 0}, .center = {1, 0, 0}, .fieldOfView = 100};
};

TEST_CASE("each portal narrows the view") {
    Enfilade rooms;
    const auto beside = rooms.addCrate({4, 3, 0}), throughOne = rooms.addCrate({12, 2, 0}),
               behindWall = rooms.addCrate({12, 4, 0}), throughTwo = rooms.addCrate({20, 0, 0}),
               behindSecondWall = rooms.addCrate({20, 3, 0}), outside = rooms.addCrate({30, 0, 0});
    for (const auto& crate : {beside, throughOne, throughTwo}) CHECK(rooms.shows(rooms.view, crate));
    for (const auto& crate : {behindWall, behindSecondWall, outside}) CHECK_FALSE(rooms.shows(rooms.view, crate));
    const Visibility visibility = rooms.manager().findVisible({rooms.view});
    CHECK(visibility.culled == 3);
    CHECK(countCalled("zones in sight", visibility) == 3);
    CHECK(countCalled("portals in sight", visibility) == 2);

    rooms.manager().translate(*rooms.doors[0], {0, 2, 0});
    CHECK(rooms.shows(rooms.view, behindWall));
    CHECK_FALSE(rooms.shows(rooms.view, throughTwo));
}

TEST_CASE("closing either twin hides all but what touches the portal") {
    Enfilade rooms;
    const auto behind = rooms.addCrate({10, 0, 0}), leaf = rooms.addCrate({5.2, 0, 0});
    CHECK(rooms.shows(rooms.view, behind));
    portalBelow(rooms.doors[0], GENERATE(0U, 1U)).isOpen = false;
    CHECK_FALSE(rooms.shows(rooms.view, behind));
    CHECK(rooms.shows(rooms.view, leaf));
}

TEST_CASE("a box or sphere portal shows its zone from all sides and the world from within") {
    Building building;
    const auto figure = GENERATE(portal::Figure(cubeAround({}, 4)), portal::Figure(BoundingSphered{{}, 2}));
    building.addZone("tent", figure);
    const auto door = building.addPortals("outside", "tent", figure);
    const auto inner = building.addCrate({}), outer = building.addCrate({0, 20, 0});
    for (const bool isOpen : {true, false}) {
        portalBelow(door).isOpen = isOpen;
        CHECK(building.shows({.eye = {9, 3, 2}, .center = {}}, inner) == isOpen);
        CHECK(building.shows({.eye = {-3, -9, -2}, .center = {}}, inner) == isOpen);
        CHECK(building.shows({.eye = {1, 0, 0}, .center = {0, 20, 0}}, outer) == isOpen);
    }
}

TEST_CASE("an anti-portal hides the objects and portals that lie wholly behind it") {
    Enfilade rooms;
    const auto hider = make<portal::AntiPortal>();
    hider->figure = GENERATE(portal::Figure(quadAcrossX({2, 0, 0}, 1.5, 1.5)), portal::Figure(cubeAround({2, 0, 0}, 1)),
                             portal::Figure(BoundingSphered{{2, 0, 0}, 0.7}));
    const auto holder = rooms.add(hider);
    const auto cover = rooms.addCrate({2.2, 0, 0}), behind = rooms.addCrate({4, 0, 0}),
               peeping = rooms.addCrate({4, 1.5, 0});
    CHECK(rooms.shows(rooms.view, cover));
    CHECK(rooms.shows(rooms.view, peeping));
    CHECK_FALSE(rooms.shows(rooms.view, behind));
    CHECK(countCalled("behind anti-portals", rooms.manager().findVisible({rooms.view})) == 1);
    CHECK(countCalled("zones in sight", rooms.manager().findVisible({rooms.view})) == 1);
    rooms.manager().translate(*holder, {0, -3, 0});
    CHECK(rooms.shows(rooms.view, behind));
}

TEST_CASE("an anti-portal that is masked or switched or animated hides nothing") {
    Enfilade rooms;
    const auto hider = make<portal::AntiPortal>();
    hider->figure = quadAcrossX({2, 0, 0}, 2, 2);
    const auto choice = make<Switch>();
    choice->children = {hider};
    choice->values = {false};
    rooms.add(choice);
    rooms.add(hider)->nodeMask = 0;
    rooms.add(hider)->updateCallback = make<AnimationPathCallback>();
    CHECK(rooms.shows(rooms.view, rooms.addCrate({4, 0, 0})));
}

TEST_CASE("an anti-portal hides nothing after the switch above it is turned off and refreshed") {
    Enfilade rooms;
    const auto hider = make<portal::AntiPortal>();
    hider->figure = quadAcrossX({2, 0, 0}, 2, 2);
    const auto choice = make<Switch>();
    choice->children = {hider};
    choice->values = {true};
    rooms.add(choice);
    const auto behind = rooms.addCrate({4, 0, 0});
    SceneManager& manager = rooms.manager();
    choice->values = {false};
    manager.refresh(*choice);
    CHECK(rooms.shows(rooms.view, behind));
}

TEST_CASE("an animated portal does not narrow the view") {
    Enfilade rooms;
    rooms.doors[0]->updateCallback = make<AnimationPathCallback>();
    CHECK(rooms.shows(rooms.view, rooms.addCrate({12, 4, 0})));
}

TEST_CASE("nothing that a ray from the eye meets is culled") {
    const std::uint32_t seed = GENERATE(1U, 2U, 3U, 4U);
    Chance chance(seed);
    Building building;
    building.addGrid(
        {.columns = 4, .rows = 3, .doorWidth = 1.5 * seed, .inset = seed % 2 == 0 ? 0.2 : 0, .cratesPerRoom = 6},
        chance);
    const BoundingBoxd site{{-8, -6, 0.1}, {36, 26, 3.9}};  // Within the ceilings, coinciding faces tie for a hit.
    for (int i = 0; i < 6; ++i) {
        const BoundingBoxd box = cubeAround(chance.within(site), 2);
        const auto hider = make<portal::AntiPortal>();
        hider->figure = box;
        building.add(hider);
        building.addBlock(box);
    }
    if (seed > 2)
        building.root->matrix =
            scalingMatrix({-1, 2, 1}) * rotationMatrix({1, 2, 3, 4}) * Matrix::translation({4e6, 3e6, 0});

    for (int round = 0; round < 10; ++round) {
        CHECK(raysToCulledObjects(building.manager(), site, building.root->matrix, chance, 20) == 0);
        for (const auto& crate : building.crates) building.manager().translate(*crate, chance.direction());
        building.manager().rotate(*building.root, {0, 0, seed > 2 ? 0.1 : 0, 1});
    }
}

TEST_CASE("nothing that can be seen in the sample is culled") {
    ManagedScene scene(standardRegistry(), readNode(sourceFolder() / "samples/scenes/rooms.osgt"));
    SceneManager& manager = scene.createManager("portal");
    Chance chance(5);
    CHECK(raysToCulledObjects(manager, {{-14, -14, 0.2}, {15, 8, 3.5}}, {}, chance, 300) == 0);

    std::map<std::string, int> kinds;
    for (const DebugOutline& outline : manager.outlines()) kinds[outline.kind] += outline.lines.empty() ? 0 : 1;
    CHECK(kinds == std::map<std::string, int>{{"zone", 8}, {"portal", 28}, {"closed portal", 2}, {"anti-portal", 1}});
}

TEST_CASE("in a building of 100 rooms the portals leave under a tenth of what the frustum does") {
    Chance chance(GENERATE(1U, 2U));
    Building building;
    building.addGrid({.columns = 10, .rows = 10, .cratesPerRoom = 10}, chance);
    SceneManager& plain = building.manager().scene().createManager("octree");
    std::size_t throughPortals = 0, inFrustum = 0;
    for (int i = 0; i < 100; ++i) {
        const BoundingBoxd floor{{-4, -4, 1.7}, {94, 94, 1.7}};
        const VisibilityQuery query{{chance.within(floor), chance.within(floor), {0, 0, 1}, 60}, 16.0 / 9};
        throughPortals += building.manager().findVisible(query).objects.size();
        inFrustum += plain.findVisible(query).objects.size();
    }
    CHECK(throughPortals > 0);
    CHECK(throughPortals * 10 < inFrustum);
}

TEST_CASE("rings of zones end") {
    Building building;
    const ZoneNames ring{"a", "b", "c"};
    for (const std::string& name : ring) building.addZone(name, cubeAround({0, name == "a" ? 0.0 : 30.0, 0}, 10));
    for (std::size_t i = 0; i < ring.size(); ++i) {
        building.addPortals(ring[i], ring[(i + 1) % ring.size()], cubeAround({}, 4));
        building.addPortals(ring[i], ring[i], cubeAround({}, 4));
    }
    CHECK(countCalled("zones in sight", building.manager().findVisible({})) == 3);
}

// There are counts only if the manager has not given up, which it does after a million looks.
TEST_CASE("a maze with more paths than could ever be followed is seen to its end") {
    Building building;
    Chance chance(1);
    constexpr std::size_t depth = 60;
    for (std::size_t i = 0; i <= depth; ++i) {
        const double x = 10 * static_cast<double>(i);
        building.addZone(std::to_string(i), BoundingBoxd{{x - 5, -999, -999}, {x + 5, 999, 999}});
        for (int door = 0; door < 4 && i > 0; ++door) {
            const Vec3d middle = chance.within({{x - 5, -x / 4, -x / 4}, {x - 5, x / 4, x / 4}});
            building.addPortals(std::to_string(i - 1), std::to_string(i), quadAcrossX(middle, x, x));
        }
    }
    const View view{.eye = {}, .center = {1, 0, 0}, .fieldOfView = 100};
    CHECK(countCalled("zones in sight", building.manager().findVisible({view})) == depth + 1);
}

TEST_CASE("a small scene with a vast number of zones is refused") {
    Ref<Node> pile = make<portal::Zone>();
    for (int level = 0; level < 2; ++level) {
        const auto group = make<Group>();
        group->children.assign(450, pile);
        pile = group;
    }
    ManagedScene scene(standardRegistry(), pile);
    CHECK(errorOf([&] { scene.createManager("portal"); }).code() == ErrorCode::LimitExceeded);
}

TEST_CASE("figures that are absurd and names that lead nowhere are passed over") {
    Enfilade rooms;
    const double nan = std::numeric_limits<double>::quiet_NaN();
    for (const portal::Figure& figure : std::vector<portal::Figure>{
             portal::Quad(), quadAcrossX({nan, 0, 0}, 1, 1), BoundingBoxd(), cubeAround({}, 1e300),
             cubeAround({}, HUGE_VAL), BoundingSphered(), BoundingSphered{{}, nan}}) {
        const auto hider = make<portal::AntiPortal>();
        hider->figure = figure;
        rooms.add(hider);
        rooms.addZone("odd", figure);
        rooms.addPortals("0", "odd", figure);
    }
    rooms.addPortals("0", "nowhere", quadAcrossX({3, 0, 0}, 1, 1));
    const auto seen = rooms.addCrate({20, 0, 0}), hidden = rooms.addCrate({20, 4, 0});
    rooms.manager().scale(*rooms.root, {1, 1, 2});
    CHECK(rooms.shows(rooms.view, seen));
    CHECK_FALSE(rooms.shows(rooms.view, hidden));
}

}  // namespace
}  // namespace osgserial::test
