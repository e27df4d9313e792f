#include <osgserial/core/format.h>
#include <osgserial/land/planning.h>
#include <osgserial/platform/process.h>

#include <algorithm>

#include "batch.h"
#include "common/number_options.h"
#include "common/table.h"
#include "convert.h"

namespace osgserial::cli {
namespace {

struct TerrainRequest : land::WorldSettings {
    std::string heightmapFile;
    std::string objectsFile;
    std::string folder;
    ConvertRequest output;  ///< For the options that convert has too.
};

Option pathOption(std::string name, std::string valueName, std::filesystem::path& path, std::string help) {
    return option(
        std::move(name), std::move(valueName), [&path](const std::string& text) { path = text; }, std::move(help));
}

/// `valueName` is one word, or two with a comma or an x between them.
template <class Value>
Option terrainOption(const std::string& name, const std::string& valueName, auto& value, std::string help) {
    constexpr bool isPair = !std::is_arithmetic_v<Value>;
    constexpr bool isWhole = !std::is_same_v<Value, double> && !std::is_same_v<Value, Vec2d>;
    const auto take = [&value](const NumberList& given) {
        const auto fits = [](double number) { return number == std::trunc(number) && std::abs(number) < INT32_MAX; };
        if (isWhole && !std::ranges::all_of(given.numbers, fits)) return false;
        if constexpr (isPair) {
            using Number = decltype(Value::x);
            value = Value{static_cast<Number>(given.numbers[0]), static_cast<Number>(given.numbers[1])};
        } else {
            value = static_cast<Value>(given.numbers[0]);
        }
        return true;
    };
    const std::string shape = !isPair ? "n" : valueName == "WxH" ? "nxn" : "n,n";
    const std::string wanted = std::string(isPair ? valueName + " in " : "a ") + (isWhole ? "whole " : "") + "number";
    return numbersOption(name, valueName, shape, isPair ? wanted + "s" : wanted, take, std::move(help));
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
        terrainOption<double>("--spacing", "LENGTH", request.spacing, "From sample to sample (default: 1)"),
        terrainOption<Vec2d>("--heights", "LOW,HIGH", request.heights,
                             "Of black and white (default: 0 and a tenth of the longer side)"),
        pathOption("--holes", "IMAGE", request.holeMask, "A mask over the whole world, white where there are holes"),
        terrainOption<land::Sample>("--raw-size", "WxH", request.heightmap.rawSize,
                                    "Of raw heights (default: a square)"),
        choice("--raw-type", "u16|u16be|s16|s16be|f32", request.heightmap.rawType,
               "Of raw heights (default: u16); s16 and f32 are heights as they are"),
        terrainOption<Vec2i>("--first-slot", "X,Y", request.firstSlot, "Of the south-west tile (default: 0,0)"),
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
        pathOption("--blend-map", "IMAGE", request.blendMap,
                   "The layers' weights in RGBA (default: level, steep, high and low ground)"),
        pathOption("--color-map", "IMAGE", request.colorMap, "Lies over the whole world, and multiplies the layers"),
        flag("--light-map", request.bakesLight, "Bake the shadows of the ground and of the objects"),
        terrainOption<Vec2d>("--sun", "BEARING,HEIGHT", request.sun, "In degrees; 90 is east (default: 225,35)"),
        option("--objects", "SCENE", request.objectsFile, "What stands in the world"),
        terrainOption<int>("--map-detail", "N", request.mapDetail,
                           "Texels along a cell in colour and light maps (default: 1)"),
    };
}

std::vector<Option> terrainDetailOptions(TerrainRequest& request) {
    return {
        terrainOption<int>("--tile-size", "N", request.tileSize,
                           "Samples a side, a power of two plus one (default: 257)"),
        terrainOption<int>("--min-batch", "N", request.minBatch, "The same for the coarsest meshes (default: 17)"),
        terrainOption<int>("--max-batch", "N", request.maxBatch, "The same for the finest, up to 129 (default: 65)"),
        terrainOption<double>("--pixel-error", "PIXELS", request.pixelError,
                              "How far on screen a level may stray (default: 2)"),
        terrainOption<double>("--load-radius", "LENGTH", request.loadRadius,
                              "Nearer tiles are loaded (default: 6144 cells)"),
        terrainOption<double>("--hold-radius", "LENGTH", request.holdRadius,
                              "They stay as far as this (default: a quarter more)"),
        terrainOption<double>("--composite-distance", "LENGTH", request.compositeDistance,
                              "From where the layers are drawn as one map (default: 1024 cells)"),
    };
}

WriteOptions terrainWriteOptions(const Registry& registry, const ConvertRequest& output) {
    WriteOptions options = writeOptionsOf(output);
    options.onWarning = printWarning;
    if (!options.format.empty() && registry.findEncoding(formatFor(registry, options.format).name()) == nullptr)
        refuse("--to cannot be " + inQuotes(options.format) + "; terrain needs osgb, osgt or osgx");
    return options;
}

int buildTerrain(const Registry& registry, const TerrainRequest& request) {
    if (request.heightmapFile.empty() || request.folder.empty()) refuse("terrain needs HEIGHTMAP and OUT_FOLDER");
    const SceneInput& reader = request.output.reader;
    land::BuildOptions options{.writing = terrainWriteOptions(registry, request.output),
                               .threads = reader.jobs,
                               .sources = reader.newSources()};
    Progress progress;
    progress.setStep("reading " + request.heightmapFile);

    land::WorldSettings settings = request;
    settings.heightmap.path = request.heightmapFile;
    Bytes piped;
    if (request.objectsFile == pipeName) {
        options.sources->add(standardInputFile);
        settings.objects.emplace(piped = readStandardInput(), inputName(request.objectsFile));
    } else if (!request.objectsFile.empty()) {
        settings.objects = request.objectsFile;
    }
    const auto [world, recipe] = planWorld(registry, settings, reader.readOptions(printWarning, options.sources));
    if (!request.output.encrypt && !options.sources->encryption() && reader.secret.namesAFile())
        refuse("to encrypt the world, add --encrypt");

    const DeferredStop stop;
    options.onProgress = [&](std::size_t done, std::size_t total) {
        if (isAskedToStop()) refuse("interrupted");
        progress.setStep(grouped(done) + " of " + counted(total, "tile"));
    };
    const std::filesystem::path file = buildWorld(registry, world, recipe, request.folder, options);
    printResult(printable(file.string()) + ": " + counted(world->tiles.size(), "tile") + ", each with " +
                counted(static_cast<std::size_t>(world->layout.levelCount()), "level") + " of detail\n");
    return exitSuccess;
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
            argument("HEIGHTMAP", request->heightmapFile, "A PNG, best of 16 bits, or raw heights; north comes first"),
            argument("OUT_FOLDER", request->folder, "For the world and its tiles; new or empty"),
            option("--to", "osgb|osgt|osgx", output.options.write.format, "The format of the files (default: osgb)"),
            std::move(jobs),
            output.reader.limitOption(),
        },
        [request](const ExtendedRegistry& host) { return buildTerrain(host.registry(), *request); }};
    command.addGroup("Shape", terrainShapeOptions(*request));
    command.addGroup("Look", terrainLookOptions(*request));
    command.addGroup("Detail and paging", terrainDetailOptions(*request));
    std::vector<Option> protection = output.reader.secret.options();
    protection.insert(
        protection.begin(),
        {option("--compress", "none|zlib|zstd", output.options.write.compressor, "Or a chain, a+b"),
         compressionLevelOption(output.options.write),
         checksumOption(output.options.write, true, "Record an MD5 digest in each file"),
         flag("--encrypt", output.encrypt, "Encrypt each file"),
         flag("--decrypt", output.options.write.decrypt, "Write a plain world although an input is encrypted")});
    command.addGroup("Compression and protection", std::move(protection));
    return command;
}

}  // namespace osgserial::cli
