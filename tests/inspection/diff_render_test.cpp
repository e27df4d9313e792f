#include <osgserial/core/compressor.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/lighting.h>

#include "sample_scenes.h"
#include "tools/command_support.h"
#include "viewer/stage_props.h"

namespace osgserial::test {
namespace {

std::filesystem::path sampleCalled(const std::string& name) { return sourceFolder() / "samples/scenes" / name; }

/// A sample, after `change` has had the first object of that type for which it returns true.
template <class T>
Document sampleChanged(const std::string& name, const std::function<bool(T&)>& change) {
    Document document = readDocument(sampleCalled(name));
    bool isChanged = false;
    forEachObject(standardRegistry(), document.root, [&](const Ref<Object>& object) {
        if (!isChanged && as<T>(object)) isChanged = change(*as<T>(object));
    });
    REQUIRE(isChanged);
    return document;
}

Outcome drawnBeside(const std::string& sample, const Document& changed, const std::string& options = {}) {
    const TemporaryFolder folder;
    write(changed, folder / "changed.osgb");
    return run(folder,
               "osgserial diff --render " + shellWord(sampleCalled(sample).string()) + " changed.osgb " + options);
}

}  // namespace

TEST_CASE("every sample draws the same after each encoding and each compressor and the cipher", "[command]") {
    const TemporaryFolder folder;
    const auto keys = std::make_shared<Keyring>(Secret::password("tide"), ScryptCost{10});
    std::vector<WriteOptions> ways{
        {.format = "osgb"}, {.format = "osgt"}, {.format = "osgx"}, {.format = "osgb", .encryptWith = keys}};
    for (const auto& compressor : standardRegistry().compressors())
        ways.push_back({.format = "osgb", .compressor = std::string(compressor->name())});

    int samples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sampleCalled(""))) {
        if (entry.path().extension() != ".osgt") continue;
        ++samples;
        for (const WriteOptions& way : ways) {
            INFO(entry.path().string() + " as " + way.format + ' ' + way.compressor.value_or(""));
            write(readDocument(entry.path()), folder / "after", way);
            const Outcome outcome = run(
                folder, "OSGSERIAL_PASSWORD=tide osgserial diff --render after " + shellWord(entry.path().string()));
            CHECK(outcome.status == 0);
            // A blank picture would have a line of its own.
            CHECK(outcome.out == "0 of 1,835,008 pixels differ, from 7 cameras\n");
        }
    }
    CHECK(samples >= 3);
}

TEST_CASE("the pictures catch a changed colour and a moved part and a slower animation but not a new name") {
    const auto paint = [](Material& material) { return (material.diffuse.front.x += 0.05F) < 1; };
    const Document painted = sampleChanged<Material>("lighthouse.osgt", paint);
    CHECK(drawnBeside("lighthouse.osgt", painted).status == 1);
    CHECK(drawnBeside("lighthouse.osgt", painted, "--tolerance 0.2").status == 0);

    const auto move = [](MatrixTransform& part) { return (part.matrix.rows[3].z += 0.1) != 0; };
    CHECK(drawnBeside("island.osgt", sampleChanged<MatrixTransform>("island.osgt", move)).status == 1);

    const auto slowDown = [](AnimationPathCallback& motor) { return (motor.timeMultiplier /= 2) != 0; };
    const Outcome slower = drawnBeside("orrery.osgt", sampleChanged<AnimationPathCallback>("orrery.osgt", slowDown));
    CHECK(slower.status == 1);
    CHECK(contains(slower.out, "back "));
    CHECK_FALSE(contains(slower.out, "front "));

    const auto rename = [](Node& node) { return !(node.name += "-2").empty(); };
    CHECK(drawnBeside("orrery.osgt", sampleChanged<Node>("orrery.osgt", rename)).status == 0);
}

TEST_CASE("the saved picture has A and B and in red as many pixels as the report counts") {
    const TemporaryFolder folder;
    write(triangleMesh(), folder / "a.osgb");
    write(placed(Matrix::translation({0.1, 0, 0}), triangleMesh()), folder / "b.osgb");
    const Outcome outcome = run(folder, "osgserial diff a.osgb b.osgb --render -o diff.png --json");
    CHECK(outcome.status == 1);

    const std::string png = folder.read("diff.png");
    const Ref<Image> sheet = findImageCodec(standardRegistry(), asBytes(png))->decode(asBytes(png), 1 << 26);
    REQUIRE(sheet->pixelFormat == GlEnum::Rgb);
    REQUIRE(sheet->width == 3 * 512);
    REQUIRE(sheet->height == 7 * 512);
    const auto* pixels = reinterpret_cast<const std::array<std::uint8_t, 3>*>(sheet->data.data());
    int differing = 0;
    int wronglyMarked = 0;
    for (int row = 0; row < sheet->height; ++row, pixels += sheet->width) {
        for (int x = 0; x < 512; ++x) {
            const bool differs = pixels[x] != pixels[512 + x];
            differing += differs ? 1 : 0;
            wronglyMarked += differs != (pixels[1024 + x][1] == 0) ? 1 : 0;
        }
    }
    CHECK(differing > 0);
    CHECK(wronglyMarked == 0);
    CHECK(contains(outcome.out, "\n  \"differingPixels\": " + std::to_string(differing) + ",\n"));
}

TEST_CASE("the pictures of a folder are those of one survey with its pages") {
    const TemporaryFolder folder;
    writeWallSurvey(folder / "survey");
    warningsOf(folder, "osgserial convert survey text --to osgt");
    CHECK(run(folder, "osgserial diff survey text --render").status == 0);
    write(wallCalled("fine", {0, 0, 1, 1}), folder / "text/east/east_1.osgt");
    CHECK(run(folder, "osgserial diff survey text --render").status == 1);
}

TEST_CASE("blank pictures are said to prove nothing") {
    const TemporaryFolder folder;
    write(make<Group>(), folder / "empty.osgb");
    write(triangleMesh(), folder / "mesh.osgb");
    CHECK(contains(failureOf(folder, "osgserial diff empty.osgb empty.osgb --render"), "blank from every camera"));
    const Outcome json = run(folder, "osgserial diff empty.osgb empty.osgb --render --json");
    CHECK(json.status == 2);
    CHECK(contains(json.out, "\"equal\": false,\n  \"blank\": true"));
    const Outcome oneBlank = run(folder, "osgserial diff mesh.osgb empty.osgb --render");
    CHECK(oneBlank.status == 1);
    CHECK(contains(oneBlank.out, "empty.osgb is blank"));
}

TEST_CASE("diff refuses a picture that it cannot make or that would replace an input") {
    const TemporaryFolder folder;
    write(triangleMesh(), folder / "a.png", {.format = "osgb"});
    CHECK(contains(failureOf(folder, "osgserial diff a.png a.png -o diff.png"), "add --render"));
    CHECK(contains(failureOf(folder, "osgserial diff a.png a.png --render -o diff.osgb"), ".png"));
    CHECK(contains(failureOf(folder, "osgserial diff a.png a.png --render -o a.png"), "input"));
    CHECK(folder.files() == std::vector<std::string>{"a.png"});
}

}  // namespace osgserial::test
