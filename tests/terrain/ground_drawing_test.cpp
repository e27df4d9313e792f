#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/spatial/vectors.h>

#include <numbers>

#include "rendering/studio.h"
#include "worlds.h"

namespace osgserial::test {
namespace {

/// Looks at a Site from above, with -32 to 32 in the picture.
struct SiteStudio : Studio {
    explicit SiteStudio(const Site& site) {
        folder = site.folder.path();
        view.eye = {0, 0, 160};
        settings.lighting = Lighting::Off;
    }
};

Seen seenAt(const Shot& shot, double x, double y) { return shot.at(x / 16, y / 16); }

Ray rayThrough(const View& view, int side, double column, double row) {
    const Vec3d ahead = normalized(view.center - view.eye), right = normalized(cross(ahead, view.up));
    const double reach = std::tan(view.fieldOfView * std::numbers::pi / 360);
    return {view.eye, ahead + (right * (2 * column / side - 1) + cross(right, ahead) * (2 * row / side - 1)) * reach};
}

/// Shows one world from many places, and keeps its pages between them.
class Tour {
public:
    static constexpr int side = 96;

    Tour(const Site& site, const Ref<land::World>& world, std::uint64_t memory = 1 << 30) {
        canvas_->show({.root = world,
                       .registry = &standardRegistry(),
                       .folder = site.folder.path(),
                       .onWarning = warnings.collector(),
                       .memoryBudget = memory});
    }

    Shot from(const View& view, double lodScale = 1) {
        return {
            canvas_->draw(view, {.width = side, .height = side, .lighting = Lighting::Off, .lodScale = lodScale}, 1)};
    }

    Warnings warnings;

private:
    std::unique_ptr<Canvas> canvas_ = std::make_unique<Canvas>();
};

/// Around the origin, on a border, and a single cell.
bool isInAPit(const land::Sample& cell) {
    return (std::abs(cell.x - 33) < 4 && std::abs(cell.y - 31) < 3) || (cell.x / 4 == 8 && cell.y / 4 == 12) ||
           cell == land::Sample{13, 19};
}

/// Whether the ray enters the box of all heights from above, and leaves it below, without coming over a hole or the
/// world's edge. Then it meets the ground, however coarse that is.
bool mustMeetGround(const Ray& ray, const land::World& world) {
    if (ray.direction.z > -1e-3) return false;
    const auto& [low, high] = world.extent;
    const auto placeOf = [&](double z) { return std::max((z - ray.origin.z) / ray.direction.z, 0.0); };
    const Vec3d start = ray.at(placeOf(high.z)), end = ray.at(placeOf(low.z));
    for (const Vec3d& point : {start, end}) {
        if (std::min({point.x - low.x, point.y - low.y, high.x - point.x, high.y - point.y}) < 0.1) return false;
    }
    for (const BoundingBoxd& pit :
         {BoundingBoxd{{-2.1, -3.1, low.z}, {5.1, 2.1, high.z}}, BoundingBoxd{{-0.1, 15.9, low.z}, {4.1, 20.1, high.z}},
          BoundingBoxd{{-19.1, -13.1, low.z}, {-17.9, -11.9, high.z}}}) {
        if (firstHit(ray, pit)) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("no background shows through the ground from many cameras and levels of detail") {
    Site site;
    site.recipe = {.samples = {97, 90}, .firstSlot = {-1, -1}, .height = craggyHeight, .isHole = isInAPit};
    site.build();
    Tour tour(site, site.world);
    std::set<std::uint64_t> triangleCounts;
    int examined = 0, cracks = 0;
    for (int number = 0; number < 40; ++number) {
        const auto dice = [&](int which) { return scatterAt(number, which); };
        View view{{90 * dice(0) - 28, 80 * dice(1) - 28, 7 + 50 * std::pow(dice(2), 2)},
                  {50 * dice(3) - 10, 50 * dice(4) - 10, 0},
                  {0, 0, 1},
                  60};
        if (number < 4)
            view = {{16.0 * number, 0, 40}, {16.0 * number, 0, 0}, {0.1 * number, 1, 0}, 60};  // Over seams.
        for (const double lodScale : {0.3, 1.0, 3.0, 8.0, 30.0}) {
            const Shot shot = tour.from(view, lodScale);
            triangleCounts.insert(shot.picture.statistics.triangles);
            for (int pixel = 0; pixel < Tour::side * Tour::side; ++pixel) {
                const int column = pixel % Tour::side, row = pixel / Tour::side;
                const bool isGround = shot.picture.image->data[static_cast<std::size_t>(pixel) * 4] > 128;
                examined += isGround ? 1 : 0;
                if (!isGround && mustMeetGround(rayThrough(view, Tour::side, column + 0.5, row + 0.5), *site.world))
                    ++cracks;
            }
        }
    }
    CHECK(cracks == 0);
    CHECK(examined > 1'000'000);
    CHECK(triangleCounts.size() > 150);
    CHECK(tour.warnings.lines.empty());
}

TEST_CASE("a hole has the same cells at every level of detail and after its page was dropped") {
    Site site;
    site.world->loadRadius = site.world->holdRadius = 50;
    site.recipe.samples = {321, 65};
    site.recipe.height = [](const land::Sample& at) { return craggyHeight(at) / 100; };
    site.recipe.isHole = isInAPit;
    site.build();
    Tour tour(site, site.world);
    const View above{{0, 0, 48}, {}, {0, 1, 0}, 90}, farAway{{280, 0, 48}, {280, 0, 0}, {0, 1, 0}, 90};
    std::set<std::uint64_t> triangleCounts, loads;
    for (const double lodScale : {1e-6, 0.01, 1e6}) {
        const Shot shot = tour.from(above, lodScale);
        triangleCounts.insert(shot.picture.statistics.triangles);
        int wrongCells = 0;
        for (int row = 0; row < 64; ++row) {
            for (int column = 0; column < 64; ++column)
                wrongCells += (shot.pixel(column + 16, row + 16) == backdrop) == isInAPit({column, row}) ? 0 : 1;
        }
        CHECK(wrongCells == 0);
        tour.from(farAway);
        loads.insert(tour.from(farAway).picture.statistics.pages.loads);
    }
    CHECK(triangleCounts.size() == 3);
    CHECK(loads.size() == 3);
}

TEST_CASE("no skirt shows through a hole") {
    Site site;
    // Level ground, but the coarser levels dip far down on the borders of patches, so skirts are long.
    site.recipe.height = [](const land::Sample& at) { return at.x % 16 == 0 && at.y == 48 ? -20.0F : 0.0F; };
    site.recipe.isHole = [](const land::Sample& cell) {
        return cell.x >= 26 && cell.x < 38 && cell.y >= 30 && cell.y < 40;
    };
    site.world->pixelError = 0;
    site.build();
    Tour tour(site, site.world);
    for (const Vec3d& eye : {Vec3d{9, -12, 9}, Vec3d{-14, -6, 14}, Vec3d{20, 4, 6}}) {
        const View view{eye, {0, 3, 0}, {0, 0, 1}, 40};
        const Shot shot = tour.from(view);
        int inHole = 0, covered = 0;
        for (int pixel = 0; pixel < Tour::side * Tour::side; ++pixel) {
            const int column = pixel % Tour::side, row = pixel / Tour::side;
            const Ray ray = rayThrough(view, Tour::side, column + 0.5, row + 0.5);
            const Vec3d point = ray.at(-eye.z / ray.direction.z);
            if (ray.direction.z >= 0 || std::abs(point.x) > 5.9 || std::abs(point.y - 3) > 4.9) continue;
            const auto meetsDip = [&](double x) {
                return !!firstHit(ray, BoundingBoxd{{x - 1, 15, -20}, {x + 1, 17, 0}});
            };
            if (std::ranges::any_of(std::array{-32, -16, 0, 16, 32}, meetsDip)) continue;
            ++inHole;
            covered += shot.pixel(column, row) == backdrop ? 0 : 1;
        }
        CHECK(inHole > 500);
        CHECK(covered == 0);
    }
}

TEST_CASE("closed holes are drawn as ground and an edit shows before it is saved") {
    Site site;
    site.recipe.isHole = isInAPit;
    land::Editor editor(standardRegistry(), site.build());
    const SiteStudio studio(site);
    const int open = studio.shoot(editor.world()).covered();
    CHECK(open == 64 * 64 - 35 - 16 - 1);
    editor.setHole({20, 20}, true);
    CHECK(studio.shoot(editor.world()).covered() == open - 1);
    editor.world()->holesAreOpen = false;
    CHECK(studio.shoot(editor.world()).covered() == 64 * 64);
}

TEST_CASE("a level of detail is drawn once its error is small enough on screen") {
    Site site;
    site.recipe = {.samples = {33, 33}, .height = [](const land::Sample& at) {
                       return at == land::Sample{5, 5} ? 4.0F : 0.0F;
                   }};
    site.build();
    Tour tour(site, site.world);
    // With this lens a length of 4 covers 2 pixels at a distance of 96, or a little more by the renderer's measure.
    const auto trianglesFrom = [&](double distance) {
        return tour.from({{5, 5, 4 + distance}, {5, 5, 0}, {0, 1, 0}, 90}).picture.statistics.triangles;
    };
    constexpr std::uint64_t coarsest = 8 + 16;  // The ground and its skirt.
    CHECK(trianglesFrom(90) > 128);
    CHECK(trianglesFrom(140) == coarsest);
}

TEST_CASE("a world that is seen from afar fits a budget that its finest levels do not") {
    Site site;
    site.world->layout = {129, 9, 33};
    site.addLayers({{1, 1, 1}, {1, 0, 0}});
    site.recipe = {.samples = {513, 513}, .height = craggyHeight};
    site.recipe.blend = [](const Vec3d& point, const Vec3d&) {
        return point.x < 200 ? Vec4f{1, 0, 0, 0} : Vec4f{0, 1, 0, 0};
    };
    site.build();
    Tour tour(site, site.world, 4 << 20);
    const Shot whole = tour.from({{256, 256, 250}, {256, 256, 0}, {0, 1, 0}, 90});
    CHECK(whole.covered() == Tour::side * Tour::side);
    CHECK(whole.pixel(34, 48) == white);
    CHECK(whole.pixel(40, 48) == red);
    CHECK(tour.warnings.lines.empty());

    const View close{{64, 64, 30}, {64, 64, 0}, {0, 1, 0}, 40};
    const std::uint64_t triangles = tour.from(close).picture.statistics.triangles;
    CHECK(triangles > 2048);
    CHECK(triangles == Tour(site, site.world).from(close).picture.statistics.triangles);
}

TEST_CASE("four layers are mixed by the blend map and give way to the composite map") {
    Site site;
    site.addLayers({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}});
    site.world->layers[3]->texture = stripes({white, white, white, white, black, black, black, black});
    site.world->layers[3]->size = 24;
    site.recipe.blend = [](const Vec3d& point, const Vec3d&) {
        return point.y > 0 ? Vec4f{0, 0, 0, 1} : point.x > 0 ? Vec4f{0, 0.25F, 0.25F, 0} : Vec4f{1, 0, 0, 0};
    };
    site.build();
    const SiteStudio studio(site);
    const Shot near = studio.shoot(site.world);
    CHECK(seenAt(near, -16, -16) == red);
    CHECK(seenAt(near, 16, -16) == Vec4f{0, 0.5F, 0.5F, 1});
    for (const double x : {-18, 6, 30}) CHECK(seenAt(near, x, 16) == white);
    for (const double x : {-30, -6, 18}) CHECK(seenAt(near, x, 16) == black);

    site.world->compositeDistance = 100;
    for (const Ref<Node>& scene : std::vector<Ref<Node>>{site.world, site.tile({0, 0})})
        CHECK(seenAt(studio.shoot(scene), 6, 16) == Vec4f{0.5F, 0.5F, 0.5F, 1});
}

TEST_CASE("the ground takes its colour map and the lights and shadows and fog of the scene") {
    Site site;
    site.addLayers({{1, 1, 1}});
    site.recipe.color = [](const Vec3d&) { return Vec3f{1, 0.5F, 0}; };
    site.recipe.height = [](const land::Sample& at) { return at.x == 8 ? 12.0F : 0.0F; };
    site.world->sun = {-1, 0, 1};
    const auto light = make<Light>();
    light->position = {-1, 0, 1, 0};
    light->diffuse = white;
    light->ambient = black;
    const auto sun = make<LightSource>();
    sun->light = light;
    site.world->children = {sun};
    site.build();
    SiteStudio studio(site);
    const auto orange = [](float brightness) { return Vec4f{brightness, brightness / 2, 0, 1}; };
    CHECK(seenAt(studio.shoot(site.world), -18, 0) == orange(1));

    studio.settings.lighting = Lighting::Auto;
    const Shot lit = studio.shoot(site.world);
    CHECK(seenAt(lit, 10, 0) == orange(0.1F + 0.707F));
    CHECK(seenAt(lit, -18, 0) == orange(0.1F));

    site.world->layers[0]->normalMap = stripes({{1, 0.5F, 1, 1}});  // At right angles to the sun.
    CHECK(seenAt(studio.shoot(site.world), 10, 0) == orange(0.1F));

    Fog& fog = attach<Fog>(*site.world);
    fog.mode = Fog::Mode::Linear;
    fog.end = 320;
    fog.color = blue;
    setMode(*site.world, GlEnum::Fog);
    studio.settings.lighting = Lighting::Off;
    CHECK(seenAt(studio.shoot(site.world), 10, 0) == Vec4f{0.5F, 0.25F, 0.5F, 1});
}

TEST_CASE("shading does not jump at the border of two tiles") {
    Site site;
    site.recipe.height = [](const land::Sample& at) { return static_cast<float>(std::abs(at.x - 32)); };
    site.build();
    SiteStudio studio(site);
    studio.settings.lighting = Lighting::Auto;
    studio.view = {{0.5, 8, 1}, {0, 8, 0}, {0, 1, 0}, 1};
    const Shot shot = studio.shoot(site.world);
    CHECK(shot.pixel(28, 32) == shot.pixel(35, 32).color);
    CHECK(shot.pixel(28, 32) == Vec4f{0.57F, 0.57F, 0.57F, 1});  // Level ground under the slanting headlight.
}

TEST_CASE("a damaged or missing tile is reported once and the others are drawn") {
    Site site;
    site.build();
    const Ref<land::Tile> tile = site.tile({0, 0});
    tile->heights.resize(5);
    write(tile, site.folder / "tiles/0_0.osgb");
    const bool isMissing = GENERATE(false, true);
    if (isMissing) std::filesystem::remove(site.folder / "tiles/0_0.osgb");
    const Shot shot = SiteStudio(site).shoot(site.world);
    CHECK(shot.covered() == 3 * 32 * 32);
    REQUIRE(shot.warnings.size() == 1);
    CHECK(contains(shot.warnings[0], "0_0.osgb"));
    CHECK(contains(shot.warnings[0], "5 heights") != isMissing);
}

}  // namespace osgserial::test
