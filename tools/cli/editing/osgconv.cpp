// osgconv's command line, as a request to `convert`.

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/format.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/paths.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cstdlib>

#include "cli/convert.h"
#include "transform_text.h"

namespace osgserial::cli {

Command formatsCommand();

namespace {

struct OsgconvRequest {
    ConvertRequest conversion;
    std::vector<std::string> files;
    std::vector<std::string> optionStrings;
    std::vector<std::string> extensions;  ///< That must be known.
    Matrix rotation;
    Matrix scale;
    bool usesWorldFrame = false;
    bool listsFormats = false;
};

/// osgconv finds its inputs along OSG_FILE_PATH too.
std::string locateInput(const std::string& name) {
    std::error_code error;
    if (name == pipeName || std::filesystem::exists(name, error)) return name;
    const char* folders = std::getenv("OSG_FILE_PATH");
    for (const std::string_view folder : split(folders != nullptr ? folders : "", ":")) {
        const std::filesystem::path file = std::filesystem::path(folder) / name;
        if (std::filesystem::exists(file, error)) return file.string();
    }
    return name;
}

/// OpenSceneGraph takes `cow.osg.90,0,0.rot` for cow.osg, turned.
void refusePseudoLoader(const std::string& name) {
    constexpr std::pair<const char*, const char*> loaders[] = {{"rot", "-o"}, {"scale", "-s"}, {"trans", "-t"}};
    std::error_code error;
    for (const auto& [loader, flag] : loaders) {
        if (extensionOf(name) == loader && !std::filesystem::exists(name, error))
            refuse(
                "the pseudo-loader " + inQuotes(loader) + " is not supported; use " + flag + " with --use-world-frame",
                name);
    }
}

void assignFiles(std::vector<std::string> files, ConvertRequest& request) {
    if (files.empty()) refuse("osgconv needs an input and an output; see osgserial osgconv --help");
    if (files.size() == 1) files.emplace_back("converted.osgt");
    request.output = files.back();
    files.pop_back();
    std::ranges::transform(files, files.begin(), locateInput);
    for (const std::string& file : files) {
        if (isFolder(file)) refuse("osgconv takes files; osgserial convert takes a folder", file);
        refusePseudoLoader(file);
    }
    // The one that is replaced goes first, where --in-place expects it.
    const auto isOutput = [&](const std::string& file) { return isSameFile(file, request.output); };
    if (const auto replaced = std::ranges::find_if(files, isOutput); replaced != files.end()) {
        std::rotate(files.begin(), replaced, replaced + 1);
        request.options.inPlace = true;
    }
    request.input = files.front();
    request.mergeWith.assign(files.begin() + 1, files.end());
}

/// Where osgconv and `convert` differ when no option is given.
void assumeOsgconvDefaults(const Registry& registry, ConvertRequest& request) {
    const Format& format = formatFor(registry, {}, request.output);
    ConvertOptions& options = request.options;
    options.write.format = format.name();
    // osgconv leaves out what the output has no place for. That must not cost the only copy.
    options.write.allowLoss = options.write.allowLoss || !options.inPlace;
    options.write.keepsAxes = !format.name().starts_with("gl") && format.name() != "fbx";
    request.reader.keepsUnits = true;
    options.osgb.compressor = "";
    options.followsFiles = false;  // Scripts export a survey tile by tile.
    options.force = true;
    if (dynamic_cast<const Encoding*>(&format) != nullptr) options.images = ConvertOptions::Images::Embed;
}

int runOsgconv(const ExtendedRegistry& host, OsgconvRequest& request) {
    const Registry& registry = host.registry();
    for (const std::string& extension : request.extensions) {
        const auto hasExtension = [&](const auto& codec) {
            return std::ranges::count(codec->extensions(), lowerCase(extension)) > 0;
        };
        if (registry.findFormat(extension) == nullptr && std::ranges::none_of(registry.imageCodecs(), hasExtension))
            refuse("the format " + inQuotes(extension) + " is not supported; see osgserial formats");
    }
    if (request.listsFormats) return formatsCommand().run(host);

    ConvertRequest& conversion = request.conversion;
    if (std::optional<edit::Placement>& placement = conversion.options.edits.placement) {
        placement->linear = request.rotation * request.scale;
        placement->isAboutCenter = !request.usesWorldFrame;
    }
    assignFiles(request.files, conversion);
    assumeOsgconvDefaults(registry, conversion);
    applyOptionStrings(registry, request.optionStrings, conversion);
    const int status = convert(registry, conversion);
    printResult("Data written to '" + printable(conversion.output) + "'.\n");
    return status;
}

Option action(std::string name, std::function<void()> act, std::string help) {
    return option(
        std::move(name), {}, [act = std::move(act)](const std::string& /*given*/) { act(); }, std::move(help));
}

std::vector<Option> osgconvPlacementOptions(OsgconvRequest& request) {
    ConvertRequest& conversion = request.conversion;
    const auto setRotation = [&](const std::string& text) {
        request.rotation = parseOrientation("-o", text);
        conversion.placement();
    };
    const auto setScale = [&](const std::string& text) {
        request.scale = parseScale("-s", text);
        conversion.placement();
    };
    const auto setPosition = [&](const std::string& text) {
        conversion.placement().position = parseVector("-t", text);
    };
    return {
        option("-o", "ORIENTATION", setRotation, "Turn about the centre: X,Y,Z-X,Y,Z or DEGREES-X,Y,Z"),
        option("-s", "X,Y,Z", setScale, "Then scale about the centre"),
        option("-t", "X,Y,Z", setPosition, "Then put the centre here"),
        flag("--use-world-frame", request.usesWorldFrame, "Let the origin take the place of the centre"),
    };
}

std::vector<Option> osgconvEditOptions(edit::Edits& edits) {
    using enum edit::Dxt;
    const auto compression = [&edits](const char* name, edit::Dxt translucent, const char* help) {
        constexpr int smallestSide = 32;
        const auto set = [&edits, translucent] { edits.compressTextures = {Dxt1, translucent, smallestSide}; };
        return action(name, set, help);
    };
    const auto setRatio = [&](const std::string& text) { edits.simplify = parseRatio("--simplify", text); };
    const auto fixTransparency = [&] { edits.makeOpaque = edit::MakeOpaque::WithOpaqueTextures; };
    const auto setOpacityMode = [&](std::size_t word) {
        edits.makeOpaque = word == 0 ? edit::MakeOpaque::WithOpaqueTextures : edit::MakeOpaque::All;
    };
    return {
        compression("--compressed", Dxt5, "Compress textures to DXT1, and transparent ones to DXT5"),
        compression("--compressed-arb", Dxt5, "The same"),
        compression("--compressed-dxt1", Dxt5, "The same"),
        compression("--compressed-dxt3", Dxt3, "The same, with DXT3 for the transparent ones"),
        compression("--compressed-dxt5", Dxt5, "The same as --compressed"),
        option("--simplify", "RATIO", setRatio, "Keep this share of the triangles"),
        flag("--smooth", edits.smooth, "Replace the normals with smooth ones"),
        flag("--overallNormal", edits.overallNormal, "Replace the normals with 0,0,1"),
        flag("--addMissingColors", edits.addMissingColors, "Make meshes that have no colours white"),
        flag("--addMissingColours", edits.addMissingColors, "The same"),
        action("--fix-transparency", fixTransparency, "Stop blending where all textures are opaque"),
        choiceByPosition("--fix-transparency-mode", "MAKE_OPAQUE_TEXTURE_STATESET_OPAQUE|MAKE_ALL_STATESET_OPAQUE",
                         setOpacityMode, "The same, or stop it everywhere"),
    };
}

std::vector<Option> osgconvFormatOptions(OsgconvRequest& request) {
    const auto describe = [&](const std::string& extension) {
        request.extensions.push_back(extension);
        request.listsFormats = true;
    };
    const auto refuseLibrary = [](const std::string& name) {
        refuse("-l " + inQuotes(name) + " is not supported: OpenSceneGraph's plugins do not fit, but see --plugin");
    };
    return {
        flag("--formats", request.listsFormats, "List the formats"),
        flag("--plugins", request.listsFormats, "The same"),
        option("--format", "EXTENSION", describe, "The same, or fail if this one is not among them"),
        repeatable("-e", "EXTENSION", request.extensions, "Fail if this format is not supported"),
        option("-l", "LIBRARY", refuseLibrary, "Not supported"),
        action(
            "--enable-object-cache", [] {}, "Has no effect"),
    };
}

}  // namespace

Command osgconvCommand() {
    const auto request = std::make_shared<OsgconvRequest>();
    ConvertRequest& conversion = request->conversion;
    Command command{
        "osgconv",
        "Take the command line of OpenSceneGraph's osgconv. A link named osgconv does the same.",
        {"osgserial osgconv -O Compressor=zlib -s 0.01,0.01,0.01 house.osgt garden.osgt site.osgb"},
        {
            repeatable("FILES", {}, request->files, "The inputs, and then the output"),
            repeatable("-O", "OPTIONS", request->optionStrings, "Option strings, such as Compressor=zlib"),
            flag("--allow-outside", conversion.reader.allowOutside,
                 "Take in images from outside an input's folder and OSG_FILE_PATH"),
            flag("--allow-loss", conversion.options.write.allowLoss, "Replace an input even if part of it is lost"),
            flag("--decrypt", conversion.options.write.decrypt, "Write a plain output although an input is encrypted"),
            conversion.reader.limitOption(),
        },
        [request](const ExtendedRegistry& host) { return runOsgconv(host, *request); }};
    command.addGroup("Placing", osgconvPlacementOptions(*request));
    command.addGroup("Changing the scene", osgconvEditOptions(conversion.options.edits));
    command.addGroup("Formats", osgconvFormatOptions(*request));
    // As with osgconv, an option may come again, and the last counts.
    for (Option& each : command.options) each.isRepeatable = !each.valueName.empty() || each.isArgument();
    return command;
}

}  // namespace osgserial::cli
