#include "convert_tileset.h"

#include <osgserial/assets/tilesets.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/module.h>
#include <osgserial/core/text.h>
#include <osgserial/folders/tileset_writer.h>

#include <utility>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool namesTilesetFile(const fs::path& output) { return output.filename() == tilesetFile; }

fs::path folderOfTileset(const fs::path& output) {
    if (namesTilesetFile(output)) return output.has_parent_path() ? output.parent_path() : ".";
    std::error_code error;
    if (!isFolder(output) && (fs::exists(output, error) || extensionOf(output.native()) == "json"))
        refuse("a tileset needs a folder as OUT, or the name tileset.json", output);
    return output;
}

/// The folder of records is made before anything else, so it tells a tileset of ours.
void requireNothingInTheWay(const FolderRequest& request) {
    const fs::path input = tilesetAt(request.registry, request.input).value_or(request.input);
    for (const std::string_view name : {tilesetFile, tilesetContentFolder}) {
        const fs::path path = request.output / name;
        std::error_code error;
        if (!fs::exists(path, error)) continue;
        if (realNameInTree(path, input)) refuse("IN is or lies here; give another folder as OUT", path);
        if (!request.options.force && !isFolder(request.output / tilesetRecordFolder))
            refuse("this is no part of a tileset that osgserial wrote; give another OUT, or add --force", path);
    }
}

}  // namespace

bool makesTileset(const fs::path& output, const ConvertOptions& options) {
    return options.write.format.empty() ? namesTilesetFile(output) : lowerCase(options.write.format) == "3dtiles";
}

void requireFitForTileset(const Registry& registry, ConvertOptions options) {
    const WriteOptions& write = options.write;
    const std::pair<bool, std::string> unfit[] = {
        {options.inPlace, "--in-place"},
        {options.level.has_value(), "--lod, since it has all levels"},
        {!options.followsFiles, "--no-follow"},
        {!options.mergeWith.empty(), "--merge; put the surveys into one folder, and convert that"},
        {options.edits.placement.has_value(),
         "--translate, --rotate or --scale; --origin and --height-offset move it, or convert it to .osgb first"},
        {write.encryptWith != nullptr, "--encrypt, since no client could read it"},
        {write.compressor.value_or("none") != "none" || write.level, "--compress or --level; see --compress-meshes"},
        {write.checksum == true, "--checksum"},
        {write.verify, "--verify"},
        {write.targetVersion || !write.domains.empty(), "--target-version or --target-domain; see --tiles-version"},
        {write.schema || options.schema == ConvertOptions::EmbeddedSchema::Embed || !options.schemaOutput.empty(),
         "schema"},
        {write.keepsAxes, "option that keeps the axes"},
    };
    for (const auto& [isGiven, name] : unfit) {
        if (isGiven) refuse("a tileset takes no " + name);
    }
    options.tileset = {};
    const Format& content = formatFor(registry, "glb");
    requireFitFor(&content, options);
    checkModelOptions(content, write);
}

FolderReport convertToTileset(FolderRequest request) {
    request.output = folderOfTileset(resolveOutput({}, request.output, false));
    requireNothingInTheWay(request);
    WriteOptions& write = request.options.write;
    write.format = "glb";
    // One grid for all tiles. The other half of the millimetre is for the reprojection.
    if (write.meshCompression != MeshCompression::None && !write.meshPrecision) write.meshPrecision = 0.0005;

    static const auto& writer = loadModule<TilesetWriter>("tiling", "writing 3D Tiles");
    const FolderReport report = writer.write(request);
    if (request.folder.onReport) request.folder.onReport(report);
    return report;
}

}  // namespace osgserial
