// Latitudes and angles are from PROJ's cs2cs and proj -V.

#include <osgserial/assets/survey.h>
#include <osgserial/folders/converting.h>

#include <numbers>

#include "rigs.h"
#include "viewer/model/picked_file.h"
#include "viewer/model/surface_probe.h"

namespace osgserial::test {
namespace {

using viewer::Figures;
using viewer::SceneMap;

/// At 60 degrees north and 18 east.
Georeference placeInSweden() { return {"EPSG:32633", {667294.8211, 6655205.4836, 20}}; }

constexpr View lookingAlongY{{0, -30, 40}, {}};

double northInDegrees(const SceneMap& map, const View& view) {
    return map.northIn(view).value() * 180 / std::numbers::pi;
}

}  // namespace

TEST_CASE("a position is given on the map and the Earth, or as far as it is known") {
    const SceneMap known(placeInSweden(), {});
    CHECK(viewer::abbreviated(known.coordinatesOf({0, 0, 5})) ==
          "E 667294.821    N 6655205.484    H 25.000    Lat 60.00000000°    Lon 18.00000000°");
    CHECK(viewer::toText(known.description()) == "System\tWGS 84 / UTM zone 33N\nHeights from\tthe ellipsoid\n");
    CHECK(known.warnings().empty());
    CHECK(viewer::abbreviated(SceneMap().coordinatesOf({1, 2, 3})) == "X 1.000    Y 2.000    Z 3.000");
    CHECK(viewer::abbreviated(SceneMap(Georeference{"EPSG:4326", {18, 60, 20}}, {}).coordinatesOf({0, 0, 5})) ==
          "Lat 60.00000000°    Lon 18.00000000°    H 25.000");

    const auto [system, cause] = GENERATE(table<std::string, std::string>(
        {{"EPSG:99999", "EPSG:99999"}, {"+proj=utm +zone=33 +datum=WGS84 +geoidgrids=absent.gtx", "absent.gtx"}}));
    PreviewRig rig;
    rig.showPlaced(groundWithRidge(0), {system, {500000, 6000000, 0}});
    const SceneMap& map = rig.preview.map();
    CHECK(viewer::abbreviated(map.coordinatesOf({1, 2, 3})) == "E 500001.000    N 6000002.000    H 3.000");
    CHECK(contains(map.description().back().second, cause));
    CHECK(contains(rig.log.problems.at(0).text, cause));
    CHECK_FALSE(map.northIn(lookingAlongY));
    CHECK(map.measure(std::array<Vec3d, 2>(), {0, 0, 1}).units != SceneMap::Units::MetresOnGround);
}

TEST_CASE("north is true north, and the camera can face it") {
    PreviewRig rig;
    rig.showPlaced(groundWithRidge(0), placeInSweden());
    CHECK(std::abs(northInDegrees(rig.preview.map(), lookingAlongY) + 2.5987) < 1e-3);
    rig.preview.faceNorth();
    CHECK(std::abs(northInDegrees(rig.preview.map(), rig.preview.navigator.view())) < 1e-6);

    const SceneMap southOriented(Georeference{"EPSG:2053", {0, 2900000, 0}}, {});
    CHECK(std::abs(northInDegrees(southOriented, lookingAlongY)) > 179.99);
    CHECK_FALSE(SceneMap(Georeference{"LOCAL", {}}, {}).northIn(lookingAlongY));
}

TEST_CASE("an Earth-centred survey is shown upright") {
    PreviewRig rig;
    rig.showPlaced(groundWithRidge(0), {"EPSG:4978", {0, 4517590.8788, 4487348.4089}});  // 45 north, 90 east.
    const Vec3d up = normalized(Vec3d{0, 1, 1});
    CHECK(isNear(rig.preview.navigator.view().up, up, 1e-6));
    const View lookingEast{{100, 0, 0}, {}, up};
    CHECK(std::abs(northInDegrees(rig.preview.map(), lookingEast) + 90) < 1e-3);
}

TEST_CASE("the scale bar spans its length on the surface in the middle of the picture") {
    PreviewRig rig;
    // A unit of this map is half a metre.
    rig.showPlaced(groundWithRidge(0), {"EPSG:3857", {0, 8399737.8898, 0}});
    rig.preview.placeCamera({{0, -60, 80}, {0, -30, 40}});
    double now = 0;
    viewer::SurfaceProbe probe(rig.preview, [&] { return now; });
    probe.update(true, {});
    now = 1;
    probe.update(false, {});
    const auto bar = rig.preview.map().scaleBar(rig.preview.viewOf(0), 202, probe.middleOf(0), 100);
    REQUIRE(bar);
    CHECK(bar->label == "10 m");
    const double units = rig.preview.pick({201 + bar->pixels, 101})->point.x;
    CHECK(std::abs(units * 1116.0 / 2226.3898 - 10) < 1e-3);

    const auto labelAt = [](const SceneMap& map, double distance) {
        return map.scaleBar({{0, -distance, 0}, {}, {0, 0, 1}, 90}, 200, {}, 100)->label;
    };
    CHECK(labelAt(rig.preview.map(), 0.5) == "20 cm");
    CHECK(labelAt(rig.preview.map(), 12000) == "5 km");
    CHECK(labelAt(SceneMap(), 7) == "5 units");
}

TEST_CASE("the pointer is picked only after a change, and at rest where that is slow") {
    PreviewRig rig;
    rig.show({groundWithRidge(0)});
    rig.preview.placeCamera(lookingAlongY);
    double now = 0;
    const double secondsToPick = GENERATE(0.0, 0.05);
    viewer::SurfaceProbe probe(rig.preview, [&] { return now += secondsToPick; });
    const auto rest = [&](const Vec2d& pixel) {
        now += 1;
        probe.update(false, pixel);
    };
    const Vec2d middle{201, 101}, right{301, 101};
    probe.update(true, right);
    rest(right);
    REQUIRE(probe.pointed()->x > 10);
    probe.update(false, middle);
    CHECK(probe.isWaiting() == (secondsToPick > 0));
    CHECK((probe.pointed()->x > 10) == (secondsToPick > 0));
    rest(middle);
    CHECK(isNear(*probe.pointed(), {}));

    // It is not told of this move, so it must not notice.
    rig.preview.navigator.grab().shift({5, 0, 0});
    rest(middle);
    CHECK(isNear(*probe.pointed(), {}));
    CHECK_FALSE(probe.isWaiting());
    probe.update(false, {});
    CHECK_FALSE(probe.pointed());
}

TEST_CASE("clicks are measured on the ground, and outlive a reload but not another place") {
    PreviewRig rig;
    rig.showPlaced(groundWithRidge(30), {"EPSG:32633", {500000, 6000000, 0}});
    viewer::MeasuringTool& tool = rig.preview.measuring;
    tool.mode = viewer::MeasuringTool::Mode::Area;
    const auto click = [&](const Vec3d& point) {
        rig.preview.placeCamera({point + Vec3d{0, -30, 40}, point});
        rig.preview.measureAt({201, 101});
    };
    for (const Vec3d& point : {Vec3d{}, {0, 50, 0}, {0, 50.1, 0}, {40, 0, 30}, {0.1, 0, 0}, {500, 0, 0}}) click(point);
    // The map's scale is 0.9996 on its central meridian.
    CHECK(rig.preview.measurement().at(1) == Figures::value_type("Horizontal", "1000.804 m²"));
    tool.mode = viewer::MeasuringTool::Mode::Distance;
    CHECK(viewer::toText(rig.preview.measurement())
              .starts_with("Distance on the ground\nStraight\t50.013 m\nHorizontal\t40.016 m\n"
                           "Height difference\t30.000 m\nAlong the points\t"));

    const auto reloadAt = [&](double easting) {
        writePlaced(groundWithRidge(30), {"EPSG:32633", {easting, 6000000, 0}}, rig.workspace.files()[0]->path);
        rig.workspace.reloadAll();
        rig.settle();
        rig.tree.show(rig.workspace.files());
        rig.preview.showFiles();
    };
    reloadAt(500000);
    CHECK(tool.points.size() == 3);
    reloadAt(500100);
    CHECK(tool.points.empty());
}

TEST_CASE("a pick names the file that holds its mesh") {
    PreviewRig rig;
    writeWallSurvey(rig.folder / "quay");
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"quay/west/west_1.osgb"};
    write(groupOf({placed(Matrix::translation({5, 0, 0}), proxy),
                   placed(Matrix::translation({9, 0, 0}), wallCalled("own"))}),
          rig.folder / "crane.osgb");
    rig.open({(rig.folder / "quay").string(), (rig.folder / "crane.osgb").string()});
    const auto fileAt = [&](double x) {
        rig.preview.placeCamera({{x, -30, 0}, {x, 0, 0}});
        const std::optional<Pick> pick = rig.preview.pick({201, 101});
        rig.preview.select(&pick.value());
        return rig.preview.picked()->file;
    };
    CHECK(std::filesystem::equivalent(fileAt(5), rig.folder / "quay/west/west_1.osgb"));
    CHECK(fileAt(9) == (rig.folder / "crane.osgb").string());
    rig.tree.select(nullptr);
    CHECK(rig.preview.picked() == nullptr);
}

TEST_CASE("a pick in a tileset names its content, and has the position of the model that it was made from",
          "[renders]") {
    PreviewRig rig;
    const std::string model = writePlaced(groundWithRidge(0), placeInSweden(), rig.folder / "site.osgb");
    convertFile(standardRegistry(), model, rig.folder / "web/tileset.json", {});
    rig.open({(rig.folder / "web/tileset.json").string()});
    Canvas canvas;
    canvas.show(rig.workspace.sceneSource(rig.workspace.files()));
    const FrameSettings settings{.width = 64, .height = 64};
    canvas.draw(lookingAlongY, settings, 1);
    const Pick pick = pickAt(canvas.renderer(), lookingAlongY, settings, {}).value();
    const std::filesystem::path file = viewer::nameOfPickedFile(pick, *rig.workspace.files().at(0));
    CHECK(file.extension() == ".glb");
    CHECK(std::filesystem::exists(file));
    const Figures position = rig.preview.map().coordinatesOf(pick.point);
    CHECK(std::abs(std::stod(position.at(3).second) - 60) < 1e-7);
    CHECK(std::abs(std::stod(position.at(5).second) - 20) < 2e-3);
}

TEST_CASE("a pick names the page of the level that shows", "[renders]") {
    const TemporaryFolder folder;
    writeWallSurvey(folder / "quay");
    Canvas canvas;
    canvas.show(sceneSourceOf(standardRegistry(), openScene(standardRegistry(), folder / "quay")));
    const auto fileSeenFrom = [&](double x, double distance) {
        const View view{{x, -distance, 0}, {x, 0, 0}};
        const FrameSettings settings{.width = 64, .height = 64};
        canvas.draw(view, settings, 1);
        return pickAt(canvas.renderer(), view, settings, {}).value().file.lexically_normal();
    };
    CHECK(fileSeenFrom(1, 25) == folder / "quay/east/east.osgb");
    CHECK(fileSeenFrom(1, 10) == folder / "quay/east/east_1.osgb");
    CHECK(fileSeenFrom(-1, 10) == folder / "quay/west/west_1.osgb");
}

}  // namespace osgserial::test
