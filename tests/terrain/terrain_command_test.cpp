#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/land/planning.h>

#include <bit>

#include "tools/command_support.h"
#include "worlds.h"

namespace osgserial::test {
namespace {

/// Of 16 bits, with row 0 at the bottom.
std::string greyPng(int width, int height, const std::function<int(int, int)>& valueAt) {
    Image image;
    image.width = width;
    image.height = height;
    image.depth = 1;
    image.packing = 1;
    image.internalTextureFormat = image.pixelFormat = GlEnum::Luminance;
    image.dataType = GlEnum::UnsignedShort;
    for (int i = 0; i < width * height; ++i) {
        for (const std::uint8_t byte :
             std::bit_cast<std::array<std::uint8_t, 2>>(static_cast<std::uint16_t>(valueAt(i % width, i / width))))
            image.data.push_back(byte);
    }
    return std::string(asText(standardRegistry().imageCodecs().front()->encode(image)));
}

struct HeightmapFolder : TemporaryFolder {
    HeightmapFolder() {
        write("map.png", greyPng(50, 40, [](int x, int y) { return 1000 * x + y; }));
    }

    land::Editor build(const std::string& arguments) const {
        CHECK(warningsOf(*this, "osgserial terrain " + arguments + " out --tile-size 33").empty());
        return {standardRegistry(), *this / "out/world.osgb"};
    }
};

}  // namespace

TEST_CASE("terrain keeps all 16 bits of a PNG whatever gamma it states") {
    using namespace std::string_literals;
    const HeightmapFolder folder;
    folder.write("linear.png", folder.read("map.png").insert(33, "\0\0\0\4gAMA\0\1\x86\xA0\x31\xE8\x96\x5F"s));
    land::Editor editor = folder.build("linear.png --spacing 2 --heights 100,65635 --first-slot -1,0");
    CHECK(editor.world()->tiles.size() == 4);
    CHECK(editor.world()->extent == BoundingBoxd{{-64, 0, 100}, {34, 78, 49139}});
    CHECK(std::abs(editor.height({3, 7}) - 35107) < 0.01);
}

TEST_CASE("a program makes the same world from a heightmap as the command") {
    const HeightmapFolder folder;
    folder.build("map.png --spacing 2 --light-map");
    const auto [world, recipe] = land::planWorld(
        standardRegistry(), {.heightmap = {folder / "map.png"}, .spacing = 2, .bakesLight = true, .tileSize = 33});
    buildWorld(standardRegistry(), world, recipe, folder / "own");
    for (const std::string name : {"world.osgb", "tiles/1_1.osgb"})
        CHECK(folder.read("own/" + name) == folder.read("out/" + name));
}

TEST_CASE("terrain reads each type of raw heights with the north first") {
    using namespace std::string_literals;
    const auto [type, first, height] = GENERATE(table<std::string, std::string, float>({
        {"u16 --heights 0,65535", "\1\2", 513},
        {"u16be --heights 0,65535", "\1\2", 258},
        {"s16", "\xFE\xFF", -2},
        {"s16be", "\xFF\xFD", -3},
        {"f32", "\0\0\xC0\x3F"s, 1.5F},
    }));
    const HeightmapFolder folder;
    folder.write("map.raw", first + std::string(5 * first.size(), '\0'));
    land::Editor editor = folder.build("map.raw --raw-size 3x2 --raw-type " + type);
    CHECK(std::abs(editor.height({0, 1}) - height) < 0.001);
    CHECK(editor.height({0, 0}) == 0);
}

TEST_CASE("terrain takes layers and maps and a hole mask") {
    const HeightmapFolder folder;
    const int maskScale = GENERATE(0, 2);
    const auto isMarked = [&](int x, int y) {
        return x / std::max(maskScale, 1) == 40 && y / std::max(maskScale, 1) == 5;
    };
    folder.write("mask.png", greyPng(maskScale > 0 ? 98 : 50, maskScale > 0 ? 78 : 40,
                                     [&](int x, int y) { return isMarked(x, y) ? 65535 : 0; }));
    folder.write("grey.png", greyPng(2, 2, [](int, int) { return 13107; }));
    land::Editor editor = folder.build(
        "map.png --holes mask.png --layer grey.png:7:grey.png --layer 1,0,0 --blend-map grey.png --color-map grey.png "
        "--light-map --sun 90,45 --map-detail 2");
    const land::World& world = *editor.world();
    REQUIRE(world.layers.size() == 2);
    CHECK(world.layers[0]->size == 7);
    CHECK(world.layers[0]->color == Vec3f{0.2F, 0.2F, 0.2F});
    CHECK(world.layers[0]->normalMap);
    CHECK(world.layers[1]->color == Vec3f{1, 0, 0});
    CHECK(std::abs(world.sun.x - world.sun.z) + std::abs(world.sun.y) < 1e-9);
    CHECK(editor.blend({3, 3}) == Vec4f{0.2F, 0.2F, 0.2F, 0});
    CHECK(editor.isHole({40, 5}));

    const auto tile = as<land::Tile>(readNode(folder / "out/tiles/1_0.osgb"));
    CHECK(std::ranges::count(tile->holes, 1) == 1);
    CHECK(byteIn(*tile->colorMap, 3, 3) == 51);
    CHECK(tile->lightMap->width == 65);
}

TEST_CASE("the other commands follow a world that is compressed and encrypted") {
    const HeightmapFolder folder;
    warningsOf(folder, "osgserial keygen key");
    warningsOf(
        folder,
        "osgserial terrain map.png out --tile-size 33 --heights 0,655.35 --compress zstd --encrypt --key-file key");
    for (const std::string name : {"out/world.osgb", "out/tiles/1_1.osgb"})
        CHECK(folder.read(name).find("osgLand") == std::string::npos);
    CHECK(run(folder, "osgserial check out --key-file key").status == 0);
    CHECK(contains(run(folder, "osgserial query out --key-file key --ground 40,25").out, "400.25"));

    warningsOf(folder, "osgserial convert out text --to osgt --decrypt --key-file key");
    CHECK(std::abs(land::Editor(standardRegistry(), folder / "text/world.osgt").height({40, 25}) - 400.25) < 0.001);
    std::filesystem::remove(folder / "text/tiles/1_1.osgt");
    const Outcome incomplete = run(folder, "osgserial check text");
    CHECK(incomplete.status == 1);
    CHECK(contains(incomplete.out, "tiles/1_1.osgt"));
}

TEST_CASE("info measures a world and check finds a tile that does not fit") {
    const HeightmapFolder folder;
    folder.build("map.png --heights 0,65535");
    CHECK(contains(run(folder, "osgserial info out").out, "49039"));

    const auto tile = as<land::Tile>(readNode(folder / "out/tiles/0_1.osgb"));
    tile->heights.clear();
    write(tile, folder / "out/tiles/0_1.osgb");
    CHECK(run(folder, "osgserial info out").status == 0);
    const Outcome checked = run(folder, "osgserial check out");
    CHECK(checked.status == 1);
    CHECK(contains(checked.out, "0 heights"));
}

TEST_CASE("a tile is exported as its finest triangles without its holes") {
    Site site;
    site.recipe.isHole = [](const land::Sample& cell) { return cell == land::Sample{40, 40}; };
    site.build();
    warningsOf(site.folder, "osgserial convert tiles/0_0.osgb tile.obj");
    CHECK(run(site.folder, "grep -c '^f ' tile.obj").out == std::to_string(2 * (32 * 32 - 1)) + "\n");
}

TEST_CASE("terrain refuses bad input in one line and writes nothing") {
    const HeightmapFolder folder;
    folder.write("odd.raw", "123456");
    folder.write("nan.raw", std::string(16, '\xFF'));
    folder.write("cut.png", folder.read("map.png").substr(0, 60));
    for (const auto& [arguments, cause] :
         std::map<std::string, std::string>{{"map.png --tile-size 100", "nearest are 65 and 129"},
                                            {"map.png --max-batch 257", "nearest is 129"},
                                            {"map.png --spacing nan", "--spacing cannot be"},
                                            {"map.png --sun 0,-5", "above 0"},
                                            {"map.png --layer 1,1,1:0", "size above 0"},
                                            {"map.png --holes odd.raw", "odd.raw: this is no kind of image"},
                                            {"map.png --to obj", "osgb, osgt or osgx"},
                                            {"map.png --compress zip", "zlib"},
                                            {"odd.raw", "--raw-size"},
                                            {"nan.raw --raw-type f32", "not finite"},
                                            {"cut.png", "cut.png"},
                                            {"absent.png", "absent.png"}}) {
        CHECK(contains(failureOf(folder, "osgserial terrain " + arguments + " out"), cause));
        CHECK_FALSE(exists(folder / "out"));
    }
}

TEST_CASE("the landscape sample has a cave that rays can enter") {
    const TemporaryFolder folder;
    warningsOf(folder, "landscape lake 7");
    const land::Editor editor(standardRegistry(), folder / "lake/world.osgb");
    CHECK(editor.world()->layers.size() == 4);
    const Ray intoTheCave{{0, -10, 20}, {0, 1, 0}, 40};
    CHECK_FALSE(editor.world()->intersect(intoTheCave));
    editor.world()->holesAreOpen = false;
    CHECK(editor.world()->intersect(intoTheCave));
}

}  // namespace osgserial::test
