#include <osgserial/assets/raster.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/editing/editing.h>
#include <osgserial/folders/overview.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/texture.h>
#include <osgserial/spatial/shown.h>

#include <cmath>
#include <map>
#include <mutex>

#include "support/surveys.h"
#include "tiles.h"

namespace osgserial::test {
namespace {

struct Spot {
    double height;
    Vec4ub color;
};

/// A page as a viewer shows it from above.
struct PageView {
    explicit PageView(const Document& scene) {
        forEachShown(scene.root, {}, [&](const Shown& item) {
            REQUIRE(shadingOf(item.geometry, item.state) != Shading::Lit);
            const Bytes& file = item.state.attribute<Texture2D>(0)->image->data;
            picture = Raster::of(*decodeImage(standardRegistry(), file, Limits().maxImageBytes)).value();
            const VertexPositions positions(item.geometry);
            const auto& texCoords = as<Vec2Array>(item.geometry.texCoordArrays.at(0))->elements;
            const PrimitiveRun run = runsOf(item.geometry).at(0);
            for (std::uint64_t i = 0; i < run.count; ++i) {
                corners.emplace_back(transformPoint(positions.find(run.vertex(i)).value(), item.toWorld),
                                     texCoords.at(static_cast<std::size_t>(run.vertex(i))));
            }
        });
    }

    std::optional<Spot> at(double x, double y) const {
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            const auto areaTo = [&](std::size_t corner) {
                const Vec3d point{x, y, 0};
                return cross(corners[i + (corner + 1) % 3].first - point, corners[i + (corner + 2) % 3].first - point)
                    .z;
            };
            const std::array areas{areaTo(0), areaTo(1), areaTo(2)};
            const double whole = areas[0] + areas[1] + areas[2];
            if (whole < 1e-9 || std::ranges::min(areas) < 0) continue;
            Vec3d mixed;
            for (std::size_t k = 0; k < 3; ++k) {
                const auto& [point, texCoord] = corners[i + k];
                mixed += Vec3d{texCoord.x, texCoord.y, point.z} * (areas[k] / whole);
            }
            return Spot{mixed.z, picture.at(static_cast<int>(mixed.x * picture.width),
                                            static_cast<int>(mixed.y * picture.height))};
        }
        return std::nullopt;
    }

    bool shows(double x, double y, double height, const Vec3i& color) const {
        const std::optional<Spot> spot = at(x, y);
        if (!spot) return false;
        const Vec3i seen{spot->color.x, spot->color.y, spot->color.z};
        return std::abs(spot->height - height) < 0.2 && lengthOf(inDoubles(seen - color)) < 20;
    }

    Raster picture;
    std::vector<std::pair<Vec3d, Vec2f>> corners;
};

struct Made : Overview {
    explicit Made(const Survey& survey, OverviewOptions options = {}) {
        std::mutex mutex;
        options.onPage = [&](const OverviewPage& page, Document scene) {
            const std::lock_guard lock(mutex);
            scenes.emplace(page.name, std::move(scene));
        };
        static_cast<Overview&>(*this) = makeOverview(standardRegistry(), survey, options);
    }
    explicit Made(const TemporaryFolder& folder) : Made(openSurvey(standardRegistry(), folder.path())) {}

    PageView top() const { return PageView(scenes.at("0")); }

    std::map<std::string, Document> scenes;
};

void writeRow(const TemporaryFolder& folder, const std::string& name, int count, Square square) {
    for (int i = 0; i < count; ++i, square.corner.x += square.side)
        writeTile(folder.path(), name + std::to_string(i), nodeOf(square));
}

/// It shows `coarse` from `distance` on, and a file before that.
Ref<Node> pagedTile(const Ref<Node>& coarse, const std::string& file, float distance) {
    const auto tile = make<PagedLOD>();
    tile->userBound = {{5, 5, 0}, 7.1};
    tile->children = {coarse};
    tile->fileNames = {"", file};
    tile->ranges = {{distance, 1e30F}, {0, distance}};
    tile->priorities.resize(2);
    return tile;
}

constexpr Vec3i red{255, 0, 0}, blue{0, 0, 255};

}  // namespace

TEST_CASE("a page has the outline, gaps, heights and colours of tiles of any size") {
    const TemporaryFolder folder;
    writeRow(folder, "south", 3, {.corner = {0, 0, 5}});
    writeTile(folder.path(), "west", nodeOf({.corner = {0, 10, 5}}));
    writeTile(folder.path(), "north", nodeOf({.corner = {0, 20, 8}, .side = 30, .color = {0, 0, 1, 1}}));
    writeTile(folder.path(), "roof", nodeOf({.corner = {10, 30, 12}}));
    const PageView page = Made(folder).top();
    for (double x = 0.01; x < 30; x += 1.199) {
        CAPTURE(x);
        CHECK(page.shows(x, 0.01, 5, red));
        CHECK(page.shows(x, 49.99, 8, blue));
        CHECK_FALSE(page.at(x, -0.7));
        CHECK_FALSE(page.at(x, 50.7));
    }
    CHECK(page.shows(15, 35, 12, red));
    CHECK(page.shows(20, 9.99, 5, red));
    CHECK(page.shows(9.99, 15, 5, red));
    CHECK_FALSE(page.at(20, 10.7));
    CHECK_FALSE(page.at(10.7, 15));
}

TEST_CASE("a page shows the scenes as the caller has changed and moved them") {
    const TemporaryFolder folder;
    writeRow(folder, "a", 1, {});
    const auto raise = [](std::size_t, std::span<Vec3d> points) {
        for (Vec3d& point : points) point.z += 7;
    };
    const auto repaint = [](Document& scene, const std::filesystem::path&) {
        scene.root = nodeOf({.color = {0, 0, 1, 1}});
    };
    const Made made(openSurvey(standardRegistry(), folder.path()), {.move = raise, .onScene = repaint});
    CHECK(made.top().shows(5, 5, 7, blue));
}

TEST_CASE("a point cloud becomes a closed surface") {
    const TemporaryFolder folder;
    writeRow(folder, "cloud", 2, {.corner = {0, 0, 3}, .pointsPerSide = 20});
    const PageView page = Made(folder).top();
    for (double step = 0.1; step < 10; step += 0.37) CHECK(page.shows(2 * step, step, 3, red));
    CHECK_FALSE(page.at(5, 10.5));
}

TEST_CASE("a blank root is taken from its child file, also if its bound is not known") {
    const TemporaryFolder folder;
    writeTile(folder.path(), "a", pagedTile(make<Group>(), "a_L1.osgb", 1e6F));
    writeTile(folder.path(), "a", nodeOf({}), "_L1");
    Survey survey = openSurvey(standardRegistry(), folder.path());
    if (GENERATE(false, true)) survey.roots.at(0).bound = {};
    const Made made(survey);
    CHECK(made.top().shows(5, 5, 0, red));
    CHECK(made.pages.at(0).error < 1.3);
}

TEST_CASE("a page hands over before its roots would refine, unless those are under 128 pixels then") {
    const auto [distance, expected] = GENERATE(table<float, double>({{38, 2 * 38 * 16 / 1000.0}, {5000, 10 / 8.0}}));
    const TemporaryFolder folder;
    writeTile(folder.path(), "a", pagedTile(nodeOf({}), "a_L1.osgb", distance));
    CHECK(std::abs(Made(folder).pages.at(0).error - expected) < 0.02);  // A root is measured in whole texels.
}

TEST_CASE("pages hold each root once, and keep distant blocks and the ends of a corridor apart") {
    const TemporaryFolder folder;
    writeRow(folder, "a", 70, {});
    writeRow(folder, "b", 3, {.corner = {9000, 20000, 0}, .color = {0, 0, 1, 1}});
    const Made made(folder);
    std::vector<int> uses(73);
    for (const OverviewPage& page : made.pages) {
        CHECK(page.roots.size() <= 32);
        CHECK(page.roots.empty() != page.pages.empty());
        for (const std::size_t root : page.roots) ++uses.at(root);
        for (const std::size_t part : page.pages) CHECK(made.pages.at(part).error <= page.error);
        if (page.name != "0") CHECK(page.box.maximum.y - page.box.minimum.y < 15);
    }
    CHECK(uses == std::vector(73, 1));
    CHECK(made.pages.at(1).pages.size() == 2);
    CHECK(made.top().at(350, 5));
    CHECK(made.top().at(9015, 20005));
    CHECK_FALSE(made.top().at(4500, 10000));
}

TEST_CASE("pages are bounded, show the site in a full window from the top one, and do not depend on the jobs") {
    const TemporaryFolder folder;
    generateSurvey(folder.path(), {.columns = 17, .rows = 2, .levels = 1, .texels = 8});
    const Survey survey = openSurvey(standardRegistry(), folder.path());
    const Made alone(survey, {.batch = {.jobs = 1}}), together(survey, {.batch = {.jobs = 4}});
    REQUIRE(alone.scenes.size() == 3);
    for (const auto& [name, scene] : alone.scenes) {
        CHECK(save(scene, "osgb") == save(together.scenes.at(name), "osgb"));
        const PageView page(scene);
        CHECK(page.picture.width <= 1280);
        CHECK(page.corners.size() / 3 <= 16384 + 3 * 1280);
    }
    const OverviewPage& top = alone.pages.at(0);
    CHECK(top.error / (17 * 80) * 1920 < usualScreenSpaceError);

    const PageView page = alone.top();
    forEachShown(edit::joinSurvey(standardRegistry(), folder.path(), {.level = 0}).root, {}, [&](const Shown& item) {
        const Vec3d point = transformPoint(VertexPositions(item.geometry).find(0).value(), item.toWorld);
        const std::optional<Spot> spot = page.at(point.x, point.y);
        REQUIRE(spot);
        CHECK(std::abs(spot->height - point.z) < top.error);
    });
}

TEST_CASE("a root that cannot be read is a gap and a failure") {
    const TemporaryFolder folder;
    writeRow(folder, "a", 3, {});
    const Survey survey = openSurvey(standardRegistry(), folder.path());
    folder.write("Data/a1/a1.osgb", "damaged");
    const Made made(survey);
    REQUIRE(made.report.failures.size() == 1);
    CHECK(made.report.failures.front().name == "Data/a1/a1.osgb");
    CHECK(made.top().shows(25, 5, 0, red));
    CHECK_FALSE(made.top().at(15, 5));
}

TEST_CASE("the overview reports progress, stops when cancelled, and throws what storing a page throws") {
    const TemporaryFolder folder;
    writeRow(folder, "a", 3, {});
    const Survey survey = openSurvey(standardRegistry(), folder.path());
    std::uint64_t done = 0;
    const auto count = [&](const BatchProgress& now) { done = now.done.files; };
    CHECK(Made(survey, {.batch = {.onProgress = count}}).report.isComplete());
    CHECK(done == 3);

    const Made stopped(survey, {.batch = {.isCancelled = [] { return true; }}});
    CHECK(stopped.report.wasCancelled);
    CHECK(stopped.scenes.empty());

    const OverviewOptions full{
        .onPage = [](const OverviewPage&, const Document&) { throw Error(ErrorCode::Io, "full"); }};
    CHECK(contains(errorOf([&] { makeOverview(standardRegistry(), survey, full); }).what(), "full"));
}

}  // namespace osgserial::test
