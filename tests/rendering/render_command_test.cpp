#include <osgserial/core/image_codec.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/transforms.h>

#include "studio.h"
#include "tools/command_support.h"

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
    CHECK(contains(failure("in.osgb"), "needs SCENE and -o"));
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

TEST_CASE("every scene of the zoo is drawn", "[corpus]") {
    const TemporaryFolder folder;
    const Outcome outcome = run(folder, "osgserial render " + shellWord((corpusFolder() / "zoo").string()) +
                                            " -o out --size 16x16 --samples 1");
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    CHECK(folder.files().size() >= corpusScenes("zoo").size());
}

}  // namespace osgserial::test
