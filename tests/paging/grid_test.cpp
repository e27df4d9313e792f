#include <cmath>

#include "worlds.h"

namespace osgserial::test {
namespace {

/// Its drawings are named after their pixel size, and the finest takes 3 MB.
struct HazyTown : Town {
    HazyTown() { shape.finestDetail = 1; }

    Ref<Node> drawingOf(const Ref<Node>& /*content*/, double pixelSize) const override {
        return namedPart(std::to_string(static_cast<int>(pixelSize)), pixelSize == 0 ? 3 * megabyte : 0);
    }

    /// What slot 0,0 holds in one view, or nothing.
    std::string seenBy(Pager& pager, double pixelSize, bool isInView = true) const {
        const std::vector<const Page*> pages = pager.pagesAround(
            {this}, {5, 5, 0}, [&](const auto&) { return isInView; }, [&](const auto&) { return pixelSize; });
        return pages.empty() ? "" : pages.front()->content->name;
    }

    std::string settledIn(Pager& pager, double pixelSize) const {
        std::string name = seenBy(pager, pixelSize);
        while (pager.wait()) name = seenBy(pager, pixelSize);
        pager.update();
        return name;
    }
};

}  // namespace

TEST_CASE("a slot holds the drawing that its finest view needs and keeps the last until that is ready") {
    World world;
    world.put("0_0.osgb", namedPart("content"));
    const HazyTown town;
    Pager pager(standardRegistry(), world.options());
    CHECK(town.settledIn(pager, 20) == "16");
    CHECK(town.seenBy(pager, 5) == "16");
    CHECK(town.seenBy(pager, 0.1, false) == "16");
    CHECK(town.settledIn(pager, 100) == "4");
    CHECK(town.settledIn(pager, 15) == "4");
    CHECK(town.settledIn(pager, 17) == "16");
    CHECK(town.settledIn(pager, 0.9) == "0");
    CHECK(town.settledIn(pager, 1.1) == "0");
    CHECK(pager.statistics().loads == 4);
    CHECK(settledFrom(pager, town, {5, 5, 0}) == Names{"content"});
}

TEST_CASE("a slot whose finer drawing does not fit the budget stays coarse") {
    World world;
    world.put("0_0.osgb", namedPart("content"));
    const HazyTown town;
    Pager pager(standardRegistry(), world.options(2 * megabyte));
    CHECK(town.settledIn(pager, 20) == "16");
    CHECK(town.settledIn(pager, 0.5) == "16");
    CHECK(pager.statistics().memory < megabyte);
    CHECK(world.warnings.mention("--memory"));
}

TEST_CASE("a grid loads within its load radius and holds within its hold radius") {
    World world;
    Town town;
    for (const std::string name : {"-1_0", "0_0", "1_0", "-1_-1"}) world.put(name + ".osgb", namedPart(name));
    Pager pager(standardRegistry(), world.options());
    CHECK(settledFrom(pager, town, {-5, 5, 0}) == Names{"-1_0"});
    CHECK(settledFrom(pager, town, {-3, 3, 500}) == Names{"-1_-1", "-1_0", "0_0"});
    CHECK(settledFrom(pager, town, {13.9, 5, 0}) == Names{"-1_0", "0_0", "1_0"});
    CHECK(settledFrom(pager, town, {14.1, 5, 0}) == Names{"0_0", "1_0"});
    CHECK(pager.statistics().loaded == 2);
    CHECK(world.warnings.lines.empty());
}

TEST_CASE("a grid has no bound and reports a damaged slot") {
    World world;
    Town town;
    world.put("-2000000000_2000000000.osgb", namedPart("remote"));
    world.folder.write("0_0.osgb", "no scene");
    Pager pager(standardRegistry(), world.options());
    CHECK(settledFrom(pager, town, {-2e10 + 5, 2e10 + 5, 0}) == Names{"remote"});
    CHECK(settledFrom(pager, town, {5, 5, 0}).empty());
    CHECK(world.warnings.mention("0_0.osgb"));
}

TEST_CASE("an eye outside a grid's extent sees further the further away it is") {
    World world;
    Town town;
    town.shape.extent = {{0, 0, 0}, {40, 10, 1}};
    for (const std::string name : {"0_0", "3_0"}) world.put(name + ".osgb", namedPart(name));
    Pager pager(standardRegistry(), world.options());
    CHECK(settledFrom(pager, town, {-5, 5, 0}) == Names{"0_0"});
    CHECK(settledFrom(pager, town, {-50, 5, 0}) == Names{"0_0", "3_0"});
}

TEST_CASE("a changed page outlasts being dropped until it is saved") {
    World world;
    Town town;
    world.put("0_0.osgb", namedPart("old"));
    Pager pager(standardRegistry(), world.options());
    CHECK(settledFrom(pager, town, {5, 5, 0}) == Names{"old"});

    town.unsaved["0_0.osgb"] = namedPart("changed");
    CHECK(shownFrom(pager, town, {5, 5, 0}) == Names{"old"});
    CHECK(settledFrom(pager, town, {5, 5, 0}) == Names{"changed"});
    settledFrom(pager, town, {500, 5, 0});
    CHECK(pager.statistics().loaded == 0);
    CHECK(settledFrom(pager, town, {5, 5, 0}) == Names{"changed"});

    world.put("0_0.osgb", namedPart("saved"));
    town.unsaved.clear();
    CHECK(settledFrom(pager, town, {5, 5, 0}) == Names{"saved"});
}

TEST_CASE("a grid whose numbers make no sense loads nothing or only so much") {
    World world;
    world.put("0_0.osgb", namedPart("home"));
    Pager pager(standardRegistry(), world.options());
    Town senseless, endless;
    senseless.shape.slotSize.x = GENERATE(0.0, -1.0, double{NAN}, HUGE_VAL);
    CHECK(settledFrom(pager, senseless, {5, 5, 0}).empty());
    CHECK(settledFrom(pager, endless, {NAN, 5, 0}).empty());

    endless.shape.loadRadius = 1e300;
    shownFrom(pager, endless, {5, 5, 0});
    pager.update();
    CHECK(pager.statistics().pending > 100);
    CHECK(pager.statistics().pending < 50'000);
}

}  // namespace osgserial::test
