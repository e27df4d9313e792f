// The changes on request, on the way to and from the exchange formats.

#include <osgserial/land/building.h>
#include <osgserial/scene/lighting.h>

#include "support.h"

namespace osgserial::test {

TEST_CASE("a joined level goes into glTF with nothing left behind") {
    const TemporaryFolder folder;
    store(folder, "tile/top.osgb", pagedLevels({"coarse", "fine.osgb"}));
    const auto fine = hillMesh(3);
    fine->primitiveSets[0]->mode = PrimitiveSet::Mode::Triangles;  // A quad has two ways to become triangles.
    store(folder, "tile/fine.osgb", fine);
    warningsOf(folder, "osgserial convert tile fine.glb --lod finest --translate 0,0,7 --strict");
    const auto moved = placed(Matrix::translation({0, 0, 7}), fine);
    CHECK(areClose(worldCorners(readNode(folder / "fine.glb")), worldCorners(moved)));
    CHECK(contains(failureOf(folder, "osgserial convert tile/top.osgb x.glb --compress-textures dxt1"),
                   "no place for DXT"));
}

TEST_CASE("an export is the finest level of a tile or a survey, unless it goes file by file") {
    const TemporaryFolder folder;
    store(folder, "tile/top.osgb", pagedLevels({"coarse", "fine.osgb"}));
    store(folder, "tile/fine.osgb", meshCalled("fine"));
    const auto meshesAfter = [&](const std::string& arguments, const std::string& model = "a.glb") {
        warningsOf(folder, "rm -rf a.glb out && osgserial " + arguments);
        return meshNames(readNode(folder / model));
    };
    CHECK(meshesAfter("convert tile/top.osgb a.glb --strict") == "fine");
    CHECK(meshesAfter("convert tile a.glb") == "fine");
    CHECK(meshesAfter("convert tile - --to glb > a.glb") == "fine");
    CHECK(meshesAfter("convert --merge tile tile/top.osgb a.glb") == "fine fine");
    CHECK(meshesAfter("convert tile/top.osgb a.glb --no-follow") == "coarse");
    CHECK(meshesAfter("osgconv tile/top.osgb a.glb") == "coarse");
    CHECK(meshesAfter("convert tile out --to glb", "out/top.glb") == "coarse");
    CHECK(meshesAfter("convert tile/top.osgb out --to glb --recursive", "out/top.glb") == "coarse");
}

TEST_CASE("an export says where another level stands in, and has a hole only on request") {
    const TemporaryFolder folder;
    store(folder, "covered.osgb", pagedLevels({"coarse", "gone.osgb"}));
    CHECK(contains(warningsOf(folder, "osgserial convert covered.osgb a.glb"), "another level stands in"));
    CHECK(contains(failureOf(folder, "osgserial convert covered.osgb b.glb --strict"), "gone.osgb"));

    const auto both = make<Group>();
    both->children = {meshCalled("there"), pagedLevels({"gone.osgb"})};
    store(folder, "holed.osgb", both);
    CHECK(contains(failureOf(folder, "osgserial convert holed.osgb b.glb"), "--allow-loss"));
    CHECK(!std::filesystem::exists(folder / "b.glb"));
    CHECK(contains(warningsOf(folder, "osgserial convert holed.osgb b.glb --allow-loss"), "gone.osgb"));
}

TEST_CASE("convert --lighting is refused where it would change nothing") {
    const TemporaryFolder folder;
    store(folder, "in/a.osgb", triangleMesh());
    for (const std::string files : {"in/a.osgb a.osgt", "in/a.osgb a.stl", "in out"})
        CHECK(contains(failureOf(folder, "osgserial convert --lighting off " + files), "would change nothing"));
}

TEST_CASE("convert --lighting off keeps the vertex colours that a material hides") {
    const TemporaryFolder folder;
    const auto mesh = triangleMesh();
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>(3, {0, -1, 0}));
    mesh->colorArray = make<Vec4Array>(std::vector<Vec4f>{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}});
    mesh->stateSet = make<StateSet>();
    mesh->stateSet->attributes = {{make<Material>()}};
    store(folder, "a.osgb", mesh);
    for (const std::string name : {"a.ply", "a.glb"}) {
        CHECK(contains(failureOf(folder, "osgserial convert --strict a.osgb " + name), "their material hides"));
        CHECK(warningsOf(folder, "osgserial convert --strict --lighting off a.osgb " + name).empty());
        CHECK(contains(folder.read(name), name == "a.ply" ? "property uchar red" : "COLOR_0"));
    }
}

TEST_CASE("osgconv turns OBJ on the way in and not on the way out as the real one does") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", placed(Matrix::translation({1, 2, 3}), triangleMesh()));
    const auto cornersAfter = [&](const std::string& program, const std::string& model, const std::string& options) {
        warningsOf(folder, program + " -O OutputTextureFiles in.osgb " + model);
        warningsOf(folder, program + " " + options + " " + model + " back.osgb");
        std::vector<Vec3d> corners = worldCorners(readNode(folder / "back.osgb"));
        std::ranges::sort(corners, {}, [](const Vec3d& each) { return std::tie(each.x, each.y, each.z); });
        return corners;
    };
    for (const std::string options : {"", "-O noRotation"}) {
        CHECK(areClose(cornersAfter("osgserial osgconv", "ours.obj", options),
                       cornersAfter("osgconv", "theirs.obj", options)));
    }
}

TEST_CASE("a terrain world goes into a model with its tiles unless they are not followed") {
    const TemporaryFolder folder;
    const auto world = make<land::World>();
    world->layout.size = world->layout.maxBatch = world->layout.minBatch = 5;
    land::Recipe recipe{.samples = {9, 5}};
    recipe.height = [](const land::Sample& at) { return static_cast<float>(at.x); };
    recipe.isHole = [](const land::Sample& cell) { return cell == land::Sample{1, 1}; };
    recipe.color = [](const Vec3d& /*point*/) { return Vec3f{0, 1, 0}; };
    buildWorld(standardRegistry(), world, recipe, folder / "slope");
    CHECK(contains(warningsOf(folder, "osgserial convert slope/world.osgb bare.glb --no-follow"), "not kept in glb"));

    const std::string warnings = warningsOf(folder, "osgserial convert slope whole.glb");
    CHECK(contains(warnings, "without their world's layers"));
    CHECK_FALSE(contains(warnings, "no tile leads to"));
    const Ref<Node> model = readNode(folder / "whole.glb");
    CHECK_FALSE(objectsIn<Image>(model).empty());
    const Vec3f normal = as<Vec3Array>(objectsIn<Geometry>(model).at(0)->normalArray)->elements.at(2);
    CHECK(normal.x < -0.4F);
    const std::vector<Vec3d> corners = worldCorners(model);
    REQUIRE(corners.size() == (8 * 4 - 1) * 6);
    CHECK(areClose({std::ranges::max(corners, {}, [](const Vec3d& each) { return each.x + each.y; })}, {{8, 4, 8}}));
}

}  // namespace osgserial::test
