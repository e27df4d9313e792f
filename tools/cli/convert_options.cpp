#include <array>

#include "batch.h"
#include "common/number_list.h"
#include "convert.h"

namespace osgserial::cli {
namespace {

struct ConvertArguments : ConvertRequest {
    std::vector<std::string> moreFiles;
    std::vector<std::string> optionStrings;
    bool merges = false;
};

int parseTargetVersion(const std::string& text) {
    const std::optional<int> version =
        text.find('.') != std::string::npos ? fileVersionOfRelease(text) : wholeNumber(text);
    if (version >= oldestFileVersion && version <= newestFileVersion) return *version;
    refuseValue("--target-version", text,
                "a file version from " + std::to_string(oldestFileVersion) + " to " +
                    std::to_string(newestFileVersion) + ", or a release such as 3.0, 3.2, 3.4 or 3.6.5");
}

Shard parseShard(const std::string& text) {
    const std::size_t slash = text.find('/');
    const int number = wholeNumber(text.substr(0, slash)).value_or(0);
    const int count = slash == std::string::npos ? 0 : wholeNumber(text.substr(slash + 1)).value_or(0);
    if (number < 1 || number > count) refuseValue("--shard", text, "I/N with I from 1 to N, such as 3/8");
    return {static_cast<unsigned>(number), static_cast<unsigned>(count)};
}

double parsePrecision(const std::string& text) {
    const NumberList list(text);
    if (list.shape != "n" || list.numbers[0] <= 0) refuseValue("--precision", text, "metres above 0, such as 0.005");
    return list.numbers[0];
}

std::vector<Option> generalOptions(ConvertArguments& request) {
    ConvertOptions& options = request.options;
    const auto setVersion = [&](const std::string& text) { options.write.targetVersion = parseTargetVersion(text); };
    return {
        argument("IN", request.input, "The scene, recognised by its content, or a folder; - is standard input"),
        argument("OUT", request.output,
                 "The result, in the format of its extension, or a folder; - is standard output"),
        optional(repeatable("MORE", {}, request.moreFiles, "With --merge, more scenes; OUT is then the last")),
        option("--to", "osgb|osgt|osgx|osg|osgz|glb|gltf|obj|stl|ply|ply-text|fbx|dae|3dtiles", options.write.format,
               "The format of OUT, whatever its name"),
        flag("--merge", request.merges, "Put all the scenes before OUT into one"),
        flag("--in-place", options.inPlace, "Replace IN; OUT may then be left out"),
        flag("--force", options.force,
             "Let --merge replace OUT, a folder inside IN be written over, or a name lead to another file"),
        flag("--verify", options.write.verify, "Read the result back and compare it with IN before keeping it"),
        option("--target-version", "N", setVersion, "Write for this file version (130) or release (3.4)"),
        flag("--allow-loss", options.write.allowLoss,
             "Leave out what the target has no place for, a missing tile, or what --in-place would lose"),
        flag("--drop-unknown", request.reader.dropUnknown,
             "Remove unknown classes, with their children, and unknown fields"),
        repeatable("-O", "OPTIONS", request.optionStrings, "OpenSceneGraph's option strings, such as Compressor=zlib"),
    };
}

std::vector<Option> modelOptions(ConvertRequest& request) {
    const auto keepToInput = [&](const std::string& /*given*/) { request.options.followsFiles = false; };
    WriteOptions& write = request.options.write;
    const auto setCompression = [&](std::size_t position) {
        write.meshCompression = std::array{MeshCompression::Meshopt, MeshCompression::Draco}.at(position);
    };
    const auto setPrecision = [&](const std::string& text) { write.meshPrecision = parsePrecision(text); };
    const auto setTextureFormat = [&](std::size_t position) {
        write.textureFormat = std::array{TextureFormat::Jpeg, TextureFormat::Png, TextureFormat::Webp}.at(position);
    };
    return {
        flag("--strict", request.reader.strict, "Fail if the conversion loses anything"),
        option("--no-follow", {}, keepToInput, "Export only what IN holds, without the files that it loads"),
        choice("--lighting", "auto|osg|off", write.lighting,
               "Which materials are unlit: photographs (default), as in OpenSceneGraph, or all"),
        choiceByPosition("--compress-meshes", "meshopt|draco", setCompression,
                         "For glTF: meshopt opens faster, and draco is smaller"),
        option("--precision", "METRES", setPrecision,
               "How far that may move a vertex (default: 0.001, or less for a small model)"),
        choiceByPosition("--texture-format", "jpeg|png|webp", setTextureFormat,
                         "Store a model's textures so; webp is for glTF"),
    };
}

std::vector<Option> tilesetOptions(TilesetOptions& tileset) {
    const auto overviewOption = [&](bool isWanted, std::string help) {
        const auto set = [&tileset, isWanted](const std::string& /*given*/) {
            if (tileset.overview == !isWanted) refuse("--overview and --no-overview exclude each other");
            tileset.overview = isWanted;
        };
        return option(isWanted ? "--overview" : "--no-overview", {}, set, std::move(help));
    };
    return {
        choice("--tiles-version", "1.1|1.0", tileset.version, "1.1 has .glb content (default), and 1.0 has .b3dm"),
        overviewOption(true, "Put coarser levels above the top tiles (default: if there are over 64)"),
        overviewOption(false, "Write only the survey's own levels"),
    };
}

std::vector<Option> protectionOptions(ConvertRequest& request) {
    WriteOptions& write = request.options.write;
    return {
        option("--compress", "none|zlib|zstd", write.compressor,
               "Or a chain, a+b. OpenSceneGraph reads only zlib, in binary or as .gz"),
        compressionLevelOption(write),
        checksumOption(write, true, "Record an MD5 digest, which detects accidents but not tampering"),
        checksumOption(write, false, "Leave out the checksum that IN had"),
        flag("--encrypt", request.encrypt, "Encrypt OUT with its images, or every file of a folder"),
        flag("--decrypt", write.decrypt, "Write a plain OUT although IN is encrypted"),
    };
}

std::vector<Option> schemaOptions(ConvertOptions& options) {
    const auto addDomain = [&](const std::string& text) { options.write.domains.push_back(parseDomain(text)); };
    Option domain = option("--target-domain", "NAME:VERSION", addDomain, "Write this version of a custom domain");
    domain.isRepeatable = true;
    const auto setFile = [&](const std::string& file) { options.schemaOutput = file; };
    return {
        std::move(domain),
        choice("--schema", "keep|embed|none", options.schema, "Whether a binary lists its fields (default: keep)"),
        option("--write-schema", "FILE", setFile, "Also write a schema file that describes OUT"),
    };
}

std::vector<Option> folderOptions(ConvertRequest& request) {
    FolderOptions& folder = request.folder;
    const auto setShard = [&](const std::string& text) { folder.shard = parseShard(text); };
    return {
        flag("--recursive", request.recursive, "Convert the tiles that the file IN leads to as well, each by itself"),
        repeatable("--include", "PATTERN", folder.include, "Take only these files, such as '*.osgt', and their images"),
        repeatable("--exclude", "PATTERN", folder.exclude, "Leave out these files or folders"),
        jobsOption(request.reader.jobs),
        flag("--resume", folder.resume, "Skip what the same command has done before"),
        flag("--dry-run", folder.dryRun, "List what would be done, and write nothing"),
        option("--shard", "I/N", setShard, "Do only part I of N; the parts can run on different machines"),
        flag("--json", request.wantsJson, "Print the summary as JSON"),
    };
}

int runConvert(const ExtendedRegistry& host, ConvertArguments& request) {
    std::vector<std::string>& more = request.moreFiles;
    if (!request.merges && !more.empty())
        refuse(inQuotes(more.front()) + " is one argument too many; --merge takes several scenes");
    if (request.merges) {
        if (more.empty()) refuse("--merge needs at least two scenes, and then OUT");
        request.mergeWith = {std::exchange(request.output, more.back())};
        request.mergeWith.insert(request.mergeWith.end(), more.begin(), more.end() - 1);
    }
    applyOptionStrings(host.registry(), request.optionStrings, request);
    request.folder.dependencies = host.files();
    if (!request.reader.schemaFile.empty()) request.folder.dependencies.emplace_back(request.reader.schemaFile);
    return convert(host.registry(), request);
}

}  // namespace

Option compressionLevelOption(WriteOptions& options) {
    const auto set = [&options](const std::string& text) {
        options.level = wholeNumber(text);
        if (!options.level) refuseValue("--level", text, "a whole number");
    };
    return option("--level", "N", set, "From 1, the fastest, to 12 for zlib and 19 for zstd");
}

Option checksumOption(WriteOptions& options, bool isWanted, std::string help) {
    const auto set = [&options, isWanted](const std::string& /*given*/) {
        if (options.checksum == !isWanted) refuse("--checksum and --no-checksum exclude each other");
        options.checksum = isWanted;
    };
    return option(isWanted ? "--checksum" : "--no-checksum", {}, set, std::move(help));
}

Command convertCommand() {
    const auto request = std::make_shared<ConvertArguments>();
    ConvertOptions& options = request->options;
    Command command{"convert",
                    "Convert a scene, or a folder of them. With no options, only the encoding changes.",
                    {"osgserial convert tile.osgb tile.osgt",
                     "osgserial convert scene.osgt scene.osgb --compress zlib --images embed --verify",
                     "osgserial convert survey survey-text --to osgt --resume", "osgserial convert survey site.glb",
                     "osgserial convert survey web --to 3dtiles", "osgserial convert scene.osgb - --to osgt | less"},
                    generalOptions(*request),
                    [request](const ExtendedRegistry& host) { return runConvert(host, *request); }};
    addEditOptions(command, *request);
    command.addGroup("glTF, OBJ and other models", modelOptions(*request));
    command.addGroup("3D Tiles", tilesetOptions(options.tileset));
    command.addGroup("Compression and protection", protectionOptions(*request));
    command.addGroup(
        "Images and other files",
        {choice("--images", "keep|embed|external", options.images, "Where images go (default: keep)"),
         flag("--copy-assets", options.copyAssets, "Copy the images and fonts that the scene names to beside OUT")});
    command.addGroup("Schemas and custom domains", schemaOptions(options));
    command.addGroup("Place on the map", request->reader.placeOptions());
    command.addGroup("Reading", request->reader.options());
    command.addGroup("Folders", folderOptions(*request));
    return command;
}

}  // namespace osgserial::cli
