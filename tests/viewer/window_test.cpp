// The viewer on a screen, under real input. It takes events in order, so a test waits only for their last effect.

#include <osgserial/core/image_codec.h>
#include <osgserial/land/building.h>

#include <osgserial/rendering/camera.h>
#include "desktop.h"
#include "stage_props.h"
#include "tools/command_support.h"

namespace osgserial::test {
namespace {

constexpr std::uint32_t stopColor = 0xFF0000;
constexpr std::uint32_t goColor = 0x00FF00;
constexpr std::uint32_t backdropColor = 0x000000;

/// Leaves the signal in the middle of the screen, seen from the front and on black, with no panels.
void faceSignal(Desktop& desktop) {
    REQUIRE(desktop.getsTitle("signal.osgt"));
    desktop.xdotool("mousemove 480 280 key bracketleft bracketright g g 7 a");
    REQUIRE(desktop.getsColor(backdropColor, 20, 280));
    REQUIRE(desktop.getsColor(stopColor));
}

void openSignal(Desktop& desktop) {
    write(signalScene(), desktop.folder / "signal.osgt");
    desktop.view("signal.osgt");
    faceSignal(desktop);
}

/// In steps, as a hand would.
std::string dragOf(int button, int right, int down) {
    const std::string step = " mousemove_relative -- " + std::to_string(right / 2) + ' ' + std::to_string(down / 2);
    return "mousemove 480 280 mousedown " + std::to_string(button) + step + step + " mouseup " + std::to_string(button);
}

}  // namespace

TEST_CASE("without a display view says so and points to render") {
    const TemporaryFolder folder;
    write(signalScene(), folder / "signal.osgt");
    const std::string line = failureOf(folder, "env -u DISPLAY -u WAYLAND_DISPLAY osgserial view signal.osgt");
    CHECK(contains(line, "no display"));
    CHECK(contains(line, "osgserial render"));
    CHECK(contains(failureOf(folder, "env -u WAYLAND_DISPLAY DISPLAY=nonsense osgserial view signal.osgt"),
                   "osgserial render"));
    CHECK(contains(failureOf(folder, "osgserial view signal.osgt --limt depth=5"), "did you mean --limit?"));
}

TEST_CASE("the viewer names the limit that a view passes and draws the next file", "[renders]") {
    Desktop desktop;
    Ref<Node> crowd = signalScene();
    for (int i = 0; i < 30; ++i) crowd = groupOf({crowd, crowd});
    write(crowd, desktop.folder / "signal.osgt");
    desktop.view("signal.osgt --limit triangles=1000");
    REQUIRE(desktop.getsTitle("signal.osgt"));
    REQUIRE(eventually([&] { return contains(desktop.folder.read("errors"), "limit \"triangles\"; --limit"); }));
    desktop.xdotool("mousemove 480 280 click 4");  // The wheel picks.
    write(signalScene(), desktop.folder / "signal.osgt");
    faceSignal(desktop);
    desktop.xdotool("key Escape");
    CHECK(desktop.exitStatus() == 0);
}

TEST_CASE("the mouse orbits and pans and zooms and Space goes home") {
    Desktop desktop;
    openSignal(desktop);
    desktop.xdotool(dragOf(2, 400, 0));
    REQUIRE(desktop.getsColor(stopColor, 880, 200));
    REQUIRE(desktop.getsColor(backdropColor));
    desktop.xdotool("key a " + dragOf(3, 0, -250));
    REQUIRE(desktop.getsColor(stopColor));
    REQUIRE(desktop.getsColor(backdropColor, 480, 130));
    desktop.xdotool("mousemove 480 280 click --repeat 14 --delay 1 4");
    REQUIRE(desktop.getsColor(stopColor, 20, 130));
    // A quarter turn shows the wall from its edge.
    desktop.xdotool("key a " + dragOf(1, 200, 0));
    REQUIRE(desktop.getsColor(backdropColor, 420, 280));
    desktop.xdotool("key space");
    REQUIRE(desktop.getsColor(stopColor, 420, 280));
    desktop.xdotool("key Escape");
    CHECK(desktop.exitStatus() == 0);
    CHECK(desktop.folder.read("errors").empty());
}

TEST_CASE("nodes are picked and hidden and switched and the result is saved") {
    Desktop desktop;
    openSignal(desktop);
    desktop.xdotool("mousemove 400 200 click 1");
    REQUIRE(desktop.getsTitle("osg::Geometry \"stop\" - signal.osgt"));
    desktop.xdotool("key x");
    REQUIRE(desktop.getsColor(backdropColor));
    desktop.xdotool("key Down v");
    REQUIRE(desktop.getsColor(goColor));
    desktop.xdotool("key w");
    REQUIRE(desktop.getsColor(backdropColor, 400, 280));
    desktop.xdotool("key w w c ctrl+s");
    desktop.enter("go.osgb");
    REQUIRE(eventually([&] { return std::filesystem::exists(desktop.folder / "go.osgb"); }));

    const auto saved = as<Switch>(readNode(desktop.folder / "go.osgb"));
    CHECK(saved->values == std::vector{true, true});
    CHECK(saved->children[0]->nodeMask == 0);
    const std::string png = desktop.folder.read("signal-1.png");
    const Ref<Image> screenshot = findImageCodec(standardRegistry(), asBytes(png))->decode(asBytes(png), 1 << 24);
    REQUIRE(screenshot->width == Desktop::width);
    const auto middle = screenshot->data.begin() + (screenshot->height / 2 * Desktop::width + Desktop::width / 2) * 3;
    CHECK(Bytes(middle, middle + 3) == Bytes{0, 255, 0});

    // The panel: the eye of "stop", the lever of "go", the first row, and the search.
    desktop.xdotool("key bracketleft mousemove 279 98 click 1 mousemove 257 120 click 1 mousemove 100 76 click 1");
    REQUIRE(desktop.getsTitle("osg::Switch \"signal\" - signal.osgt"));
    REQUIRE(desktop.getsColor(stopColor, 600, 250));
    desktop.xdotool("key x ctrl+f");
    desktop.enter("sto");
    REQUIRE(desktop.getsTitle("osg::Geometry \"stop\" - signal.osgt"));
    REQUIRE(desktop.getsColor(backdropColor, 600, 250));
    desktop.xdotool("key u h");
    REQUIRE(desktop.getsTitle("Help - osg::Geometry \"stop\" - signal.osgt"));
    desktop.xdotool("key Escape");
    CHECK(desktop.getsColor(stopColor, 600, 250));
}

TEST_CASE("a flight is recorded and played again") {
    Desktop desktop;
    openSignal(desktop);
    desktop.xdotool("key z 2 keydown d");
    REQUIRE(desktop.getsColor(backdropColor));
    desktop.xdotool("keyup d key Z p 0");
    REQUIRE(desktop.getsColor(stopColor));
    desktop.xdotool("key Z 1 Escape");
    CHECK(desktop.exitStatus() == 0);
    const CameraPath path = CameraPath::read((desktop.folder / "signal-1.path").string());
    CHECK(std::abs(path.viewAt(0, 30).eye.x) < 1e-9);
    CHECK(path.viewAt(path.duration(), 30).eye.x > 1);
}

TEST_CASE("the viewer starts paused at its time and the slider scrubs") {
    Desktop desktop;
    write(travelling(signalScene()), desktop.folder / "signal.osgt");
    desktop.view("signal.osgt --time 5 --eye 5,-30,0 --center 5,0,0");
    REQUIRE(desktop.getsTitle("signal.osgt"));
    desktop.xdotool("mousemove 480 280 key bracketleft bracketright g g");
    REQUIRE(desktop.getsColor(backdropColor, 20, 280));
    REQUIRE(desktop.getsColor(stopColor, 480, 260));
    desktop.xdotool("mousemove 52 512 click 1");
    REQUIRE(desktop.getsColor(stopColor, 335, 260));
    desktop.xdotool("key p");
    CHECK(desktop.getsColor(backdropColor, 335, 260));
}

TEST_CASE("two files are shown side by side and a plugin gets the mouse") {
    Desktop desktop;
    write(wallCalled("stop", {1, 0, 0, 1}), desktop.folder / "a.osgt");
    write(wallCalled("go", {0, 1, 0, 1}), desktop.folder / "b.osgt");
    desktop.view("a.osgt b.osgt --layout side-by-side --plugin " + shellWord(OSGSERIAL_TURNTABLE_PLUGIN));
    REQUIRE(desktop.getsTitle("a.osgt and 1 more"));
    desktop.xdotool("mousemove 480 280 key bracketleft bracketright g g 7 a");
    REQUIRE(desktop.getsColor(stopColor, 240, 280));
    REQUIRE(desktop.getsColor(goColor, 720, 280));
    desktop.xdotool("mousemove 720 250 click 3");
    CHECK(desktop.getsColor(backdropColor, 720, 280));
    CHECK(desktop.colorAt(240, 280) == stopColor);
}

TEST_CASE("the viewer asks for a password and reloads the file when it changes") {
    Desktop desktop;
    const WriteOptions locked = lockedWith("high tide");
    const Ref<Switch> signal = signalScene();
    write(signal, desktop.folder / "signal.osgt", locked);
    desktop.view("signal.osgt");
    REQUIRE(desktop.getsTitle("Password"));
    desktop.xdotool("mousemove 20 280");
    desktop.enter("low tide");
    REQUIRE(desktop.getsTitle("Wrong password"));
    desktop.enter("high tide");
    faceSignal(desktop);

    signal->values = {false, true};
    write(signal, desktop.folder / "signal.osgt", locked);
    CHECK(desktop.getsColor(goColor));
    CHECK(desktop.colorAt(20, 280) == backdropColor);
    // A node that its file hides can be shown.
    signal->nodeMask = 0;
    write(signal, desktop.folder / "signal.osgt", locked);
    REQUIRE(desktop.getsColor(backdropColor));
    desktop.xdotool("key Down x");
    CHECK(desktop.getsColor(goColor));
    CHECK(desktop.folder.read("errors").empty());
}

TEST_CASE("an encrypted survey asks once and its pages show as they arrive and a selection outlives its page") {
    Desktop desktop;
    writeWallSurvey(desktop.folder / "quay", lockedWith("tide"));
    desktop.view("quay/ --eye 1,-15,0 --center 1,0,0 --memory 10M");
    REQUIRE(desktop.getsTitle("Password"));
    desktop.xdotool("mousemove 20 280");
    desktop.enter("tide");
    REQUIRE(desktop.getsTitle("quay"));
    REQUIRE(desktop.getsColor(goColor, 450, 280));
    desktop.xdotool("mousemove 450 260 click 1");
    REQUIRE(desktop.getsTitle("osg::Geometry \"fine\" - quay"));
    desktop.xdotool("click --repeat 6 --delay 1 5");
    REQUIRE(desktop.getsColor(stopColor, 450, 280));
    desktop.xdotool("key x r");
    CHECK(desktop.getsTitle("osg::PagedLOD \"east/east.osgb\" - quay"));
    CHECK(desktop.folder.read("errors").empty());
}

TEST_CASE("a key hides the holes of a terrain and Ctrl+S saves that and a walker follows its ground") {
    Desktop desktop;
    const auto world = make<land::World>();
    world->layout = {.size = 33, .minBatch = 3, .maxBatch = 9};
    const land::Recipe slope{.samples = {33, 33},
                             .height = [](const land::Sample& sample) { return static_cast<float>(sample.y) / 4; },
                             .isHole = [](const land::Sample& cell) { return cell.x > 8 && cell.x < 24; }};
    const std::filesystem::path file = land::buildWorld(standardRegistry(), world, slope, desktop.folder / "land");
    desktop.view("land --eye 16,-40,60 --center 16,16,4");
    REQUIRE(desktop.getsTitle("world.osgb"));
    desktop.xdotool("mousemove 480 280 key bracketleft bracketright g g");
    const auto showsGroundAt = [&](int x) { return desktop.colorAt(x, 280) != backdropColor; };
    REQUIRE(eventually([&] { return !showsGroundAt(20) && !showsGroundAt(480) && showsGroundAt(320); }));
    desktop.xdotool("key H ctrl+s");
    REQUIRE(eventually([&] { return showsGroundAt(480); }));
    REQUIRE(eventually([&] { return !as<land::World>(readNode(file))->holesAreOpen; }));

    desktop.xdotool("key 3 z keydown w sleep 0.5 keyup w key Escape");
    REQUIRE(desktop.exitStatus() == 0);
    const CameraPath path = CameraPath::read((desktop.folder / "world-1.path").string());
    const Vec3d eye = path.viewAt(path.duration(), 30).eye;
    CHECK(eye.y > path.viewAt(0, 30).eye.y);
    CHECK(std::abs(eye.z - eye.y / 4 - 1.7) < 0.01);
}

TEST_CASE("points are measured by clicks and taken back, and an orbit does not get below a survey") {
    Desktop desktop;
    writePlaced(groundWithRidge(0), {"EPSG:32632", {500000, 5000000, 0}}, desktop.folder / "site.osgb");
    desktop.view("site.osgb --eye 0,-1,100 --center 0,0,0");
    REQUIRE(desktop.getsTitle("site.osgb"));
    desktop.xdotool("mousemove 480 280 key bracketleft bracketright g g");
    REQUIRE(desktop.getsColor(goColor, 20, 280));
    constexpr std::uint32_t measuringColor = 0xFFB840;
    desktop.xdotool("key d mousemove 400 200 click 1 mousemove 600 200 click 1 mousemove 600 400 click 1 key D");
    REQUIRE(desktop.getsColor(measuringColor, 600, 400));
    CHECK(desktop.colorAt(500, 200) == measuringColor);
    desktop.xdotool("mousemove 300 200 key BackSpace");
    REQUIRE(desktop.getsColor(goColor, 600, 400));
    CHECK(desktop.colorAt(600, 200) == measuringColor);
    desktop.xdotool("key Escape");
    REQUIRE(desktop.getsColor(goColor, 600, 200));

    desktop.xdotool("key z " + dragOf(1, 0, -270) + " key z G z " + dragOf(1, 0, -100) + " key Escape");
    REQUIRE(desktop.exitStatus() == 0);
    const auto heightAfter = [&](const char* recording) {
        const CameraPath path = CameraPath::read((desktop.folder / recording).string());
        return path.viewAt(path.duration(), 30).eye.z;
    };
    CHECK(std::abs(heightAfter("site-1.path") - 1) < 0.01);
    CHECK(heightAfter("site-2.path") < -10);
    CHECK(desktop.folder.read("errors").empty());
}

TEST_CASE("the viewer takes the options for reading and fails if it can read no file") {
    Desktop desktop;
    write(doubled(signalScene(), 4), desktop.folder / "deep.osgb");
    desktop.view("deep.osgb --limit depth=3");
    CHECK(desktop.exitStatus() == 2);
    CHECK(contains(desktop.folder.read("errors"), "--limit raises it"));

    desktop.folder.write("password", "tide");
    write(signalScene(), desktop.folder / "locked.osgb", lockedWith("tide"));
    desktop.view("locked.osgb --password-file password deep.osgb missing.osgb");
    CHECK(desktop.getsTitle("locked.osgb and 1 more"));
    CHECK(contains(desktop.folder.read("errors"), "missing.osgb"));
}

}  // namespace osgserial::test
