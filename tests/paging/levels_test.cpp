#include <future>

#include "worlds.h"

namespace osgserial::test {
namespace {

/// Ten sections along x, 4 apart, each with a page of a megabyte named after its place.
Ref<Group> rowOfPages(const World& world) {
    auto row = make<Group>();
    for (int i = 0; i < 10; ++i) {
        const std::string name = std::to_string(i);
        world.put(name + ".osgb", namedPart(name, megabyte));
        row->children.push_back(pagedTo(name + ".osgb", namedPart("coarse"), {4.0 * i, 0, 0}));
    }
    return row;
}

Names fineOnes(Names names) {
    std::erase(names, "coarse");
    return names;
}

}  // namespace

TEST_CASE("the coarse level stays until the finer one is ready and no round waits for it") {
    World world;
    world.put("fine.osgb", namedPart("fine"));
    const auto root = pagedTo("fine.osgb", namedPart("coarse"));
    std::promise<void> mayRead, arrived;
    PagerOptions options = world.options();
    options.read = [&](const std::filesystem::path& file) {
        mayRead.get_future().wait();
        return readDocument(file).root;
    };
    options.onArrival = [&] { arrived.set_value(); };
    Pager pager(standardRegistry(), options);
    for (int round = 0; round < 3; ++round) {
        CHECK(shownFrom(pager, *root, {}) == Names{"coarse"});
        CHECK_FALSE(pager.update());
        CHECK(pager.statistics().pending == 1);
    }
    mayRead.set_value();
    arrived.get_future().wait();
    CHECK(pager.update());
    CHECK(shownFrom(pager, *root, {}) == Names{"fine"});
    CHECK(pager.statistics().pending == 0);
}

TEST_CASE("a page is held a little beyond its range and then dropped with those below it") {
    World world;
    world.put("middle.osgb", pagedTo("fine.osgb", namedPart("middle")));
    world.put("fine.osgb", namedPart("fine"));
    const auto root = pagedTo("middle.osgb", namedPart("coarse"));
    Names dropped;
    PagerOptions options = world.options();
    options.onDrop = [&](const Page& page) { dropped.push_back(page.file.stem()); };
    Pager pager(standardRegistry(), options);
    CHECK(settledFrom(pager, *root, {}) == Names{"fine"});
    CHECK(settledFrom(pager, *root, {55, 0, 0}) == Names{"coarse"});
    CHECK(pager.statistics().loaded == 2);
    settledFrom(pager, *root, {100, 0, 0});
    CHECK(dropped == Names{"fine", "middle"});
    CHECK(pager.statistics().memory == 0);
}

TEST_CASE("a page that one of several views needs is not dropped for another") {
    World world;
    world.put("fine.osgb", namedPart("fine"));
    const auto root = pagedTo("fine.osgb", namedPart("coarse"));
    Pager pager(standardRegistry(), world.options());
    for (int round = 0; round < 3; ++round) {
        shownFrom(pager, *root, {});
        CHECK(settledFrom(pager, *root, {1000, 0, 0}) == Names{"coarse"});
    }
    CHECK(pager.statistics().loaded == 1);
    CHECK(pager.statistics().loads == 1);
}

TEST_CASE("the most needed pages are read first") {
    World world;
    const auto row = rowOfPages(world);
    std::string order;
    PagerOptions options = world.options();
    options.threads = 1;
    options.read = [&](const std::filesystem::path& file) {
        order += file.stem();
        return readDocument(file).root;
    };
    Pager pager(standardRegistry(), options);
    settledFrom(pager, *row, {21, 0, 0});
    CHECK(order == "5647382910");
}

TEST_CASE("a view that needs more than the budget gets its nearest pages and then stays as it is") {
    World world;
    const auto row = rowOfPages(world);
    const std::uint64_t budget = 4 * megabyte + megabyte / 2;
    Pager pager(standardRegistry(), world.options(budget));
    CHECK(fineOnes(settledFrom(pager, *row, {-1, 0, 0})) == Names{"0", "1", "2", "3"});
    CHECK(pager.statistics().overBudget == 6);
    CHECK(pager.statistics().memory > 4 * megabyte);

    CHECK(fineOnes(settledFrom(pager, *row, {18, 0, 0})) == Names{"3", "4", "5", "6"});
    const std::uint64_t loads = pager.statistics().loads;
    // Pages 2 and 6 take turns at being the fourth nearest.
    for (int round = 0; round < 20; ++round) settledFrom(pager, *row, {round % 2 == 0 ? 15.9 : 16.1, 0, 0});
    CHECK(pager.statistics().loads == loads);
    CHECK(pager.statistics().memory <= budget);
    REQUIRE(world.warnings.lines.size() == 1);
    CHECK(world.warnings.mention("memory budget"));
}

TEST_CASE("a page larger than the budget is tried once and shuts out no other") {
    World world;
    const auto row = rowOfPages(world);
    world.put("0.osgb", namedPart("0", 8 * megabyte));
    Pager pager(standardRegistry(), world.options(4 * megabyte + megabyte / 2));
    settledFrom(pager, *row, {});
    const std::uint64_t loads = pager.statistics().loads;
    const Names shown = fineOnes(settledFrom(pager, *row, {}));
    REQUIRE(shown.size() >= 3);
    CHECK(shown.front() == "1");
    CHECK(pager.statistics().loads == loads);
}

TEST_CASE("a missing or damaged page is reported once and leaves its parent showing") {
    World world;
    world.folder.write("damaged.osgb", save(documentOf(namedPart("fine", 1000)), "osgb").substr(0, 200));
    world.put("state.osgb", make<StateSet>());
    const std::string file = GENERATE("missing.osgb", "damaged.osgb", "state.osgb");
    const auto root = pagedTo(file, namedPart("coarse"));
    Pager pager(standardRegistry(), world.options());
    for (const double x : {0, 0, 1000, 0}) CHECK(settledFrom(pager, *root, {x, 0, 0}) == Names{"coarse"});
    REQUIRE(world.warnings.lines.size() == 1);
    CHECK(world.warnings.mention(file));
    CHECK(pager.statistics().failed == 1);
}

TEST_CASE("a coarse level in a file of its own stands in for the parts of a finer one") {
    World world;
    for (const std::string name : {"coarse", "left"}) world.put(name + ".osgb", namedPart(name));
    const auto root = make<PagedLOD>();
    root->ranges = {{0, 50}, {0, 50}, {50, 100}};
    root->fileNames = {"left.osgb", "right.osgb", "coarse.osgb"};
    Pager lacking(standardRegistry(), world.options());
    CHECK(settledFrom(lacking, *root, {}) == Names{"coarse"});
    world.put("right.osgb", namedPart("right"));
    Pager whole(standardRegistry(), world.options());
    CHECK(settledFrom(whole, *root, {}) == Names{"left", "right"});
}

TEST_CASE("pages that name themselves or their ancestors end") {
    World world;
    world.put("a.osgb", pagedTo("b.osgb", namedPart("a")));
    world.put("b.osgb", holding({pagedTo("./a.osgb", namedPart("b1")), pagedTo("B.OSGB", namedPart("b2"))}));
    const auto root = pagedTo("a.osgb", namedPart("root"));
    Pager pager(standardRegistry(), world.options());
    CHECK(settledFrom(pager, *root, {}) == Names{"b1", "b2"});
    CHECK(world.warnings.lines.size() == 2);
    CHECK(world.warnings.mention("names itself"));
}

TEST_CASE("a page's names start from its own folder and may be spelled for Windows") {
    World world;
    const auto inner = pagedTo("..\\Two\\Fine.osgt", namedPart("middle"));
    world.put("data/one/middle.osgb", inner);
    world.put("data/two/fine.osgt", namedPart("fine"));
    const auto root = pagedTo("middle.osgb", namedPart("coarse"));
    root->databasePath = "D:\\gone\\data\\one\\";
    Pager pager(standardRegistry(), world.options());
    CHECK(settledFrom(pager, *root, {}) == Names{"fine"});
}

TEST_CASE("a page outside the world's folder is loaded only if that is allowed") {
    World world;
    world.put("private.osgb", namedPart("private"));
    world.put("world/middle.osgb", pagedTo("../private.osgb", namedPart("middle")));
    const auto root = pagedTo("middle.osgb", namedPart("coarse"));
    PagerOptions options = world.options();
    options.folder /= "world";
    options.allowOutside = GENERATE(false, true);
    Pager pager(standardRegistry(), options);
    CHECK(settledFrom(pager, *root, {}) == Names{options.allowOutside ? "private" : "middle"});
    CHECK(world.warnings.mention("outside") != options.allowOutside);
}

TEST_CASE("a page whose nodes form a cycle is freed when it is dropped") {
    World world;
    const auto ring = make<Group>();
    ring->children = {ring};
    world.put("ring.osgb", ring);
    ring->children.clear();
    const auto root = pagedTo("ring.osgb", namedPart("coarse"));
    Pager pager(standardRegistry(), world.options());
    pager.levelsOf({root.get()}, 0);
    pager.wait();
    const std::weak_ptr<Node> content = pager.levelsOf({root.get()}, 0).at(0).page->content;
    pager.update();
    CHECK_FALSE(content.expired());
    settledFrom(pager, *root, {1000, 0, 0});
    CHECK(content.expired());
}

}  // namespace osgserial::test
