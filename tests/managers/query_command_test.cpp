#include <osgserial/scene/lod.h>

#include <nlohmann/json.hpp>

#include "support/system.h"
#include "yard.h"

namespace osgserial::test {
namespace {

class QueryDesk {
public:
    QueryDesk() {
        const auto barrel = crate("");
        barrel->nodeMask = 4;
        write(holding({slope(), placedAt({4, 5, 4}, crate("hut"), "plot"),
                       placedAt({4, 5, 20}, holding({barrel, crate("lid\x1b", {9, 0, 0})}))},
                      "farm"),
              folder / "farm.osgb");
    }

    Outcome ask(const std::string& words) const { return run(folder, "osgserial query " + words); }

    nlohmann::json hits(const std::string& words) const {
        const Outcome outcome = ask(words + " --json");
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return nlohmann::json::parse(outcome.out);
    }

    Names paths(const std::string& words) const {
        Names found;
        for (const nlohmann::json& hit : hits(words)) found.push_back(hit.at("path"));
        return found;
    }

    TemporaryFolder folder;
};

const std::string barrelPath = "farm/osg::MatrixTransform[2]/osg::Group/osg::ShapeDrawable[0]";

/// Its coarse crate is 1 lower than the one in its file.
Ref<PagedLOD> tileAt(float x, const std::string& file) {
    Ref<PagedLOD> tile = holding<PagedLOD>({crate("coarse", {x, 0, -1})}, "tile");
    tile->userBound = {{x, 0, 0}, 2};
    tile->ranges = {{100, 1e6}, {0, 100}};
    tile->fileNames = {"", file};
    tile->priorities.resize(2);
    return tile;
}

}  // namespace

TEST_CASE("query prints the hits of a ray as JSON with every manager") {
    const nlohmann::json hits = QueryDesk().hits("farm.osgb --ray 4,5,30,0,0,-2 --manager " + EACH_MANAGER);
    REQUIRE(hits.size() == 3);
    CHECK(hits[0]["path"] == barrelPath);
    CHECK(hits[1] ==
          nlohmann::json::parse(R"({"query": 1, "path": "farm/plot/hut", "type": "geometry", "distance": 25.5,
                                               "point": [4, 5, 4.5], "normal": [0, 0, 1]})"));
    CHECK(hits[2]["type"] == "world");
}

TEST_CASE("query finds regions and pairs and the ground through its filters") {
    const QueryDesk desk;
    CHECK(desk.paths("farm.osgb --sphere 4,5,19,1") == Names{barrelPath});
    CHECK(desk.paths("farm.osgb --sphere 4,5,20,0.1 --exact").empty());
    CHECK(desk.paths("farm.osgb --box 5,6,30,-1,-1,4.2 --mask 0x3 --type geometry,light") == Names{"farm/plot/hut"});
    CHECK(desk.paths("farm.osgb --sphere 4,5,4,1 --type world --type geometry") ==
          Names{"farm/slope", "farm/plot/hut"});
    CHECK(desk.paths("farm.osgb --planes -1,0,0,8,0,0,1,-15") == Names{barrelPath});
    CHECK(desk.paths("farm.osgb --ray 4,5,30,0,0,-1 --max 1") == Names{barrelPath});
    CHECK(desk.hits("farm.osgb --pairs").at(0)["otherPath"] == "farm/plot/hut");
    CHECK(isNear(desk.hits("farm.osgb --ground 4,5").at(0)["height"].get<double>(), 4));
}

TEST_CASE("query answers in the order of its command line") {
    const std::string words =
        "farm.osgb --ground 1,1 --pairs --sphere 4,5,19,1 --ray -9,5,20,1,0,0 --ground 2,2 --max 1";
    const nlohmann::json hits = QueryDesk().hits(words);
    REQUIRE(hits.size() == 5);
    CHECK(hits[0]["point"][1] == 1);
    CHECK(hits[1].contains("otherPath"));
    CHECK_FALSE(hits[2].contains("point"));
    CHECK(hits[3].contains("distance"));
    CHECK(hits[4]["point"][1] == 2);
    CHECK(hits[4]["query"] == 5);
}

TEST_CASE("query takes many questions from standard input") {
    const QueryDesk desk;
    desk.folder.write("asked", "\xEF\xBB\xBF# two\nground 2.5,1\r\n\n--sphere=13,5,20,1\nbox 90\t90 90 91 91 91");
    const Outcome outcome = desk.ask("farm.osgb < asked");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, "ground 2.5,1\n  height  point "));
    CHECK(contains(outcome.out, "2.5  2.5,1,2.5  -0.707107,0,0.707107  world  farm/slope\n"));
    CHECK(contains(outcome.out, "lid\\x1"));
    CHECK(contains(outcome.out, "91\n  nothing found\n"));
    CHECK(desk.hits("farm.osgb < asked").at(1)["query"] == 2);
}

TEST_CASE("query refuses a bad question in one line") {
    const QueryDesk desk;
    desk.folder.write("asked", "pairs\nshpere 0,0,0,1\n");
    for (const auto& [words, reason] :
         std::map<std::string, std::string>{{"--ray 0,0,0,0,0,0", "not zero"},
                                            {"--ray 0,0,nan,0,0,1", "finite"},
                                            {"--ray 0,0,0,0,0,1,inf", "finite"},
                                            {"--sphere 0,0,0,-1", "not negative"},
                                            {"--planes 0,0,0,1", "not all zero"},
                                            {"--ground 1e999,0", "finite"},
                                            {"--pairs --mask 0x1ffffffff", "32 bits"},
                                            {"--pairs --type lihgt", "did you mean \"light\""},
                                            {"--pairs --manager octre", "did you mean \"octree\""},
                                            {"< asked", "standard input:2: unknown query"},
                                            {"< /dev/null", "--ray"}}) {
        const Outcome outcome = desk.ask("farm.osgb " + words);
        INFO(words << ": " << outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(contains(outcome.err, reason));
        CHECK(std::ranges::count(outcome.err, '\n') == 1);
    }
}

TEST_CASE("query loads the pages and proxies along its way and no others") {
    const QueryDesk desk;
    const auto proxy = holding<ProxyNode>({}, "proxy");
    proxy->fileNames = {"fine.osgb"};
    write(crate("fine"), desk.folder / "fine.osgb");
    write(holding({tileAt(0, "fine.osgb"), tileAt(50, "missing.osgb"), placedAt({0, 20, 0}, proxy, "shed")}, "top"),
          desk.folder / "top.osgb");

    CHECK(desk.paths("top.osgb --ground 0,0 --ground 0,20") == Names{"top/tile/fine", "top/shed/proxy/fine"});
    CHECK(desk.ask("top.osgb --ground 0,0").err.empty());
    CHECK(desk.paths("top.osgb --ray -9,0,-0.75,1,0,0") == Names{"top/tile/coarse"});
    CHECK(contains(desk.ask("top.osgb --ground 50,0").err, "missing.osgb"));
}

TEST_CASE("query tells nameless nodes of a paged scene apart by their slots and files") {
    const QueryDesk desk;
    const auto top = holding({crate("", {0, 9, 0})}, "top");
    for (const int x : {0, 50}) {
        const std::string file = "at" + std::to_string(x) + ".osgb";
        write(holding({crate("fine", {static_cast<float>(x), 0, 0})}), desk.folder / file);
        top->children.emplace_back(tileAt(static_cast<float>(x), file))->name.clear();
    }
    write(top, desk.folder / "top.osgb");
    CHECK(desk.paths("top.osgb --ground 50,0 --ground 0,9 --ground 0,0") ==
          Names{"top/osg::PagedLOD[2]/at50.osgb/fine", "top/osg::ShapeDrawable[0]",
                "top/osg::PagedLOD[1]/at0.osgb/fine"});
}

TEST_CASE("query searches a survey folder that is larger than its memory") {
    const QueryDesk desk;
    for (int i = 0; i < 6; ++i) {
        const std::string name = "Tile_" + std::to_string(i);
        const auto x = static_cast<float>(10 * i);
        const auto fine = crate("fine" + std::to_string(i), {x, 0, 0});
        as<Box>(fine->shape)->name = std::string(400'000, 'x');
        std::filesystem::create_directories(desk.folder / "survey" / name);
        write(fine, desk.folder / "survey" / name / (name + "_L1.osgb"));
        write(tileAt(x, name + "_L1.osgb"), desk.folder / "survey" / name / (name + ".osgb"));
    }
    const std::string words = "survey --ray 90,0,0,-1,0,0 --ray -9,0,0,1,0,0";
    const nlohmann::json hits = desk.hits(words + " --memory 1M");
    REQUIRE(hits.size() == 12);
    CHECK(hits[0]["distance"] == 39.5);
    CHECK(hits[11]["path"].get<std::string>().ends_with("tile/fine5"));
    CHECK(hits == desk.hits(words));
}

}  // namespace osgserial::test
