#include <osgserial/rendering/camera.h>

#include "support/scenes.h"
#include "viewer/stage_props.h"

namespace osgserial::test {
namespace {

std::string refusalOfPath(std::string_view text) {
    try {
        CameraPath::parse(text, "tour.path");
    } catch (const Error& error) {
        return error.what();
    }
    return "none";
}

}  // namespace

TEST_CASE("a line that osgviewer recorded looks along y with z up") {
    const CameraPath path = CameraPath::parse(
        "8.2e-05 -1.54477024078369 -120.784881591797 8.10704231262207 0.707106781186548 0 0 0.707106781186548\n", "");
    const View view = path.viewAt(3, 40);
    CHECK(view.eye == Vec3d{-1.54477024078369, -120.784881591797, 8.10704231262207});
    CHECK(isNear(view.center - view.eye, {0, 1, 0}));
    CHECK(isNear(view.up, {0, 0, 1}));
    CHECK(view.fieldOfView == 40);
}

TEST_CASE("a path is read however its text was saved") {
    const std::string text = GENERATE("2 0 0 0 0 0 0 1\n4 10 0 0 0 0 1 0\n",  //
                                      "\xEF\xBB\xBF"
                                      "2 0 0 0 0 0 0 1\r\n\r\n4 10 0 0 0 0 1 0",  //
                                      "# a tour\r 2\t0 0 0  0 0 0 1 \r+4 1e1 0 0 0 0 3 0 # end\r",
                                      "4 9 9 9 0 0 0 1\n2 0 0 0 0 0 0 1\n4 10 0 0 0 0 1 0\n");
    const CameraPath path = CameraPath::parse(text, "");
    CHECK(path.duration() == 2);
    CHECK(isNear(path.viewAt(1, 30).eye, {5, 0, 0}));
    CHECK(isNear(path.viewAt(1, 30).up, {-1, 0, 0}));
    CHECK(isNear(path.viewAt(2, 30).eye, {10, 0, 0}));
    CHECK(isNear(path.viewAt(2.5, 30).eye, {2.5, 0, 0}));
}

TEST_CASE("a damaged path is refused with its file and line") {
    CHECK(refusalOfPath("0 0 0 0 0 0 0 1\r\n\r\n1 2 3\r\n").starts_with("tour.path:3: expected 8 numbers"));
    CHECK(refusalOfPath("0 0,5 0 0 0 0 0 1") == "tour.path:1: expected a number in a camera path, found \"0,5\"");
    CHECK(contains(refusalOfPath("0 nan 0 0 0 0 0 1"), "found \"nan\""));
    CHECK(contains(refusalOfPath("0 1e300 0 0 0 0 0 1"), "too large"));
    CHECK(refusalOfPath("\n# nothing\n") == "tour.path: the camera path has no points");
}

TEST_CASE("a recorded view comes back from the text whichever way it looks") {
    const Vec3d sight = GENERATE(Vec3d{0, 1, 0}, Vec3d{0, 0, -1}, Vec3d{0, 0, 1}, Vec3d{-3, -2, 1}, Vec3d{0, -1, 0});
    const Vec3d eye{4277590.125, 642710.5, 4672090.25};
    const Vec3d up = normalized(cross(sight, Vec3d{1, 2, 3}));
    CameraPath recorded;
    for (const double time : {0.0, 1.0, 2.0, 3.0}) recorded.add(time, {eye, eye + sight, up});
    const std::string text = recorded.toText();
    CHECK(std::ranges::count(text, '\n') == 2);
    const View view = CameraPath::parse(text, "").viewAt(0, 30);
    CHECK(view.eye == eye);
    CHECK(isNear(view.center - eye, normalized(sight), 1e-8));
    CHECK(isNear(view.up, up));
}

}  // namespace osgserial::test
