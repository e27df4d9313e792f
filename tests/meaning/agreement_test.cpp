// render, query, info, an export and --lod must all see the same scene.

#include <osgserial/assets/raster.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/shape.h>
#include <osgserial/spatial/shown.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numbers>

#include "tiled_floor.h"
#include "tools/command_support.h"

namespace osgserial::test {
namespace {

nlohmann::json reportOf(const TemporaryFolder& folder, const std::string& command) {
    const Outcome outcome = run(folder, "osgserial " + command + " --json");
    INFO(command + "\n" + outcome.err);
    REQUIRE(outcome.status < 2);
    return nlohmann::json::parse(outcome.out);
}

/// From straight above the rectangle between the origin and that corner, with 4 pixels to a unit.
Raster pictureFromAbove(const TemporaryFolder& folder, const std::string& arguments, int width, int height) {
    const std::string middle = std::to_string(width / 2.0) + "," + std::to_string(height / 2.0);
    const double distance = height / 2.0 / std::tan(std::numbers::pi / 12);
    warningsOf(folder, "osgserial render " + arguments +
                           " -o picture.png --samples 1 --background 0,0,0 --up 0,1,0 --size " +
                           std::to_string(4 * width) + "x" + std::to_string(4 * height) + " --center " + middle +
                           ",0 --eye " + middle + "," + std::to_string(distance));
    return Raster::of(*readImage(folder / "picture.png")).value();
}

Vec4f colorAt(const Raster& picture, int x, int y) { return vectorCast<Vec4f>(picture.at(4 * x + 2, 4 * y + 2)) / 255; }

Floor renderedFloor(const TemporaryFolder& folder, const std::string& scene) {
    const Raster picture = pictureFromAbove(folder, scene + " --lighting off", floorColumns, floorRows);
    Floor floor;
    for (int column = 0; column < floorColumns; ++column) {
        for (int row = 0; row < floorRows; ++row) {
            if (const int color = colorBitsOf(colorAt(picture, column, row))) floor.push_back({column, row, color});
        }
    }
    return floor;
}

Floor walkedFloor(const std::filesystem::path& file) {
    Floor floor;
    forEachShown(readObject(file), {}, [&](const Shown& item) {
        const VertexPositions positions(item.geometry);
        const Vec3d middle = transformPoint(
            (*positions.find(0) + *positions.find(1) + *positions.find(2) + *positions.find(3)) / 4, item.toWorld);
        const VertexAttribute colors(item.geometry, Geometry::Attribute::Color);
        floor.push_back({static_cast<int>(middle.x), static_cast<int>(middle.y),
                         colorBitsOf(colors.isUsed() ? colors.value(0) : item.state.currentColor())});
    });
    std::ranges::sort(floor);
    return floor;
}

/// The names of the meshes that a query finds, in order.
std::vector<std::string> queriedNames(const TemporaryFolder& folder, const std::string& scene) {
    std::vector<std::string> names;
    for (const nlohmann::json& hit :
         reportOf(folder, "query " + scene + " --type geometry --box -99,-99,-99,99,99,99")) {
        const std::string path = hit.at("path");
        names.push_back(path.substr(path.rfind('/') + 1));
    }
    std::ranges::sort(names);
    return names;
}

std::size_t shownTriangles(const TemporaryFolder& folder, const std::string& scene) {
    return reportOf(folder, "info " + scene).at("shown").at("triangles");
}

TEST_CASE("all commands agree on what a random scene shows, and in which colours", "[command]") {
    const auto seed = static_cast<unsigned>(GENERATE(range(1, 31)));
    CAPTURE(seed);
    const TemporaryFolder folder;
    const Floor expected = writeRandomFloor(folder, seed);
    REQUIRE(expected.back().column < floorColumns);
    CHECK(renderedFloor(folder, "scene.osgb") == expected);

    std::vector<std::string> names;
    for (const FloorTile& tile : expected) names.push_back(std::to_string(tile.column));
    std::ranges::sort(names);
    CHECK(queriedNames(folder, "scene.osgb") == names);

    warningsOf(folder, "osgserial convert scene.osgb model.glb --lighting off");
    CHECK(walkedFloor(folder / "model.glb") == expected);

    warningsOf(folder, "osgserial convert scene.osgb joined.osgb --lod finest");
    CHECK(walkedFloor(folder / "joined.osgb") == expected);
    CHECK(shownTriangles(folder, "joined.osgb") == 2 * expected.size());
}

TEST_CASE("all commands agree on the scenes that they once disagreed on", "[corpus]") {
    using Case = std::pair<std::string, bool>;
    const auto [name, showsB] =
        GENERATE(Case{"switch_none", true}, Case{"lod_d", true}, Case{"lod_px", true}, Case{"lod_d_proxy", true},
                 Case{"undef", true}, Case{"unknown_state", true}, Case{"seq", false}, Case{"seq_proxy", false},
                 Case{"prerender", false}, Case{"proxy_manual", false});
    CAPTURE(name);
    const TemporaryFolder folder;
    const std::string scene =
        shellWord((corpusFolder() / "../cases/meaning" / (name + ".osgt")).lexically_normal().string());
    const std::vector<std::string> both{"A", "B"}, one{"A"};
    CHECK(queriedNames(folder, scene) == (showsB ? both : one));
    warningsOf(folder,
               "osgserial convert " + scene + " model.glb && osgserial convert " + scene + " joined.osgt --lod finest");

    const Vec4f colorOfB = colorAt(pictureFromAbove(folder, scene, 10, 6), 5, 0);
    CHECK((colorOfB != Vec4f{0, 0, 0, 1}) == showsB);
    for (const std::string made : {"model.glb", "joined.osgt"}) {
        CAPTURE(made);
        CHECK(shownTriangles(folder, made) == (showsB ? 2 : 1));
        CHECK(lengthOf(colorAt(pictureFromAbove(folder, made, 10, 6), 5, 0) - colorOfB) < 0.02F);
    }
}

std::string meshNamed(const std::string& name, int id) {
    return "osg::ShapeDrawable { UniqueID " + std::to_string(id) + " Name \"" + name +
           "\" Shape TRUE { osg::Box { UniqueID " + std::to_string(id + 1) + " } } }";
}

TEST_CASE("a file that is written into its node or switched off is neither loaded twice nor missed", "[command]") {
    const TemporaryFolder folder;
    folder.write("other.osgt", textFile(meshNamed("B", 1)));
    const std::string missing = " osg::ProxyNode { UniqueID 2 FileNames 1 { \"gone.osgt\" } }", own = meshNamed("A", 8);
    folder.write("fine.osgt", textFile("osg::Switch { UniqueID 1 Children 2 { " + own + missing +
                                       " } ValueList 2 { TRUE FALSE } }"));
    folder.write("included.osgt",
                 textFile("osg::ProxyNode { UniqueID 1 FileNames 1 { \"other.osgt\" } Children 1 { " + own + " } }"));
    folder.write("alone.osgt",
                 textFile("osg::ProxyNode { UniqueID 1 FileNames 1 { \"gone.osgt\" } Children 1 { " + own + " } }"));
    folder.write("paged.osgt", textFile(R"(osg::PagedLOD { UniqueID 1 RangeList 2 { 100 1000 0 100 } DatabasePath FALSE
      RangeDataList 2 { "" "fine.osgt" } PriorityList 2 { 0 1 0 1 } Children 1 { )" +
                                        meshNamed("coarse", 8) + " } }"));
    for (const std::string scene : {"fine.osgt", "included.osgt", "alone.osgt", "paged.osgt"}) {
        CAPTURE(scene);
        CHECK(queriedNames(folder, scene) == std::vector<std::string>{"A"});
        warningsOf(folder, "osgserial convert " + scene + " joined.osgb --lod finest");
        CHECK(queriedNames(folder, "joined.osgb") == std::vector<std::string>{"A"});
    }
    CHECK(reportOf(folder, "check alone.osgt").at("problems").empty());
}

TEST_CASE("an export lists a height field that lacks heights", "[command]") {
    const TemporaryFolder folder;
    const auto field = make<HeightField>();
    field->size = {3, 3};
    field->heights = make<FloatArray>(std::vector<float>(4));
    const auto drawable = make<ShapeDrawable>();
    drawable->shape = field;
    write(drawable, folder / "field.osgb");
    CHECK(contains(failureOf(folder, "osgserial convert field.osgb model.glb --strict"), "without heights"));
}

std::string triangleWith(const std::string& state, const std::string& arrays) {
    return textFile("osg::Geometry { UniqueID 1 StateSet TRUE { osg::StateSet { UniqueID 2 " + state + R"( } }
      PrimitiveSetList 1 { osg::DrawArrays { UniqueID 3 Mode TRIANGLES Count 3 } }
      VertexArray TRUE { osg::Vec3Array { UniqueID 4 Binding BIND_PER_VERTEX vector 3 { 0 0 0  4 0 0  0 4 0 } } } )" +
                    arrays + " }");
}

TEST_CASE("a photograph is at full brightness in pictures and exports, unless OpenSceneGraph's lighting is asked for",
          "[command]") {
    const TemporaryFolder folder;
    write(make<Image>(Raster{1, 1, 3, {}, {200, 100, 50}}.toImage()), folder / "pixels.osgb");
    const Bytes png =
        findImageCodec(standardRegistry(), asBytes("\x89PNG\r\n\x1a\n"))->encode(*readImage(folder / "pixels.osgb"));
    folder.write("photo.png", asText(png));
    folder.write("scene.osgt", triangleWith(R"(TextureModeList 1 { Data 1 { GL_TEXTURE_2D ON } }
      TextureAttributeList 1 { Data 1 { osg::Texture2D { UniqueID 5 Image TRUE { ClassName osg::Image UniqueID 6 FileName "photo.png" WriteHint 0 2 } } Value OFF } })",
                                            "TexCoordArrayList 1 { osg::Vec2Array { UniqueID 7 Binding BIND_PER_VERTEX "
                                            "vector 3 { 0.5 0.5 0.5 0.5 0.5 0.5 } } }"));
    const auto seen = [&](const std::string& arguments) { return pictureFromAbove(folder, arguments, 4, 4).at(4, 4); };
    constexpr Vec4ub photographed{200, 100, 50, 255};
    CHECK(seen("scene.osgt") == photographed);
    CHECK(seen("scene.osgt --lighting off") == photographed);
    CHECK(seen("scene.osgt --lighting osg").x < 170);

    for (const std::string model : {"model.glb", "model.obj"}) {
        warningsOf(folder, "osgserial convert scene.osgt " + model);
        CHECK(seen(model) == photographed);
    }
    CHECK(contains(folder.read("model.mtl"), "Kd 1 1 1\n"));
    CHECK(contains(folder.read("model.mtl"), "illum 0"));
    CHECK(contains(folder.read("model.glb"), "KHR_materials_unlit"));
    warningsOf(folder, "osgserial convert scene.osgt lit.glb --lighting osg");
    CHECK_FALSE(contains(folder.read("lit.glb"), "KHR_materials_unlit"));
}

TEST_CASE("turning lighting off unlights even what protects its lighting", "[command]") {
    const TemporaryFolder folder;
    folder.write(
        "scene.osgt",
        triangleWith("ModeList 1 { GL_LIGHTING PROTECTED|ON }",
                     R"(NormalArray TRUE { osg::Vec3Array { UniqueID 7 Binding BIND_OVERALL vector 1 { 1 0 0 } } }
         ColorArray TRUE { osg::Vec4Array { UniqueID 8 Binding BIND_OVERALL vector 1 { 0 1 0 1 } } })"));
    CHECK(pictureFromAbove(folder, "scene.osgt", 4, 4).at(4, 4).y < 50);
    CHECK(pictureFromAbove(folder, "scene.osgt --lighting off", 4, 4).at(4, 4).y == 255);
    warningsOf(folder, "osgserial convert scene.osgt model.glb --lighting off");
    CHECK(contains(folder.read("model.glb"), "KHR_materials_unlit"));
}

TEST_CASE("check names the arrays and levels that the other commands pass over", "[command]") {
    const TemporaryFolder folder;
    const auto problemOf = [&](const std::string& file) -> std::string {
        folder.write("scene.osgt", file);
        return reportOf(folder, "check scene.osgt").at("problems").at(0).at("kind");
    };
    CHECK(problemOf(triangleWith("", "ColorArray TRUE { osg::Vec4Array { UniqueID 8 vector 1 { 0 1 0 1 } } }")) ==
          "array-unbound");
    CHECK(problemOf(textFile("osg::LOD { UniqueID 1 Children 2 { osg::Node { UniqueID 2 } osg::Node { UniqueID 3 } } "
                             "RangeList 1 { 0 9 } }")) == "level-without-range");
    CHECK(problemOf(textFile(
              "osgSim::MultiSwitch { UniqueID 1 Children 1 { osg::Node { UniqueID 2 } } ActiveSwitchSet 3 }")) ==
          "index-out-of-range");
}

}  // namespace
}  // namespace osgserial::test
