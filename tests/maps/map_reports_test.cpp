// `info`, `check` and `query --map`, as a user runs them.

#include <osgserial/assets/map_projection.h>

#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "support/catch.h"
#include "support/surveys.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Top tiles of 80 by 80 units.
struct MappedSite : TemporaryFolder {
    explicit MappedSite(const Georeference& place, int columns = 2, int rows = 1) {
        generateSurvey(path() / "site",
                       {.system = place.system, .origin = place.origin, .columns = columns, .rows = rows, .levels = 2});
    }

    Json json(const std::string& command, int status = 0) const {
        const Outcome outcome = run(*this, command + " --json");
        CAPTURE(command, outcome.err);
        REQUIRE(outcome.status == status);
        CHECK(outcome.err.empty());
        return Json::parse(outcome.out);
    }

    Json map(const std::string& input = "site") const { return json("osgserial info " + input)["map"]; }
};

bool isNear(const Json& value, double expected, double tolerance) {
    return std::abs(value.get<double>() - expected) <= tolerance;
}

bool says(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

const Georeference onMeridian{"EPSG:4547", {500000, 2488718, 10}};

}  // namespace

TEST_CASE("info gives the system, the extent and the area of a survey, a tile and a joined scene") {
    const MappedSite site(onMeridian);
    REQUIRE(run(site, "osgserial convert site joined.osgb --lod finest").status == 0);
    for (const char* input : {"site", "joined.osgb"}) {
        Json map = site.map(input);
        CHECK(map["name"] == "CGCS2000 / 3-degree Gauss-Kruger CM 114E");
        CHECK(map["heights"] == "the ellipsoid");
        CHECK(isNear(map["extent"]["minimum"][1], 2488718, 1e-3));
        CHECK(isNear(map["extent"]["maximum"][0], 500160, 1e-3));
        CHECK(isNear(map["degrees"]["west"], 114, 1e-7));
        CHECK(isNear(map["degrees"]["south"], 22.4959425, 1e-7));
        CHECK(isNear(map["area"], 12800, 1));
        CHECK(map["problem"].is_null());
    }
    CHECK(isNear(site.map("site/Data/Tile_+001_+000/Tile_+001_+000.osgb")["area"], 6400, 1));
    const std::string text = run(site, "osgserial info site").out;
    CHECK(says(text, "500000.000 to 500160.000"));
    CHECK(says(text, "12,800 m2"));
}

TEST_CASE("the extent of an index is marked as an estimate") {
    const MappedSite site(onMeridian);
    REQUIRE(run(site, "osgserial index site -o site.osgb").status == 0);
    CHECK(site.map("site.osgb")["estimate"] == true);
    CHECK(site.map()["estimate"] == false);
}

TEST_CASE("the area leaves out gaps, and counts overlaps once") {
    const MappedSite site(onMeridian, 2, 2);
    fs::remove_all(site / "site/Data/Tile_+001_+001");
    generateSurvey(site / "site/later",
                   {.system = onMeridian.system, .origin = {499960, 2488718, 10}, .columns = 1, .levels = 1});
    CHECK(isNear(site.map()["area"], 3.5 * 6400, 2));
}

TEST_CASE("the area is in square metres of ground") {
    CHECK(isNear(MappedSite({"EPSG:2263", {984250, 200000, 0}}).map()["area"], 12800 * 0.3048 * 0.3048, 1));
    CHECK(isNear(MappedSite({"EPSG:3857", {0, 8399738, 0}}).map()["area"], 12800.0 / 4, 15));
    CHECK(isNear(MappedSite({"LOCAL", {}}).map()["area"], 12800, 1));
}

TEST_CASE("an extent across the 180th meridian runs from west to east") {
    Json degrees = MappedSite({"ENU:-16.8,179.9995", {}}).map()["degrees"];
    CHECK(isNear(degrees["west"], 179.9995, 1e-6));
    CHECK(isNear(degrees["east"], -179.999, 1e-5));
}

TEST_CASE("an extent around a pole has every longitude, and reaches the pole") {
    Json degrees = MappedSite({"EPSG:3031", {-50, -30, 2800}}).map()["degrees"];
    CHECK((degrees["west"] == -180 && degrees["east"] == 180 && degrees["south"] == -90));
    CHECK(isNear(degrees["north"], -89.999, 0.0005));
}

TEST_CASE("without PROJ's database, info and check say so and do the rest") {
    const MappedSite site({"EPSG:32633", GENERATE(Vec3d(), Vec3d{500000, 5000000, 0})});
    CHECK(says(site.json("PROJ_DATA=$PWD osgserial info site")["map"]["problem"], "proj.db"));
    CHECK(says(site.json("PROJ_DATA=$PWD osgserial check site")["notes"].at(0)["message"], "proj.db"));
}

TEST_CASE("info and check say why a system cannot be used") {
    const MappedSite unknown({"EPSG:99999", {500000, 0, 0}});
    CHECK(says(unknown.map()["problem"], "not understood"));
    CHECK(isNear(unknown.map()["extent"]["maximum"][0], 500160, 1e-3));
    Json findings = unknown.json("osgserial check site", 1);
    REQUIRE(findings["problems"].size() == 1);
    CHECK(findings["problems"][0]["kind"] == "bad-georeference");

    const MappedSite withoutGrid({"EPSG:4547+5737", onMeridian.origin});
    Json map = withoutGrid.map();
    CHECK(says(map["problem"], "--height-offset"));
    CHECK(map["heights"] == "Yellow Sea 1985 height");
    CHECK(isNear(map["degrees"]["south"], 22.4959425, 1e-7));
    CHECK(withoutGrid.json("osgserial check site")["notes"].at(0)["kind"] == "no-transformation");
}

TEST_CASE("a grid is read only from PROJ's folders, and never fetched") {
    const MappedSite site({"EPSG:32633+3855", {500000, 5000000, 0}});
    // A grid in the .gtx format, of 2 by 2 zeros, from 40 to 50 degrees north and 10 to 20 east.
    std::string grid(56, '\0');
    const std::initializer_list<std::pair<std::size_t, char>> bytes{
        {0, 0x40}, {1, 0x44}, {8, 0x40}, {9, 0x24}, {16, 0x40}, {17, 0x24}, {24, 0x40}, {25, 0x24}, {35, 2}, {39, 2}};
    for (const auto& [place, byte] : bytes) grid[place] = byte;
    site.write("home/proj/flat.gtx", grid);
    const fs::path outside = site.write("outside.gtx", grid);
    // If PROJ were to use the network, it would ask this machine alone.
    const std::string info =
        "PROJ_NETWORK=ON PROJ_NETWORK_ENDPOINT=file://$PWD/none XDG_DATA_HOME=$PWD/home osgserial info site";
    CHECK(says(site.json(info)["map"]["problem"], "us_nga_egm08_25.tif, which is not installed"));

    const auto problemWith = [&](const std::string& name) {
        site.write("site/metadata.xml", "<ModelMetadata><SRS>+proj=utm +zone=33 +datum=WGS84 +geoidgrids=" + name +
                                            "</SRS><SRSOrigin>500000,5000000,0</SRSOrigin></ModelMetadata>");
        return Json(site.json(info)["map"]["problem"]);
    };
    CHECK(problemWith("flat.gtx").is_null());
    for (const std::string& name : {outside.string(), std::string("./outside.gtx"), std::string("../../outside.gtx")})
        CHECK(says(problemWith(name), "not installed"));
}

TEST_CASE("every kind of query takes and gives map coordinates") {
    const MappedSite site(onMeridian);
    Json plain = site.json(
        "osgserial query site --ground 30,20 --ray 30,20,500,0,0,-1 --sphere 30,20,0,40 --box 0,0,-90,30,20,90 "
        "--planes 1,0,0,-150");
    Json mapped = site.json(
        "osgserial query site --map --ground 500030,2488738 --ray 500030,2488738,510,0,0,-1 --sphere "
        "500030,2488738,10,40 --box 500000,2488718,-80,500030,2488738,100 --planes 1,0,0,-500150");
    REQUIRE(plain.size() == mapped.size());
    CHECK(plain.back()["query"] == 5);
    for (std::size_t i = 0; i < plain.size(); ++i) CHECK(plain[i]["path"] == mapped[i]["path"]);
    CHECK(isNear(mapped[0]["height"], plain[0]["height"].get<double>() + 10, 1e-9));
    CHECK(isNear(mapped[1]["point"][1], 2488738, 1e-9));
    CHECK(mapped[1]["distance"] == plain[1]["distance"]);

    fs::remove(site / "site/metadata.xml");
    const Outcome refused = run(site, "osgserial query site --map --ground 1,2");
    CHECK(refused.status == 2);
    CHECK(says(refused.err, "--srs and --origin"));
}

TEST_CASE("queries in degrees follow the plumb line") {
    const MappedSite site({"EPSG:4326", {113.4, 22.5, 100}});
    Json hits = site.json(
        "osgserial query site --map --ground 113.401,22.5005 --ray 113.401,22.5005,9000,0,0,-1 --max 1 --box "
        "113.401,22.5005,0,113.4011,22.5006,900");
    REQUIRE(hits.size() == 3);
    for (Json hit : {hits[0], hits[1]}) {
        CHECK(isNear(hit["point"][0], 113.401, 1e-9));
        CHECK(isNear(hit["point"][1], 22.5005, 1e-9));
    }
    CHECK(isNear(hits[0]["height"], 9000 - hits[1]["distance"].get<double>(), 1e-4));
    CHECK(says(run(site, "osgserial query site --map --planes 1,0,0,-113.4").err, "--box"));
}

TEST_CASE("the real survey lies where its WKT's parameters put it, not its code", "[corpus]") {
    const fs::path survey = corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Production_5";
    Json map = Json::parse(run(TemporaryFolder(), "osgserial info --json " + shellWord(survey.string())).out)["map"];
    CHECK(isNear(map["degrees"]["west"], 113.38, 0.02));
    CHECK(isNear(map["degrees"]["south"], 22.495, 0.02));
}

}  // namespace osgserial::test
