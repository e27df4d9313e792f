#include <osgserial/scene/drawable.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/shape.h>
#include <osgserial/spatial/levels_by_error.h>
#include <osgserial/spatial/visitor.h>

#include "worlds.h"

namespace osgserial::test {
namespace {

std::string refusalOf(const land::Layout& layout) {
    return errorOf([&] { requireValid(layout); }).what();
}

std::vector<std::size_t> groundTrianglesByLevel(const LevelsByError& levels) {
    std::vector<std::size_t> counts;
    for (const Ref<Node>& level : levels.children) {
        if (const auto ground = as<Geometry>(as<Group>(level)->children.front()))
            counts.push_back(as<DrawElementsUShort>(ground->primitiveSets.front())->indices.size() / 3);
    }
    return counts;
}

}  // namespace

TEST_CASE("a tile of 129 with batches from 5 to 33 has 6 levels in a tree that is 3 deep") {
    Site site;
    site.world->layout = {129, 5, 33};
    CHECK(site.world->layout.levelCount() == 6);
    CHECK(site.world->layout.treeDepth() == 3);

    site.recipe.samples = {129, 129};
    site.build();
    std::map<std::vector<std::size_t>, int> nodes;
    forEachNode<LevelsByError>(site.tile({-1, -1})->drawing(),
                               [&](const LevelsByError& levels) { ++nodes[groundTrianglesByLevel(levels)]; });
    CHECK(nodes == decltype(nodes){{{2048, 512, 128, 32}, 16}, {{32}, 1 + 4}});
}

TEST_CASE("sizes that do not fit are refused with the nearest that do") {
    CHECK(contains(refusalOf({256, 17, 65}), "nearest are 129 and 257"));
    CHECK(contains(refusalOf({513, 17, 257}), "nearest is 129"));
    CHECK(contains(refusalOf({33, 17, 65}), "nearest is 33"));
    CHECK(contains(refusalOf({129, 65, 33}), "nearest is 33"));
    CHECK(contains(refusalOf({129, 6, 33}), "nearest are 5 and 9"));
    CHECK(contains(refusalOf({4097, 3, 3}), "nearest is 17"));
    CHECK(contains(refusalOf({INT32_MIN, 3, 3}), "nearest is 3"));
    CHECK(contains(refusalOf({129, 5, 33, 0}), "spacing"));
}

TEST_CASE("holes that take more vertices than 16 bits count are split into batches") {
    Site site;
    site.world->layout = {257, 129, 129};
    site.recipe.samples = {257, 257};
    site.recipe.isHole = [](const land::Sample& cell) { return cell.x % 2 == 1 && cell.y % 2 == 1; };
    site.build();
    const Ref<Node> drawing = site.tile({-1, -1})->drawing();
    std::vector<std::size_t> triangles;
    forEachNode<LevelsByError>(drawing, [&](const LevelsByError& levels) {
        if (!triangles.empty()) return;
        forEachNode<Geometry>(levels.children.back(), [&](const Geometry& batch) {
            if (batch.stateSet) return;
            CHECK(as<Vec3Array>(batch.vertexArray)->elements.size() <= 65536);
            triangles.push_back(as<DrawElementsUShort>(batch.primitiveSets.front())->indices.size() / 3);
        });
    });
    REQUIRE(triangles.size() == 2);
    CHECK(triangles[0] + triangles[1] == 2 * 256 * 256 * 3 / 4);
}

TEST_CASE("heights that do not fill their tiles keep their extent") {
    Site site;
    site.recipe = {.samples = {40, 34}, .firstSlot = {-3, 2}, .height = craggyHeight};
    site.world->layout.spacing = 2;
    site.build();
    CHECK(site.folder.files() == std::vector<std::string>{"tiles/-2_2.osgb", "tiles/-2_3.osgb", "tiles/-3_2.osgb",
                                                          "tiles/-3_3.osgb", "world.osgb"});
    const BoundingBoxd& extent = site.world->extent;
    CHECK(Vec4d{extent.minimum.x, extent.minimum.y, extent.maximum.x, extent.maximum.y} == Vec4d{-192, 128, -114, 194});
    CHECK(site.tile({-2, 3})->cutOff == Vec2i{25, 31});
    CHECK(site.tile({-2, 3})->height(7, 1) == craggyHeight({39, 33}));
    CHECK(site.tile({-2, 2})->height(-1, 5) == craggyHeight({31, 5}));
}

TEST_CASE("a shadow runs on across the borders of tiles and has the length that the sun gives it") {
    const Vec2i away = GENERATE(Vec2i{1, 0}, Vec2i{-1, 0}, Vec2i{0, 1}, Vec2i{0, -1}, Vec2i{1, -1});
    Site site;
    site.world->sun = {-2.0 * away.x, -2.0 * away.y, 1};
    site.recipe.height = [&](const land::Sample& at) {  // A pillar, 8 cells before the origin.
        return std::max(std::abs(at.x - 32 + 8 * away.x), std::abs(at.y - 32 + 8 * away.y)) <= 2 ? 12.0F : 0.0F;
    };
    site.build();
    const auto sunlightAt = [&](int steps, int aside = 0) {
        const int x = steps * away.x + aside * away.y, y = steps * away.y - aside * away.x;
        return byteIn(*site.tile({x < 0 ? -1 : 0, y < 0 ? -1 : 0})->lightMap, (x + 32) % 32, (y + 32) % 32);
    };
    for (const int steps : {-4, -1, 0, 1, 14}) CHECK(sunlightAt(steps) == 0);
    for (const int steps : {-14, -8, 22}) CHECK(sunlightAt(steps) == 255);
    CHECK(sunlightAt(5, 5) == 255);
}

TEST_CASE("neighbours have the same light and blend along their border") {
    Site site;
    site.world->sun = {-0.7, 0.4, 0.3};
    site.recipe.height = craggyHeight;
    site.recipe.blend = [](const Vec3d&, const Vec3d& normal) { return Vec4f{static_cast<float>(normal.z)}; };
    site.build();
    const Ref<land::Tile> west = site.tile({-1, 0}), east = site.tile({0, 0});
    for (const auto map : {&land::Tile::lightMap, &land::Tile::blendMap}) {
        std::set<int> values;
        for (int row = 0; row <= 32; ++row) {
            CHECK(byteIn(*((*west).*map), 32, row) == byteIn(*((*east).*map), 0, row));
            values.insert(byteIn(*((*east).*map), 0, row));
        }
        CHECK(values.size() > 2);
    }
}

TEST_CASE("an object casts its shadow into the light map of another tile") {
    Site site;
    site.world->sun = {-1, 0, 1};
    site.recipe.mapDetail = 2;
    const auto ball = make<Sphere>();
    ball->center = {-10, 8, 20};
    ball->radius = 3;
    const auto balloon = make<ShapeDrawable>();
    balloon->shape = ball;
    site.world->children = {balloon};
    site.build();
    const Ref<Image> light = site.tile({0, 0})->lightMap;
    CHECK(light->width == 65);
    CHECK(byteIn(*light, 20, 16) == 0);
    CHECK(byteIn(*light, 20, 24) == 255);
    CHECK(byteIn(*light, 32, 16) == 255);
}

TEST_CASE("the files of a world do not depend on the number of threads") {
    std::array<Site, 2> sites;
    for (unsigned i = 0; i < 2; ++i) {
        sites[i].world->sun = {1, 2, 1};
        sites[i].recipe.height = craggyHeight;
        sites[i].build({.threads = 1 + 3 * i});
    }
    REQUIRE(sites[0].folder.files().size() == 5);
    for (const std::string& name : sites[0].folder.files())
        CHECK(isSameList(sites[0].folder.read(name), sites[1].folder.read(name)));
}

TEST_CASE("a build that fails leaves nothing behind and replaces nothing") {
    Site site;
    const auto giveUp = [](std::size_t done, std::size_t total) {
        if (done == total - 1) throw Error(ErrorCode::Io, "enough");
    };
    const auto buildBelow = [&] {
        buildWorld(standardRegistry(), site.world, site.recipe, site.folder / "a/b", {.onProgress = giveUp});
    };
    CHECK(contains(errorOf(buildBelow).what(), "enough"));
    CHECK(is_empty(site.folder.path()));

    site.folder.write("tiles/mine", "precious");
    CHECK(contains(errorOf([&] { site.build(); }).what(), "new or empty"));
    CHECK(site.folder.read("tiles/mine") == "precious");
}

}  // namespace osgserial::test
