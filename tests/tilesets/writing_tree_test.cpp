// The tree of a tileset follows the meaning of its scene.

#include <osgserial/land/building.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/shown.h>

#include <cmath>
#include <set>

#include "writing_support.h"

namespace osgserial::test::writing {

TEST_CASE("each PagedLOD of a file is replaced by its own children, beside the plain meshes") {
    const Job job;
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.put("a_L1.osgb",
            groupOf({paged(mesh(1), {"a_L2_0.osgb"}, 200), mesh(2), paged(mesh(3), {"a_L2_1.osgb"}, 400), mesh(4)}));
    job.put("a_L2_0.osgb", mesh(5));
    job.put("a_L2_1.osgb", groupOf({mesh(6), mesh(7)}));
    const FolderReport report = job.convert();
    CHECK((report.isComplete() && report.warnings.empty() && report.converted == 4));
    CHECK(job.outline() == "0:32(2+4 1:16(5) 3:8(6+7))");
}

TEST_CASE("a client reaches its limit of 16 pixels where OpenSceneGraph changes level") {
    const auto lod = paged(mesh(0), {"a_L1.osgb"}, 250);
    const double pixelSize = geometricErrorAt(lod->rangeMode, 250, lod->userBound.radius) / 16;
    CHECK(measureOf(*lod, lod->userBound, {}, pixelSize) == 250);
    for (const auto mode : {LOD::RangeMode::PixelSizeOnScreen, LOD::RangeMode::DistanceFromEyePoint})
        CHECK(std::abs(measureAtError(mode, geometricErrorAt(mode, 250, 7), 7) - 250) < 1e-9);
}

TEST_CASE("levels by distance come from the furthest, and a finer one never has the greater error") {
    const Job job;
    const auto lod = make<LOD>();
    lod->children = {paged(mesh(2), {"a_L1.osgb"}, 1), mesh(0), mesh(1)};
    lod->ranges = {{0, 500}, {2000, 1e30F}, {500, 2000}};
    job.put("a.osgb", lod);
    job.put("a_L1.osgb", mesh(3));
    job.convert();
    CHECK(job.outline() == "0:32(1:8(2:8(3)))");
}

TEST_CASE("errors and vertices are in metres, whatever the unit") {
    const Job job;
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.put("a_L1.osgb", mesh(1000));
    job.convert({.read = {.place = {"+proj=tmerc +lat_0=47 +lon_0=8 +datum=WGS84 +units=ft", Vec3d()}}});
    CHECK(job.outline() == "0:10(305)");
    CHECK(std::abs(verticesOf(job.contents(true).at(0)).at(0).x - 304.8) < 1e-3);
}

TEST_CASE("levels that add to each other are refined by ADD") {
    const Job job;
    const auto lod = paged(mesh(0), {"a_L1.osgb", "a_L1_1.osgb", "a_L1_absent.osgb"});
    lod->ranges[0].maximum = 1e30F;
    job.put("a.osgb", lod);
    job.put("a_L1.osgb", mesh(1));
    job.put("a_L1_1.osgb", mesh(2));
    job.convert();
    CHECK(job.outline() == "0:32[1 2]");
}

TEST_CASE("a coarse level may lie in a file, and have levels itself") {
    const Job job;
    const auto lod = paged(nullptr, {"a_coarse.osgb", "a_fine.osgb"});
    lod->ranges[0] = {0, 100};
    job.put("a.osgb", lod);
    job.put("a_coarse.osgb", groupOf({mesh(0), paged(mesh(1), {"a_more.osgb"}, 50)}));
    job.put("a_more.osgb", mesh(2));
    job.put("a_fine.osgb", mesh(3));
    job.convert();
    CHECK(job.outline() == "0+1:32(3)");

    std::filesystem::remove(job / "in/a_fine.osgb");
    job.convert();
    CHECK(job.outline() == "0 1:64(2)");

    job.put("a_fine.osgb", mesh(3));
    job.write("in/a_coarse.osgb", "damaged");
    CHECK(job.convert().failures.size() == 1);
    CHECK(job.outline() == "3");
}

TEST_CASE("blank levels leave no empty tile, and what does not show is left out") {
    const Job job;
    const auto choice = make<Switch>();
    choice->children = {paged(mesh(7), {"a_L4.osgb"}), paged(make<Group>(), {"a_L3.osgb"}, 5000)};
    choice->values = {false, true};
    const auto masked = paged(mesh(8), {"a_L4.osgb"});
    masked->nodeMask = 0;
    job.put("a.osgb", paged(make<Geode>(), {"a_L1.osgb"}, 5000));
    job.put("a_L1.osgb", paged(mesh(0), {"a_L2.osgb"}));
    job.put("a_L2.osgb", groupOf({choice, masked}));
    job.put("a_L3.osgb", paged(mesh(1), {"a_L4.osgb"}, 200));
    job.put("a_L4.osgb", make<Group>());
    CHECK(job.convert().isComplete());
    CHECK(job.outline() == "0:32(1)");
}

TEST_CASE("transforms, state and database paths carry into the files below them") {
    const Job job;
    const auto proxy = make<ProxyNode>();
    proxy->databasePath = "parts";
    proxy->fileNames = {"a_L1.osgb"};
    const auto moved = make<MatrixTransform>(), scaled = make<MatrixTransform>();
    moved->matrix = Matrix::translation({100, 0, 0});
    scaled->matrix = scalingMatrix({2, 2, 2});
    moved->children = scaled->children = {proxy};
    const auto red = make<Material>();
    red->diffuse = {{1, 0, 0, 1}, {1, 0, 0, 1}};
    moved->stateSet = make<StateSet>();
    moved->stateSet->attributes = {{red}};
    job.put("a.osgb", groupOf({moved, scaled}));
    job.put("parts/a_L1.osgb", paged(mesh(1), {"a_L2.osgb"}));
    job.put("parts/a_L2.osgb", mesh(2));
    CHECK(job.convert().isComplete());
    CHECK(job.outline() == "101:32(102) 2:64(4)");
    for (const Document& scene : job.contents(false)) {
        const bool isMoved = verticesOf(scene).at(0).x > 50;
        forEachShown(scene.root, {},
                     [&](const Shown& item) { CHECK((item.state.material().diffuse.front.y == 0) == isMoved); });
    }
}

TEST_CASE("a missing or damaged child leaves its parent, until --resume finds it mended") {
    const Job job;
    job.put("a.osgb", groupOf({paged(mesh(0), {"a_L1_0.osgb"}), paged(mesh(1), {"a_L1_1.osgb"}),
                               paged(mesh(2), {"a_L1_2.osgb", "a_L1_3.osgb"})}));
    job.put("a_L1_0.osgb", mesh(3));
    job.write("in/a_L1_1.osgb", job.read("in/a_L1_0.osgb").substr(0, 90));
    job.put("a_L1_2.osgb", mesh(5));
    const FolderReport report = job.convert();
    REQUIRE(report.failures.size() == 1);
    CHECK(report.failures[0].name == "a_L1_1.osgb");
    CHECK(contains(report.warnings.at(0).first.message, "a_L1_3.osgb\", which is missing"));
    CHECK(job.outline() == "0:32(3) 1 2");

    job.put("a_L1_1.osgb", mesh(4));
    job.put("a_L1_3.osgb", mesh(6));
    const FolderReport again = job.convert({}, {.resume = true});
    CHECK((again.isComplete() && again.skipped == 1));
    CHECK(job.outline() == "0:32(3) 1:32(4) 2:32(5 6)");
}

TEST_CASE("files that name themselves, or each the next twice, make a tree that ends") {
    const Job job;
    job.put("a.osgb", paged(mesh(0), {"a_L1.osgb"}));
    job.put("a_L1.osgb", paged(mesh(1), {"a.osgb"}));
    CHECK(contains(job.convert().warnings.at(0).first.message, "leads back"));
    CHECK(job.outline() == "0:32(1)");

    for (int level = 1; level < 12; ++level) {
        const std::string next = "a_L" + std::to_string(level + 1) + ".osgb";
        job.put("a_L" + std::to_string(level) + ".osgb", paged(mesh(level), {next, next}));
    }
    const FolderReport report = job.convert();
    CHECK(report.failures.at(0).error.code() == ErrorCode::LimitExceeded);
    CHECK(report.converted < 100);
}

TEST_CASE("bounds are tight around an instance that is turned") {
    const Job job;
    const Ref<Node> shared = mesh(0);
    const auto turned = make<MatrixTransform>();
    turned->matrix = rotationMatrix({0, 0, 0.6, 0.8});
    turned->children = {shared};
    job.put("a.osgb", groupOf({shared, turned}));
    job.convert();
    CHECK(job.outline() == "-1+0");
}

TEST_CASE("names that hosts would confuse become distinct plain ones") {
    const Job job;
    const std::vector<std::string> names{"a_+1.osgb",  "a_-1.osgb",       "a_ 1.osgb",
                                         "a_%#1.osgb", "a_\xB2\xE2.osgb", "a_\xCA\xD4.osgb"};
    job.put("a.osgb", paged(mesh(0), names));
    for (int number = 0; const std::string& name : names) job.put(name, mesh(++number));
    job.convert();
    CHECK(job.outline() == "0:32(1 2 3 4 5 6)");
    for (const auto& [name, bytes] : job.bytesIn("out"))
        CHECK(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./") == std::string::npos);
}

TEST_CASE("each survey of a folder has its own place") {
    const Job job;
    job.put("a.osgb", mesh(1));
    job.put("east/b.osgb", mesh(1));
    job.write("in/east/metadata.xml",
              "<ModelMetadata><SRS>ENU:47,8</SRS><SRSOrigin>500,0,0</SRSOrigin></ModelMetadata>");
    job.convert();
    CHECK(job.outline() == "1 501");

    job.write("in/first/metadata.xml", job.read("in/metadata.xml"));
    job.put("first/a.osgb", mesh(1));
    std::filesystem::remove(job / "in/metadata.xml");
    CHECK(contains(errorOf([&] { job.convert(); }).what(), "a.osgb: no metadata.xml says where it lies"));
}

TEST_CASE("many top tiles get an overview, also behind an index") {
    const Job job;
    const auto index = make<Group>();
    for (int number = 0; number < 70; ++number) {
        const std::string name = "t" + std::to_string(number) + ".osgb";
        job.put(name, mesh(number));
        index->children.push_back(paged(nullptr, {name}, 1));
    }
    if (GENERATE(false, true)) job.put("index.osgb", index);
    CHECK(job.convert({.tileset = {.overview = false}}, {}, "plain").isComplete());
    CHECK(job.outline("plain").starts_with("0 1 2 3 "));
    CHECK(job.contents(false, "plain").size() == 70);

    CHECK(job.convert().isComplete());
    CHECK(contains(job.outline(), "("));
    CHECK(job.contents(true).size() == 70);
    CHECK(job.contents(false).size() > 70);
}

TEST_CASE("terrain gets coarser levels that have its whole border") {
    const Job job;
    const auto world = make<land::World>();
    world->layout = {.size = 65, .minBatch = 9, .maxBatch = 33};
    land::Recipe recipe{.samples = {129, 65}};
    recipe.height = [](const land::Sample& at) { return 5 * std::sin(static_cast<float>(at.x + at.y) / 9); };
    buildWorld(standardRegistry(), world, recipe, job / "in/world");
    CHECK(job.convert().isComplete());
    job.outline();
    CHECK(job.contents(true).size() == 2);
    std::set<std::size_t> sizes;
    for (const Document& scene : job.contents(false)) {
        const std::vector<Vec3d> vertices = verticesOf(scene);
        sizes.insert(vertices.size());
        CHECK(std::ranges::count_if(vertices, [](const Vec3d& each) { return std::abs(each.x - 64) < 1e-3; }) == 65);
    }
    CHECK(sizes.size() == 2);
    CHECK(sizes.contains(std::size_t{65} * 65));
}

}  // namespace osgserial::test::writing
