#include <osgserial/scene/lod.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/world_geometry.h>

#include <algorithm>

#include "yard.h"

namespace osgserial::test {
namespace {

constexpr Ray alongX{{-10, 0, 0}, {2, 0, 0}};

struct Buoy : Node, CustomDrawing {
    Ref<Node> drawing() const override { return placedAt({3, 0, 0}, crate("float")); }
};

/// One triangle at z = -5, which counts how often it is asked.
struct Seabed : Node, WorldGeometry {
    BoundingBoxd bounds() const override { return {{-90, -90, -5}, {90, 90, 0}}; }
    std::optional<Hit> intersect(const Ray& ray) const override {
        ++questions;
        const std::optional<double> place = firstHit(ray, floor);
        return place ? std::optional(Hit{*place, {0, 0, -3}}) : std::nullopt;
    }
    bool anyTriangle(const BoundingBoxd&, const std::function<bool(const Triangle&)>& accepts) const override {
        ++questions;
        return accepts(floor);
    }

    Triangle floor{{{-90, -90, -5}, {90, -90, -5}, {0, 90, -5}}};
    mutable int questions = 0;
};

}  // namespace

TEST_CASE("a ray gives distance and point and normal with the nearest first") {
    const auto stretched = placedAt({5, 0, 0}, crate("far"));
    stretched->matrix = rotationMatrix({0, 0, 1, 2}) * scalingMatrix({4, 1, 1}) * stretched->matrix;
    Yard yard(holding({stretched, crate("near"), crate("aside", {0, 3, 0})}), EACH_MANAGER);
    const std::vector<RayHit> hits = yard.manager.castRay(alongX);
    REQUIRE(namesOf(hits) == Names{"near", "far"});
    CHECK(hits[0].distance == 9.5);
    CHECK(hits[0].point == Vec3d{-0.5, 0, 0});
    CHECK(hits[0].normal == Vec3d{-1, 0, 0});
    CHECK(isNear(hits[1].normal, normalized(Vec3d{-0.8 / 4, 0.6, 0})));
    CHECK(hits[1].object->path().at(1) == stretched);

    CHECK(namesOf(yard.manager.castRay(alongX, {}, 1)) == Names{"near"});
    CHECK(namesOf(yard.manager.castRay({alongX.origin, alongX.direction, 5})) == Names{"near"});
    CHECK(yard.manager.castRay({{-10, 0.5, 0.5}, {1e-300, 0, 0}}).at(0).distance == 9.5);
    CHECK(contains(errorOf([&] { yard.manager.castRay({}); }).what(), "zero"));
    CHECK(contains(errorOf([&] { yard.manager.castRay({{NAN, 0, 0}, {1, 0, 0}}); }).what(), "not finite"));
    CHECK(contains(errorOf([&] { yard.manager.findIn(BoundingSphered{{}, HUGE_VAL}); }).what(), "not finite"));
}

TEST_CASE("custom drawings and flattened shapes are hit as they are drawn") {
    const auto flat = holding<MatrixTransform>({crate("flat")});
    flat->matrix = scalingMatrix({0, 1, 1});
    const std::vector<RayHit> hits = Yard(holding({make<Buoy>(), flat})).manager.castRay(alongX);
    REQUIRE(hits.size() == 2);
    CHECK(hits[0].distance == 10);
    CHECK(hits[1].distance == 12.5);
}

TEST_CASE("light points are found in a region as the points of a mesh are") {
    const auto runway = make<sim::LightPointNode>();
    runway->lightPoints.emplace_back().position = {3, 0, 0};
    Yard yard(placedAt({1, 0, 0}, runway));
    CHECK(yard.manager.findIn(BoundingSphered{{4, 0, 0}, 0.5}, {.kinds = ObjectKind::Geometry}).size() == 1);
    CHECK(yard.manager.findIn(BoundingSphered{{3, 0, 0}, 0.5}).empty());
    CHECK(yard.manager.castRay(alongX).empty());
}

TEST_CASE("an exact query tests triangles and not boxes") {
    Yard yard(holding({crate<Sphere>("ball"), crate("crate", {1.3F, 1.3F, 1.3F})}), EACH_MANAGER);
    const auto isFound = [&](const Region& region, bool isExact) {
        return namesOf(yard.manager.findIn(region, {.isExact = isExact})) == Names{"ball"};
    };
    const auto regionsFrom = [](double low) {
        return std::vector<Region>{BoundingBoxd{{-3, -3, -3}, {-low, -low, -low}},
                                   BoundingSphered{{-2, -2, -2}, (2 - low) * std::sqrt(3)},
                                   ConvexVolume{{{-1, -1, -1, -3 * low}}}};
    };
    for (const Region& offTheBall : regionsFrom(0.7)) CHECK((isFound(offTheBall, false) && !isFound(offTheBall, true)));
    for (const Region& intoTheBall : regionsFrom(0.5)) CHECK(isFound(intoTheBall, true));
    CHECK(yard.manager.castRay({{-0.9, -0.9, 5}, {0, 0, -1}}).empty());
    CHECK(yard.manager.findPairs().size() == 1);
    CHECK(yard.manager.findPairs({.isExact = true}).empty());
}

TEST_CASE("masks and a listener that stops spare the geometry from being tested") {
    const auto seabed = make<Seabed>();
    const auto harbour = holding({seabed});
    harbour->nodeMask = 1;
    seabed->nodeMask = 2;
    Yard yard(holding({harbour, crate("boat", {0, 0, 4}), crate("net", {0, 0, 4})}), EACH_MANAGER);
    const Ray down{{0, 0, 9}, {0, 0, -1}};
    CHECK(yard.manager.castRay(down, {.nodeMask = 2}).size() == 2);
    CHECK(yard.manager.castRay(down, {.kinds = ObjectKind::Geometry | ObjectKind::Light}).size() == 2);
    CHECK(yard.manager.findIn(everywhere, {.nodeMask = 1}).size() == 2);
    int calls = 0;
    const auto once = [&](const auto&...) { return ++calls < 0; };
    yard.manager.castRay(down, {}, once);
    yard.manager.findIn(everywhere, {.kinds = ObjectKind::Geometry}, once);
    CHECK(calls == 2);
    CHECK(seabed->questions == 0);

    const RayHit bottom = yard.manager.castRay(down, {.nodeMask = 3}).at(2);
    CHECK(bottom.object->kind == ObjectKind::World);
    CHECK(bottom.distance == 14);
    CHECK(bottom.normal == Vec3d{0, 0, 1});
}

TEST_CASE("world geometry is the ground and is touched only at its surface") {
    Yard yard(holding({slope(), crate("hut", {4, 5, 4}), crate("kite", {2, 5, 8}), crate("raft", {20, 5, 0})}),
              EACH_MANAGER);
    const auto heightAt = [&](const Vec3d& point) { return yard.manager.groundUnder(point).value().point.z; };
    CHECK(isNear(heightAt({2, 5, HUGE_VAL}), 2));
    CHECK(isNear(heightAt({20, 5, HUGE_VAL}), 0.5));
    CHECK(isNear(yard.manager.groundUnder({7, 1, 10}).value().distance, 3));
    CHECK_FALSE(yard.manager.groundUnder({7, 1, 6}));
    CHECK_FALSE(yard.manager.groundUnder({-7, 1, HUGE_VAL}));

    CHECK(namesOf(yard.manager.findIn(BoundingSphered{{2, 5, 8}, 1})) == Names{"kite"});
    const auto pairs = yard.manager.findPairs();
    REQUIRE(pairs.size() == 1);
    CHECK(namesOf(Instances{pairs[0][0], pairs[0][1]}) == Names{"slope", "hut"});
}

TEST_CASE("a terrain tile is world geometry at its terrain's scale") {
    const auto layer = make<terrain::HeightFieldLayer>();
    layer->heightField = slopingField();
    const auto tile = make<terrain::TerrainTile>();
    tile->elevationLayer = layer;
    tile->locator = make<terrain::Locator>();
    tile->locator->transform = scalingMatrix({100, 100, 1});
    const auto land = holding<terrain::Terrain>({tile});
    land->verticalScale = 3;
    Yard yard(land, EACH_MANAGER);
    const RayHit ground = yard.manager.groundUnder({90, 20, HUGE_VAL}).value();
    CHECK(ground.object->kind == ObjectKind::World);
    CHECK(isNear(ground.point.z, 27));
}

TEST_CASE("a query sees the finest level and no head-up display") {
    const auto levels = holding<LOD>({crate("coarse"), crate("fine"), crate("always")});
    levels->ranges = {{50, 1000}, {0, 50}, {0, 1000}};
    const auto display = placedAt({}, crate("dial"));
    display->referenceFrame = ReferenceFrame::Absolute;
    Yard yard(holding({levels, display}), EACH_MANAGER);
    CHECK(namesOf(yard.manager.findIn(everywhere)) == Names{"fine", "always"});
    levels->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    yard.manager.refresh(*levels);
    CHECK(yard.manager.castRay(alongX).size() == 2);
    CHECK(std::ranges::count(namesOf(yard.manager.castRay(alongX)), "coarse") == 1);
}

}  // namespace osgserial::test
