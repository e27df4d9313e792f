#include <osgserial/core/image_codec.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>
#include <osgserial/spatial/transforms.h>

#include "studio.h"
#include "tools/command_support.h"
#include "viewer/stage_props.h"

namespace osgserial::test {
namespace {

/// With alpha, whether or not the file has it.
Shot savedShot(const std::string& file) {
    const Ref<Image> image = findImageCodec(standardRegistry(), asBytes(file))->decode(asBytes(file), 1 << 24);
    if (image->pixelFormat == GlEnum::Rgb) {
        Bytes pixels;
        for (auto pixel = image->data.begin(); pixel != image->data.end(); pixel += 3)
            pixels.insert(pixels.end(), {pixel[0], pixel[1], pixel[2], 255});
        image->data = pixels;
    }
    return {{image, {}}};
}

Shot rendered(const TemporaryFolder& folder, const std::string& arguments) {
    CHECK(warningsOf(folder, "env -u DISPLAY osgserial render -o out.png --size 64x64 " + arguments).empty());
    return savedShot(folder.read("out.png"));
}

}  // namespace

TEST_CASE("render and diff light a photograph only when they are asked to") {
    const TemporaryFolder folder;
    const Ref<Geometry> photograph = square(red);
    write(photograph, folder / "unlit.osgb");
    photograph->stateSet = nullptr;
    write(photograph, folder / "in.osgb");
    CHECK(rendered(folder, "in.osgb").at(0, 0) == red);
    CHECK(rendered(folder, "in.osgb --lighting off").at(0, 0) == red);
    CHECK(rendered(folder, "in.osgb --lighting osg").at(0, 0).color.x < 0.9F);
    CHECK(run(folder, "osgserial diff in.osgb unlit.osgb --render").status == 0);
    CHECK(run(folder, "osgserial diff in.osgb unlit.osgb --render --lighting osg").status == 1);
}

TEST_CASE("pictures and thumbnails and diff stop at the limit that --limit sets", "[renders]") {
    const TemporaryFolder folder;
    std::filesystem::create_directory(folder / "in");
    write(holding(std::vector<Ref<Node>>(10, square(red))), folder / "in/many.osgb");
    write(square(green), folder / "in/one.osgb");
    for (const std::string command : {"render in/many.osgb -o out.png", "diff --render in/one.osgb in/many.osgb"}) {
        CHECK(contains(failureOf(folder, "osgserial " + command + " --limit triangles=19"),
                       "limit \"triangles\"; --limit raises it"));
    }
    CHECK_FALSE(std::filesystem::exists(folder / "out.png"));
    CHECK(rendered(folder, "in/many.osgb --limit triangles=20").at(0, 0) == red);

    const Outcome thumbnails = run(folder, "osgserial render in -o small --limit triangles=19");
    CHECK(thumbnails.status == 2);
    CHECK(contains(thumbnails.err, "limit \"triangles\""));
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(folder / "small")) == 1);
}

TEST_CASE("a scene manager holds as many instances as --limit says", "[renders]") {
    const TemporaryFolder folder;
    write(holding(std::vector<Ref<Node>>(100, square(red))), folder / "in.osgb");
    const std::string query = "osgserial query in.osgb --ground 0,0 --limit instances=";
    CHECK(contains(failureOf(folder, query + "50"), "limit \"instances\""));
    CHECK(run(folder, query + "200").status == 0);
    const std::string lookingAway = "osgserial render in.osgb -o out.png --eye 0,0,10 --center 0,10,10 ";
    CHECK(contains(warningsOf(folder, lookingAway + "--manager generic --limit instances=50"), "drawn without one"));
}

TEST_CASE("the triangles of shapes follow the limit that their message names", "[renders]") {
    const TemporaryFolder folder;
    const auto ball = make<ShapeDrawable>();
    ball->shape = make<Sphere>();
    ball->tessellationHints = make<TessellationHints>();
    ball->tessellationHints->detailRatio = 4;
    write(ball, folder / "in.osgb");
    for (const std::string command :
         {"render in.osgb -o out.png", "convert in.osgb out.glb", "convert in.osgb out.stl"}) {
        CHECK(contains(failureOf(folder, "osgserial " + command + " --limit triangles=1M"),
                       "hundredth of the limit \"triangles\""));
        CHECK(run(folder, "osgserial " + command + " --limit triangles=2M").status == 0);
    }
}

TEST_CASE("render follows its camera and background and samples") {
    const TemporaryFolder folder;
    write(holding({square(red, {1.03F, 1, 0}), square(green, {-1, -1, 0})}), folder / "in.osgb");
    const std::string fromAbove = "in.osgb --eye 0,0,10 --center 0,0,0 --fov 22.61986495 ";
    const Shot plain = rendered(folder, fromAbove + "--samples 1");
    CHECK(plain.at(1, 1) == red);
    CHECK(plain.covered() == 2 * 16 * 16);

    const Shot turned = rendered(folder, fromAbove + "--up 0,-1,0 --background 1,1,1");
    CHECK(turned.at(1, 1) == green);
    CHECK(turned.at(0, 0) == white);

    const Shot cutOut = rendered(folder, fromAbove + "--background transparent --samples 4");
    CHECK(cutOut.at(0, 0).color.w == 0);
    CHECK(cutOut.at(0.51, 1) == red);
    CHECK(std::abs(cutOut.at(0.51, 1).color.w - 0.5F) < 0.01F);
}

TEST_CASE("without a camera render shows all of a flat scene whichever way it lies") {
    const TemporaryFolder folder;
    const Quat turn = GENERATE(Quat{0, 0, 0, 1}, Quat{1, 0, 0, 1}, Quat{0, 1, 0, 1});
    const auto nearOnly = holding<LOD>({square(red)});
    nearOnly->ranges = {{0, 1}};
    write(movedBy(rotationMatrix(turn) * Matrix::translation({4e6, 0, 0}), nearOnly), folder / "in.osgb");
    const Shot shot = rendered(folder, "in.osgb");
    CHECK(shot.covered() > 64 * 64 / 6);
    int onTheBorder = 0;
    for (int i = 0; i < 64; ++i) {
        for (const Seen& seen : {shot.pixel(i, 0), shot.pixel(i, 63), shot.pixel(0, i), shot.pixel(63, i)})
            onTheBorder += seen == backdrop ? 0 : 1;
    }
    CHECK(onTheBorder == 0);
}

TEST_CASE("render works in a pipe and says when the picture is blank") {
    const TemporaryFolder folder;
    write(square(red), folder / "in.osgb");
    const Outcome outcome = run(folder, "osgserial render - -o - --size 8x4 --eye 0,0,5 --center 0,0,9 <in.osgb");
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.err, "the picture is blank"));
    CHECK(savedShot(outcome.out).picture.image->width == 8);
}

TEST_CASE("render refuses what makes no picture and leaves no file") {
    const TemporaryFolder folder;
    write(square(red), folder / "in.osgb");
    const auto failure = [&](const std::string& arguments) {
        return failureOf(folder, "osgserial render " + arguments);
    };
    CHECK(contains(failure("in.osgb"), "needs IN and -o"));
    CHECK(contains(failure("in.osgb -o out.jpg"), ".png"));
    CHECK(contains(failure("gone.osgb -o out.png"), "gone.osgb"));
    CHECK(contains(failure("in.osgb -o out.png --eye 1,1,1 --center 1,1,1"), "no direction"));
    CHECK(contains(failure("in.osgb -o out.png --up 0,0,0"), "no direction"));
    for (const std::string bad : {"--size 0x10", "--size 64", "--eye 1,2", "--eye nan,0,0", "--fov 180", "--time -1",
                                  "--background 255,0,0", "--samples 0"}) {
        CHECK(contains(failure("in.osgb -o out.png " + bad), bad.substr(0, bad.find(' ')) + " cannot be"));
    }
    CHECK(contains(failureOf(folder, "__EGL_VENDOR_LIBRARY_FILENAMES=none osgserial render in.osgb -o out.png"),
                   "cannot start OpenGL"));
    CHECK(folder.files() == std::vector<std::string>{"in.osgb"});
}

TEST_CASE("a folder gives a thumbnail for each scene and a damaged one stops no other") {
    const TemporaryFolder folder;
    folder.write("in/broken.osgb", "not a scene");
    folder.write("in/notes.txt", "no scene either");
    folder.write("in/deep/a.osgt", save(documentOf(square(green)), "osgt"));
    write(square(red), folder / "in/deep/a.osgb");
    const Outcome outcome = run(folder, "osgserial render in -o out --jobs 2");
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "broken.osgb"));
    CHECK(outcome.out == "2 thumbnails in out, and 1 failed\n");
    CHECK(savedShot(folder.read("out/deep/a.osgb.png")).pixel(128, 128) == red);
    CHECK(savedShot(folder.read("out/deep/a.osgt.png")).pixel(128, 128) == green);
}

TEST_CASE("a plugin draws its own nodes and moves them with the time") {
    const TemporaryFolder folder;
    const std::string arguments = shellWord((sourceFolder() / "samples/custom-drawing/farm.osgt").string()) +
                                  " --eye 0,-200,100 --center 0,0,100 --plugin " + shellWord(OSGSERIAL_WIND_PLUGIN);
    CHECK_FALSE(rendered(folder, arguments).at(0, 0) == backdrop);  // A blade points straight up.
    CHECK(rendered(folder, arguments + " --time 1").at(0, 0) == backdrop);
}

TEST_CASE("render follows a camera path into numbered frames") {
    const TemporaryFolder folder;
    write(holding({square(red), square(green, {4, 0, 0}), square(blue, {8, 0, 0})}), folder / "in.osgb");
    folder.write("tour.path", "5 0 0 10 0 0 0 1\n6 8 0 10 0 0 0 1\n");
    const std::string command = "osgserial render in.osgb --size 8x8 --fov 5 --path tour.path ";
    CHECK(run(folder, command + "--fps 2 -o out").out == "3 frames, from out/000000.png to out/000002.png\n");
    CHECK(savedShot(folder.read("out/000000.png")).pixel(4, 4) == red);
    CHECK(savedShot(folder.read("out/000001.png")).pixel(4, 4) == green);
    CHECK(savedShot(folder.read("out/000002.png")).pixel(4, 4) == blue);
    CHECK(run(folder, command + "--time 0.5 -o -").out == folder.read("out/000001.png"));

    const Outcome shorter = run(folder, command + "--fps 2 --time 0.5 -o out");
    CHECK(contains(shorter.err, "out/000002.png"));
    CHECK(savedShot(folder.read("out/000000.png")).pixel(4, 4) == green);
}

TEST_CASE("each frame of a time range is the picture of its time") {
    const TemporaryFolder folder;
    const std::string command =
        "osgserial render --size 32x32 " + shellWord((sourceFolder() / "samples/scenes/orrery.osgt").string());
    CHECK(warningsOf(folder, command + " --time 1 --until 3.2 --fps 1 -o 'f-%02d.png'").empty());
    REQUIRE(folder.files() == std::vector<std::string>{"f-00.png", "f-01.png", "f-02.png"});
    CHECK(folder.read("f-00.png") != folder.read("f-02.png"));
    CHECK(run(folder, command + " --time 2 --until 3 --fps 1 -o -").out ==
          folder.read("f-01.png") + folder.read("f-02.png"));
    CHECK(run(folder, command + " --time 3 -o -").out == folder.read("f-02.png"));
}

TEST_CASE("render refuses frames that it cannot count or name") {
    const TemporaryFolder folder;
    write(square(red), folder / "in.osgb");
    folder.write("good.path", "0 0 0 10 0 0 0 1\n1 0 0 9 0 0 0 1\n");
    folder.write("cut.path", "0 0 0 10 0 0 0 1\n1 0 0");
    const auto failure = [&](const std::string& arguments) {
        return failureOf(folder, "osgserial render in.osgb " + arguments);
    };
    CHECK(contains(failure("-o out --path cut.path"), "cut.path:2: expected 8 numbers"));
    CHECK(contains(failure("-o out --path good.path --eye 1,2,3"), "--path places the camera"));
    CHECK(contains(failure("-o out --path good.path --time 2"), "after the end of the path"));
    CHECK(contains(failure("-o out.png --path good.path"), "need a folder"));
    CHECK(contains(failure("-o out --time 2 --until 1"), "after --until"));
    CHECK(contains(failure("-o out --until 1e300"), "more than 1,000,000 frames"));
    CHECK(contains(failure("-o out.png --fps 30"), "need --until"));
    CHECK(contains(failure("-o out-%04d.png"), "need --until"));
    CHECK(contains(failure("-o tour.mp4 --path good.path"), "only PNG"));
    CHECK(folder.files().size() == 3);
}

TEST_CASE("render plays the clips that it is given") {
    const TemporaryFolder folder;
    write(withTwoClips(square(red)), folder / "in.osgb");
    const std::string fromAbove = "in.osgb --eye 0,0,10 --center 0,0,0 --fov 22.61986495 --time 0.25 ";
    CHECK(rendered(folder, fromAbove).at(1.25, 0) == red);
    CHECK(rendered(folder, fromAbove + "--clip none").covered() == 16 * 16);
    const Shot blend = rendered(folder, fromAbove + "--clip up --clip right=1");
    CHECK(blend.at(0.65, 0) == red);
    CHECK(blend.at(1.5, 0) == backdrop);
    CHECK(contains(failureOf(folder, "osgserial render in.osgb -o out.png --clip rihgt"), "did you mean \"right\"?"));
    CHECK(contains(failureOf(folder, "osgserial render in.osgb -o out.png --clip up=-1"), "a weight above 0"));
}

TEST_CASE("render draws a survey's folder as one picture with any manager") {
    const TemporaryFolder folder;
    writeWallSurvey(folder / "quay");
    const Shot near = rendered(folder, "quay --eye 0,-10,0 --center 0,0,0 --memory 10M --manager octree");
    CHECK(near.at(-1, 0) == green);
    CHECK(near.at(1, 0) == green);
    CHECK(rendered(folder, "quay --eye 0,-30,0 --center 0,0,0").at(0, 0) == red);
    CHECK(contains(failureOf(folder, "osgserial render quay -o out.png --manager octre"), "octree"));
}

TEST_CASE("every scene of the zoo is drawn", "[corpus]") {
    const TemporaryFolder folder;
    const Outcome outcome = run(folder, "osgserial render " + shellWord((corpusFolder() / "zoo").string()) +
                                            " -o out --size 16x16 --samples 1");
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    CHECK(folder.files().size() >= corpusScenes("zoo").size());
}

}  // namespace osgserial::test
