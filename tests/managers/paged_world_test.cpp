// Queries on a paged world, as a program calls them.

#include <osgserial/scene/lod.h>
#include <osgserial/spatial/paged_world.h>

#include "support/system.h"
#include "yard.h"

namespace osgserial::test {
namespace {

/// Three crates along x, each in a page of its own, below a node with the mask 1, 2 or 4.
Document pagedStreet(const TemporaryFolder& folder) {
    const Ref<Group> street = holding({}, "street");
    for (int i = 0; i < 3; ++i) {
        const std::string name = "house" + std::to_string(i);
        write(crate(name, {10 * static_cast<float>(i), 0, static_cast<float>(i) / 4}), folder / (name + ".osgb"));
        const auto plot = holding<PagedLOD>({}, "plot");
        plot->nodeMask = 1U << i;
        plot->centerMode = CenterMode::UserDefinedCenter;
        plot->userBound = {{10.0 * i, 0, 0}, 2};
        plot->fileNames = {name + ".osgb"};
        plot->ranges = {{0, 100}};
        plot->priorities.resize(1);
        street->children.push_back(plot);
    }
    write(street, folder / "street.osgb");
    return readDocument(folder / "street.osgb");
}

Names pathsOfFound(const std::vector<FoundObject>& objects) {
    Names paths;
    for (const FoundObject& object : objects) paths.push_back(object.path);
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

TEST_CASE("a paged world reads only the pages that a query passes through") {
    const TemporaryFolder folder;
    Warnings warnings;
    PagedWorld world(standardRegistry(), pagedStreet(folder), {.reading = {.onWarning = warnings.collector()}});
    folder.write("house0.osgb", "damaged");
    const std::optional<SurfaceHit> ground = world.groundAt(20, 0);
    REQUIRE(ground);
    CHECK(ground->object.path == "street/plot/house2");
    CHECK(ground->point == Vec3d{20, 0, 1});
    CHECK_FALSE(world.groundAt(15, 0));
    CHECK(warnings.lines.empty());
}

TEST_CASE("a paged world gives the same hits when its pages do not fit in memory together") {
    const TemporaryFolder folder;
    PagedWorld world(standardRegistry(), pagedStreet(folder), {.memoryBudget = GENERATE(1U, 1U << 30)});
    for (int repeat = 0; repeat < 2; ++repeat) {
        std::vector<double> distances;
        for (const SurfaceHit& hit : world.castRay({{30, 0, 0.25}, {-1, 0, 0}})) distances.push_back(hit.distance);
        CHECK(distances == std::vector{9.5, 19.5, 29.5});
    }
    CHECK(world.castRay({{30, 0, 0.25}, {-1, 0, 0}}, {}, 1).size() == 1);
}

TEST_CASE("each query on a paged world has a mask of its own") {
    const TemporaryFolder folder;
    PagedWorld world(standardRegistry(), pagedStreet(folder));
    const BoundingSphered everywhere{{}, 100};
    CHECK(pathsOfFound(world.findIn(everywhere, {.nodeMask = 2})) == Names{"street/plot/house1"});
    CHECK(world.findIn(everywhere).size() == 3);
    CHECK(pathsOfFound(world.findIn(everywhere, {.nodeMask = 5})) == Names{"street/plot/house0", "street/plot/house2"});
}

}  // namespace osgserial::test
