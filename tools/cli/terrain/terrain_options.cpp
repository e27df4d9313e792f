#include <algorithm>

#include "cli/folders/batch.h"
#include "cli/number_list.h"
#include "terrain_request.h"

namespace osgserial::cli {
namespace {

using GivenNumbers = const std::vector<double>&;

/// An option whose value is as many numbers as its name has parts: `LOW,HIGH`.
Option numbersOption(const std::string& name, const std::string& valueName,
                     const std::function<void(GivenNumbers)>& set, std::string help, bool areWhole = false) {
    const auto parse = [=](const std::string& text) {
        const std::size_t separator = valueName.find_first_of(",x");
        const NumberList given(text);
        const auto isWhole = [](double number) { return number == std::trunc(number) && std::abs(number) < INT32_MAX; };
        if (given.shape != (separator == std::string::npos ? "n" : std::string{'n', valueName[separator], 'n'}) ||
            (areWhole && !std::ranges::all_of(given.numbers, isWhole)))
            refuseValue(name, text, valueName + (areWhole ? " in whole numbers" : " in numbers"));
        set(given.numbers);
    };
    return option(name, valueName, parse, std::move(help));
}

Option lengthOption(const std::string& name, auto& value, std::string help, const std::string& valueName = "LENGTH") {
    return numbersOption(
        name, valueName, [&value](GivenNumbers given) { value = given[0]; }, std::move(help));
}

Option countOption(const std::string& name, auto& value, std::string help) {
    return numbersOption(
        name, "N", [&value](GivenNumbers given) { value = static_cast<int>(given[0]); }, std::move(help), true);
}

template <class Pair>
Option pairOption(const std::string& name, const std::string& valueName, auto& value, std::string help) {
    using Number = decltype(Pair::x);
    const auto set = [&value](GivenNumbers given) {
        value = Pair{static_cast<Number>(given[0]), static_cast<Number>(given[1])};
    };
    return numbersOption(name, valueName, set, std::move(help), std::is_integral_v<Number>);
}

TerrainRequest::Layer parseTerrainLayer(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ":");
    const NumberList first(parts.empty() ? "" : parts[0]), size(parts.size() > 1 ? parts[1] : "1");
    const bool isColor = first.shape == "n,n,n";
    if (parts.empty() || parts.size() > 3 || size.shape != "n" ||
        (isColor && (std::ranges::min(first.numbers) < 0 || std::ranges::max(first.numbers) > 1)))
        refuseValue("--layer", text, "an image or R,G,B from 0 to 1, then maybe :SIZE and :NORMAL_MAP");
    TerrainRequest::Layer layer;
    if (isColor) layer.color = inFloats(first.vectorAt(0));
    if (!isColor) layer.texture = parts[0];
    if (parts.size() > 1) layer.size = size.numbers[0];
    if (parts.size() > 2) layer.normalMap = parts[2];
    return layer;
}

std::vector<Option> terrainShapeOptions(TerrainRequest& request) {
    return {
        lengthOption("--spacing", request.spacing, "From sample to sample (default: 1)"),
        pairOption<Vec2d>("--heights", "LOW,HIGH", request.heights,
                          "Of black and white (default: 0 and a tenth of the longer side)"),
        option("--holes", "IMAGE", request.holeMask, "A mask over the whole world, white where there are holes"),
        pairOption<land::Sample>("--raw-size", "WxH", request.heightmap.rawSize, "Of raw heights (default: a square)"),
        choice("--raw-type", "u16|u16be|s16|s16be|f32", request.heightmap.rawType,
               "Of raw heights (default: u16); s16 and f32 are heights as they are"),
        pairOption<Vec2i>("--first-slot", "X,Y", request.firstSlot, "Of the south-west tile (default: 0,0)"),
    };
}

std::vector<Option> terrainLookOptions(TerrainRequest& request) {
    Option layer = option(
        "--layer", "IMAGE[:SIZE[:NORMAL_MAP]]",
        [&request](const std::string& text) { request.layers.push_back(parseTerrainLayer(text)); },
        "Up to four textures, or colours as R,G,B (default: grass, rock and snow)");
    layer.isRepeatable = true;
    return {
        std::move(layer),
        option("--blend-map", "IMAGE", request.blendMap,
               "The layers' weights in RGBA (default: level, steep, high and low ground)"),
        option("--color-map", "IMAGE", request.colorMap, "Lies over the whole world, and multiplies the layers"),
        flag("--light-map", request.bakesLight, "Bake the shadows of the ground and of the objects"),
        pairOption<Vec2d>("--sun", "BEARING,HEIGHT", request.sun, "In degrees; 90 is east (default: 225,35)"),
        option("--objects", "SCENE", request.objects, "What stands in the world"),
        countOption("--map-detail", request.mapDetail, "Texels along a cell in colour and light maps (default: 1)"),
    };
}

std::vector<Option> terrainDetailOptions(TerrainRequest& request) {
    return {
        countOption("--tile-size", request.tileSize, "Samples a side, a power of two plus one (default: 257)"),
        countOption("--min-batch", request.minBatch, "The same for the coarsest meshes (default: 17)"),
        countOption("--max-batch", request.maxBatch, "The same for the finest, up to 129 (default: 65)"),
        lengthOption("--pixel-error", request.pixelError, "How far on screen a level may stray (default: 2)", "PIXELS"),
        lengthOption("--load-radius", request.loadRadius, "Nearer tiles are loaded (default: 2048 cells)"),
        lengthOption("--hold-radius", request.holdRadius, "They stay as far as this (default: a quarter more)"),
        lengthOption("--composite-distance", request.compositeDistance,
                     "From where the layers are drawn as one map (default: 1024 cells)"),
    };
}

}  // namespace

Command terrainCommand() {
    const auto request = std::make_shared<TerrainRequest>();
    ConvertRequest& output = request->output;
    Option jobs = jobsOption(output.reader.jobs);
    jobs.help = "Build N tiles at a time (default: all cores)";
    Command command{
        "terrain",
        "Build a world of terrain tiles from a heightmap.",
        {"osgserial terrain island.png island --spacing 2 --heights 0,400 --light-map",
         "osgserial terrain alps.r16 alps --raw-size 8000x6000 --layer grass.jpg:8 --layer rock.jpg:30 --holes "
         "caves.png"},
        {
            argument("HEIGHTMAP", request->heightmap.path, "A PNG, best of 16 bits, or raw heights; north comes first"),
            argument("OUT_FOLDER", request->folder, "For the world and its tiles; new or empty"),
            option("--to", "osgb|osgt|osgx", output.format, "The format of the files (default: osgb)"),
            std::move(jobs),
            output.reader.limitOption(),
        },
        [request](const ExtendedRegistry& host) { return buildTerrain(host.registry(), *request); }};
    command.addGroup("Shape", terrainShapeOptions(*request));
    command.addGroup("Look", terrainLookOptions(*request));
    command.addGroup("Detail and paging", terrainDetailOptions(*request));
    std::vector<Option> protection = output.reader.secret.options();
    protection.insert(protection.begin(),
                      {option("--compress", "none|zlib|zstd", output.compressor, "Or a chain, a+b"),
                       option("--level", "N", output.level, "From 1, the fastest, to 12 for zlib and 19 for zstd"),
                       flag("--checksum", output.checksum, "Record an MD5 digest in each file"),
                       flag("--encrypt", output.encrypt, "Encrypt each file")});
    command.addGroup("Compression and protection", std::move(protection));
    return command;
}

}  // namespace osgserial::cli
