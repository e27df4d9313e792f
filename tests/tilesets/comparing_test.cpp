#include <osgserial/spatial/vectors.h>

#include "support/surveys.h"
#include "tools/command_support.h"

namespace osgserial::test {

TEST_CASE("a survey looks like its tileset and unlike one that lies elsewhere", "[renders]") {
    const TemporaryFolder folder;
    generateSurvey(folder / "in", {.levels = 2});
    warningsOf(folder, "osgserial convert in right --to 3dtiles");
    warningsOf(folder, "osgserial convert in raised --to 3dtiles --height-offset 1");
    CHECK(warningsOf(folder, "osgserial diff in right/tileset.json --render").empty());
    CHECK(run(folder, "osgserial diff in raised/tileset.json --render").status == 1);
    CHECK(run(folder, "osgserial diff in raised/tileset.json --render --height-offset 1").status == 0);
}

TEST_CASE("a survey looks like its tileset where the Earth curves below it", "[renders]") {
    const TemporaryFolder folder;
    generateSurvey(folder / "in", {.columns = 8, .levels = 1, .tileWidth = 1500});
    warningsOf(folder, "osgserial convert in out --to 3dtiles");
    CHECK(warningsOf(folder, "osgserial diff in out/tileset.json --render").empty());
}

TEST_CASE("a survey looks like its recentred copy and unlike one with another origin", "[renders]") {
    const TemporaryFolder folder;
    generateSurvey(folder / "in", {.levels = 1});
    warningsOf(folder, "osgserial convert in recentred --translate 100.3,-7,2");
    CHECK(run(folder, "osgserial diff in recentred --render").status == 0);
    generateSurvey(folder / "elsewhere", {.origin = SurveyRecipe().origin + Vec3d{1, 0, 0}, .levels = 1});
    CHECK(run(folder, "osgserial diff in elsewhere --render").status == 1);
}

}  // namespace osgserial::test
