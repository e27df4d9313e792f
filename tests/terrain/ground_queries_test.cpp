#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/vectors.h>

#include "worlds.h"

namespace osgserial::test {
namespace {

bool isInCellar(const land::Sample& cell) { return cell.x >= 28 && cell.x < 40 && cell.y >= 20 && cell.y < 26; }

/// In a Site with these heights and holes.
std::vector<Triangle> craggyTriangles(const land::Sample& samples) {
    const auto pointOf = [](int column, int row) {
        return Vec3d{column - 32.0, row - 32.0, craggyHeight({column, row})};
    };
    std::vector<Triangle> triangles;
    for (int row = 0; row + 1 < samples.y; ++row) {
        for (int column = 0; column + 1 < samples.x; ++column) {
            if (isInCellar({column, row})) continue;
            triangles.push_back({pointOf(column, row), pointOf(column + 1, row), pointOf(column + 1, row + 1)});
            triangles.push_back({pointOf(column, row), pointOf(column + 1, row + 1), pointOf(column, row + 1)});
        }
    }
    return triangles;
}

struct CraggySite : Site {
    CraggySite() {
        recipe.samples = {50, 45};
        recipe.height = craggyHeight;
        recipe.isHole = isInCellar;
    }
};

}  // namespace

TEST_CASE("rays hit the ground where they hit its triangles and pass through holes") {
    CraggySite site;
    const land::Editor editor(standardRegistry(), site.build());
    const std::vector<Triangle> triangles = craggyTriangles(site.recipe.samples);
    int hits = 0;
    for (int i = 0; i < 400; ++i) {
        const auto pointNumber = [&](int which) {
            return Vec3d{70 * scatterAt(i, which) - 42, 70 * scatterAt(i, which + 1) - 42,
                         24 * scatterAt(i, which + 2) - 8};
        };
        const Ray ray{pointNumber(0), pointNumber(3) - pointNumber(0), i % 2 == 0 ? 1.0 : 100.0};
        double nearest = 1000;
        for (const Triangle& triangle : triangles) nearest = std::min(nearest, firstHit(ray, triangle).value_or(1000));
        const std::optional<Collider::Hit> hit = editor.world()->intersect(ray);
        CAPTURE(i);
        CHECK(std::abs((hit ? hit->place : 1000) - nearest) < 1e-6);
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 100);
}

TEST_CASE("the height at each sample is the one that was given and none is outside the world") {
    CraggySite site;
    site.recipe.isHole = {};
    site.world->layout.spacing = 0.3;
    land::Editor editor(standardRegistry(), site.build());
    double worst = 0;
    for (int row = 0; row < 45; ++row) {
        for (int column = 0; column < 50; ++column) {
            const double found = editor.heightAt((column - 32) * 0.3, (row - 32) * 0.3).value_or(1000);
            worst = std::max(worst, std::abs(found - craggyHeight({column, row})));
        }
    }
    CHECK(worst < 1e-5);
    CHECK_FALSE(editor.heightAt(17.1 * 0.3, 0));
    CHECK_FALSE(editor.heightAt(1e300, std::nan("")));
}

TEST_CASE("every manager finds the ground as world geometry") {
    CraggySite site;
    const land::Editor editor(standardRegistry(), site.build());
    ManagedScene scene(standardRegistry(), editor.world());
    SceneManager& manager = scene.createManager(GENERATE("generic", "octree", "terrain"));
    const double height = craggyHeight({10, 12});

    const std::optional<RayHit> ground = manager.groundUnder({-22, -20, 100});
    REQUIRE(ground);
    CHECK(ground->object->kind == ObjectKind::World);
    CHECK(std::abs(ground->point.z - height) < 1e-6);
    CHECK(ground->normal.z > 0);
    CHECK(manager.findIn(BoundingSphered{{-22, -20, height + 0.1}, 0.2}).size() == 1);
    CHECK(manager.findIn(BoundingSphered{{-22, -20, height + 3}, 0.2}).empty());

    const Vec3d overCellar{2, -9, craggyHeight({34, 23}) + 0.1};
    CHECK_FALSE(manager.groundUnder(overCellar));
    CHECK(manager.findIn(BoundingSphered{overCellar, 1}).empty());
    editor.world()->holesAreOpen = false;
    CHECK(manager.groundUnder(overCellar));
    CHECK(manager.findIn(BoundingSphered{overCellar, 1}).size() == 1);
}

TEST_CASE("the terrain manager counts and outlines tiles") {
    Site site;
    site.build();
    ManagedScene scene(standardRegistry(), site.world);
    SceneManager& manager = scene.createManager("terrain");
    std::map<std::string, std::size_t> counts;
    for (const auto& [name, value] : manager.findVisible({{{16, 16, 20}, {16, 16, 0}, {0, 1, 0}}}).counts)
        counts[name] = value;
    CHECK(counts["tiles in sight"] == 1);
    CHECK(counts["tiles culled"] == 3);
    CHECK(manager.outlines().back().kind == "tile");
    CHECK(manager.outlines().back().lines.size() == 4 * 12);
}

TEST_CASE("a world a billion tiles from the origin still has exact heights") {
    Site site;
    site.recipe.firstSlot = {-1'000'000'000, 1'000'000'000};
    site.recipe.height = craggyHeight;
    land::Editor editor(standardRegistry(), site.build());
    CHECK(std::abs(editor.heightAt(-32e9 + 40, 32e9 + 3).value() - craggyHeight({40, 3})) < 1e-5);
    CHECK(editor.height({-32'000'000'000 + 40, 32'000'000'000 + 3}) == craggyHeight({40, 3}));
}

}  // namespace osgserial::test
