#include <osgserial/spatial/transforms.h>

#include <numbers>

#include "stage_props.h"
#include "support/catch.h"
#include "viewer/model/orbit_camera.h"

namespace osgserial::test {
namespace {

viewer::OrbitCamera cameraBefore(const BoundingBoxd& box) {
    viewer::OrbitCamera camera;
    camera.goHome(box, 1);
    camera.lookFrom({0, -1, 0});
    return camera;
}

/// With z = 0.
Vec3d placeInPicture(const Vec3d& point, const View& view) {
    const Vec3d clipped = transformPoint(point, viewMatrixOf(view) * projectionMatrixOf(view, 1, 1, 2));
    return {clipped.x, clipped.y, 0};
}

constexpr BoundingBoxd orbitedBox{{9, 19, 29}, {11, 21, 31}};
constexpr Vec3d orbitedMiddle{10, 20, 30};

}  // namespace

TEST_CASE("orbiting keeps the distance and the horizon and stops short of the pole") {
    viewer::OrbitCamera camera = cameraBefore(orbitedBox);
    const double distance = lengthOf(camera.view().eye - orbitedMiddle);
    camera.orbit(std::numbers::pi / 2, 0);
    CHECK(isNear(camera.view().eye, orbitedMiddle + Vec3d{distance, 0, 0}));
    camera.orbit(0, 10);
    CHECK(isValid(camera.view()));
    CHECK(camera.view().up == Vec3d{0, 0, 1});
    CHECK(camera.view().eye.x > orbitedMiddle.x);
    CHECK(isNear(camera.view().eye, orbitedMiddle + Vec3d{0, 0, distance}, distance / 100));
}

TEST_CASE("a pan takes the scene along with the pointer and a zoom keeps what is under it") {
    viewer::OrbitCamera camera = cameraBefore(orbitedBox);
    camera.orbit(0.4, 0.3);
    camera.pan({0.5, -0.25});
    CHECK(isNear(placeInPicture(orbitedMiddle, camera.view()), {0.5, -0.25, 0}));

    const double distance = lengthOf(camera.view().eye - orbitedMiddle);
    camera.zoom(0.5, {0.5, -0.25});
    CHECK(isNear(placeInPicture(orbitedMiddle, camera.view()), {0.5, -0.25, 0}));
    CHECK(std::abs(lengthOf(camera.view().eye - orbitedMiddle) - distance / 2) < 1e-9);
}

TEST_CASE("no amount of zooming loses the view") {
    viewer::OrbitCamera camera = cameraBefore(orbitedBox);
    const double factor = GENERATE(0.1, 10.0);
    for (int step = 0; step < 400; ++step) camera.zoom(factor, {0.1, 0.1});
    CHECK(isValid(camera.view()));
    camera.frame(orbitedBox, 1);
    CHECK(isNear(camera.view().center, orbitedMiddle));
}

TEST_CASE("up is away from the Earth's centre for a scene on its surface but not for one in map coordinates") {
    const auto upFor = [](const Vec3d& corner) { return cameraBefore({corner, corner + Vec3d{1, 1, 1}}).view().up; };
    const Vec3d zurich{4277590, 642710, 4672090};
    CHECK(isNear(upFor(zurich), normalized(zurich), 1e-6));
    CHECK(upFor({500000, 6350000, 120}) == Vec3d{0, 0, 1});
}

}  // namespace osgserial::test
