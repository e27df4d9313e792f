#include <algorithm>

#include "building.h"

namespace osgserial::test {
namespace {

/// Zones along x, with doors at x = 5 and x = 15. "b" and "c" overlap from 12 to 18, where only a path tells them
/// apart; by volume the place is in "b".
struct Suite : Building {
    Suite() {
        addZone("a", BoundingBoxd{{-5, -5, -5}, {5, 5, 5}});
        addZone("b", BoundingBoxd{{5, -5, -5}, {18, 5, 5}});
        addZone("c", BoundingBoxd{{12, -5, -5}, {40, 5, 5}});
        addPortals("a", "b", quadAcrossX({5, 0, 0}, 2, 2));
        addPortals("b", "c", quadAcrossX({15, 0, 0}, 2, 2));
    }
};

TEST_CASE("a node starts in the smallest zone around it or else outside") {
    Suite suite;
    suite.addZone("closet", BoundingSphered{{-2, 0, 0}, 1});
    const auto inA = suite.addCrate({2, 0, 0}), inCloset = suite.addCrate({-2, 0, 0}),
               besideCloset = suite.addCrate({-1.2, 0.8, 0}), inBoth = suite.addCrate({17, 0, 0}),
               far = suite.addCrate({0, 50, 0});
    CHECK(suite.homeOf(inA) == "a");
    CHECK(suite.homeOf(inCloset) == "closet");
    CHECK(suite.zonesVisitedBy(inCloset).empty());
    CHECK(suite.homeOf(besideCloset) == "a");
    CHECK(suite.homeOf(inBoth) == "b");
    CHECK(suite.homeOf(far) == "outside");
}

TEST_CASE("a home follows its path through several portals in one step") {
    Suite suite;
    const auto crate = suite.addCrate({0, 0, 0});
    suite.manager().translate(*crate, {17, 0, 0});
    CHECK(suite.homeOf(crate) == "c");
    suite.manager().translate(*crate, {-4, 0, 0});
    CHECK(suite.homeOf(crate) == "b");
    for (const char* expected : {"b", "c", "c", "c"}) {  // One step ends exactly in the portal.
        suite.manager().translate(*crate, {1, 0, 0});
        CHECK(suite.homeOf(crate) == expected);
    }
}

TEST_CASE("a path that misses a portal or finds it closed does not go through") {
    Suite suite;
    const bool isClosed = GENERATE(false, true);
    portalBelow(suite.doors[1], GENERATE(0U, 1U)).isOpen = !isClosed;
    const auto crate = suite.addCrate({10, isClosed ? 0.0 : 3.0, 0});
    suite.manager().translate(*crate, {7, 0, 0});
    CHECK(suite.homeOf(crate) == "b");
    suite.manager().translate(*crate, {7, 0, 0});
    CHECK(suite.homeOf(crate) == "c");
}

TEST_CASE("a box or sphere portal is crossed on the way in and on the way out") {
    Suite suite;
    suite.addPortals(
        "b", "c", GENERATE(portal::Figure(cubeAround({15, 3, 0}, 2)), portal::Figure(BoundingSphered{{15, 3, 0}, 1})));
    const auto crate = suite.addCrate({13, 3, 0});
    suite.manager().translate(*crate, {2, 0, 0});
    CHECK(suite.homeOf(crate) == "c");
    suite.manager().translate(*crate, {2, 0, 0});
    CHECK(suite.homeOf(crate) == "b");
    suite.manager().translate(*crate, {-4, 0, 0});
    CHECK(suite.homeOf(crate) == "b");
}

TEST_CASE("a node that is teleported or starts outside finds its zone again") {
    Suite suite;
    suite.addZone("closet", cubeAround({-2, 0, 0}, 2));
    const auto crate = suite.addCrate({0, 50, 0});
    suite.manager().translate(*crate, {0, -48, 0});
    CHECK(suite.homeOf(crate) == "a");
    suite.manager().translate(*crate, {-2, -2, 0});
    CHECK(suite.homeOf(crate) == "closet");
    suite.manager().teleport(*crate, {10, 0, 0});
    suite.manager().teleport(*crate, {17, 0, 0});  // A path would have led to "c".
    CHECK(suite.homeOf(crate) == "b");
    suite.manager().teleport(*crate, {0, 0, 99});
    CHECK(suite.homeOf(crate) == "outside");
}

TEST_CASE("a portal that sweeps over a node takes it through and one that moves with it does not") {
    Suite suite;
    const auto bystander = suite.addCrate({14, 0, 0});
    suite.manager().translate(*suite.doors[1], {-2, 0, 0});
    CHECK(suite.homeOf(bystander) == "c");
    suite.manager().translate(*suite.root, {-3, 0, 0});
    CHECK(suite.homeOf(bystander) == "c");
    suite.manager().translate(*suite.root, {3, 0, 0});
    CHECK(suite.homeOf(bystander) == "c");
}

TEST_CASE("zones that move or come or go change the homes of what stays") {
    Building building;
    const auto ship = make<portal::Zone>();
    ship->name = "ship";
    ship->enclosure = cubeAround({}, 4);
    const auto hull = building.add(ship);
    const auto crate = building.addCrate({20, 0, 0});
    CHECK(building.shows({.eye = {20, -9, 0}, .center = {20, 0, 0}}, crate));
    building.manager().translate(*hull, {20, 0, 0});
    CHECK(building.homeOf(crate) == "ship");
    CHECK_FALSE(building.shows({.eye = {20, -9, 0}, .center = {20, 0, 0}}, crate));
    building.manager().detach(*hull, *ship);
    CHECK(building.homeOf(crate) == "outside");
    building.manager().attach(*hull, ship);
    CHECK(building.homeOf(crate) == "ship");
}

TEST_CASE("an anchored node keeps its home and visits only through portals") {
    Suite suite;
    const auto crate = suite.addCrate({0, 0, 0});
    const Instance& holder = *suite.objectOf(crate).parent;
    suite.manager().anchor(holder, "a");
    suite.manager().translate(*crate, {5, 0, 0});
    CHECK(suite.zonesVisitedBy(crate) == ZoneNames{"b"});
    suite.manager().translate(*crate, {25, 0, 0});
    CHECK(suite.homeOf(crate) == "a");
    CHECK(suite.zonesVisitedBy(crate).empty());
    CHECK(suite.shows({.eye = {0, 3, 0}, .center = {30, 0, 0}}, crate));
    CHECK_FALSE(suite.shows({.eye = {25, 0, 0}, .center = {30, 0, 0}}, crate));

    suite.manager().release(holder);
    CHECK(suite.homeOf(crate) == "c");
    CHECK(suite.shows({.eye = {25, 0, 0}, .center = {30, 0, 0}}, crate));
    CHECK(contains(errorOf([&] { suite.manager().anchor(holder, "attic"); }).what(), "\"attic\""));
}

TEST_CASE("the nodes below a zone are anchored in it") {
    Suite suite;
    const auto crate = suite.addCrate({0, 0, 0});
    suite.root->children.pop_back();
    suite.addZone("vault", cubeAround({0, 50, 0}, 2))->children = {crate};
    CHECK(suite.homeOf(crate) == "vault");
}

TEST_CASE("homes and answers are those of brute force while objects and portals move") {
    Chance chance(GENERATE(1U, 2U, 3U));
    Building building;
    building.addGrid({.columns = 3, .rows = 3, .cratesPerRoom = 4}, chance);
    portal::PortalManager& manager = building.manager();
    Instances objects;
    for (const Instance* child : manager.scene().root().children) {
        if (!child->children.empty() && child->children[0]->kind == ObjectKind::Geometry)
            objects.push_back(child->children[0]);
    }
    std::ranges::sort(objects, {}, &Instance::id);

    const BoundingBoxd site{{-9, -9, 0.5}, {29, 29, 3.5}};
    for (int step = 0; step < 150; ++step) {
        const Ref<MatrixTransform> crate = chance.among(building.crates);
        const Vec3d goal = chance.within(site);
        if (step % 4 == 0) manager.teleport(*crate, goal);
        manager.translate(*crate, goal - transformPoint({}, crate->matrix));
        manager.translate(*chance.among(building.doors), chance.direction() * 0.01);

        const long column = std::lround(goal.x / 10), row = std::lround(goal.y / 10);
        const bool isInside = std::min(column, row) >= 0 && std::max(column, row) < 3;
        CHECK(building.homeOf(crate) == (isInside ? std::to_string(column) + "," + std::to_string(row) : "outside"));

        const Region region = BoundingSphered{chance.within(site), chance.between(1, 8)};
        const Ray ray{chance.within(site), chance.direction()};
        Instances touched = objects, pierced = objects, hit;
        std::erase_if(touched, [&](const Instance* object) { return !touches(region, object->bounds); });
        std::erase_if(pierced, [&](const Instance* object) { return !firstHit(ray, object->bounds); });
        for (const RayHit& each : manager.castRay(ray)) hit.push_back(each.object);
        std::ranges::sort(hit, {}, &Instance::id);
        CHECK(manager.findIn(region) == touched);
        CHECK(hit == pierced);  // Every object fills its bounds.
    }
}

}  // namespace
}  // namespace osgserial::test
