// What the changes do to the picture, by `diff --render`.

#include "support.h"

namespace osgserial::test {
namespace {

/// The exit status of `diff --render` between a scene and what the options make of it.
int pictureChangeOf(const std::filesystem::path& scene, const std::string& options) {
    const TemporaryFolder folder;
    const std::string input = shellWord(scene.string());
    warningsOf(folder, "osgserial convert " + input + " before.osgb --images embed");
    warningsOf(folder, "osgserial convert before.osgb after.osgb " + options);
    REQUIRE(folder.read("before.osgb") != folder.read("after.osgb"));
    return run(folder, "osgserial diff --render before.osgb after.osgb").status;
}

}  // namespace

TEST_CASE("optimizing keeps the picture that smoothing changes") {
    const auto lighthouse = sourceFolder() / "samples/scenes/lighthouse.osgt";
    CHECK(pictureChangeOf(lighthouse, "--optimize") == 0);
    CHECK(pictureChangeOf(lighthouse, "--smooth") == 1);
}

TEST_CASE("optimizing keeps the pictures of real scenes", "[corpus]") {
    for (const char* scene :
         {"examples/geometry.osgb", "examples/hangglide.osgb", "public/gwaldron-osgearth/data/jet2.osgb",
          "public/inet-framework-inet/showcases/visualizer/osg/networknode/car.osgb"}) {
        INFO(scene);
        CHECK(pictureChangeOf(corpusFolder() / scene, "--optimize") == 0);
    }
}

}  // namespace osgserial::test
