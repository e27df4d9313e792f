// The changes on request, on the way to and from the exchange formats.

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

}  // namespace osgserial::test
