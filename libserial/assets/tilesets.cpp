#include <osgserial/assets/georeference.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/core/tileset_module.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool isTilesetFile(const Registry& registry, const fs::path& file, const FileSystem& files) {
    const Format* tileset = registry.findFormat(tilesetFormat);
    if (tileset == nullptr || !files.isFile(file)) return false;
    const std::string name = lowerCase(file.filename().string());
    const bool isJson = name.ends_with(".json") || name.ends_with(".json.gz");
    if (!isJson) return files.isDisk() && tileset->recognises(readStartOfFile(file, 4096));
    // What is compressed or encrypted is taken by its name.
    const Bytes content = files.read(file);
    const auto recognises = [&](const auto& format) { return format->recognises(content); };
    return tileset->recognises(content) || std::ranges::none_of(registry.formats(), recognises);
}

/// A tileset may have been written into the survey that it was made from, or have got a copy of its metadata.xml.
bool isTopOfSurvey(const Registry& registry, const fs::path& folder, const FileSystem& files) {
    const auto isTelling = [&](const std::string& name) { return isMetadataName(name) || isTileName(registry, name); };
    if (std::ranges::none_of(files.namesIn(folder), isTelling)) return false;
    bool hasTiles = false;
    walkTree(files, folder, [&](const TreeEntry& entry) { hasTiles = hasTiles || isTileName(registry, entry.name); });
    return hasTiles;
}

}  // namespace

std::optional<fs::path> tilesetAt(const Registry& registry, const fs::path& path, const FileSystem& files) {
    if (!files.isFolder(path)) return isTilesetFile(registry, path, files) ? std::optional(path) : std::nullopt;
    const fs::path file = path / "tileset.json";
    return files.isFile(file) && !isTopOfSurvey(registry, path, files) ? std::optional(file) : std::nullopt;
}

void walkTileset(const Registry& registry, const fs::path& tileset, ReadOptions options, const TreeVisitor& visit) try {
    options.sources = sourcesFor(options)->forAnotherResult();
    options.onWarning = [](const Warning&) {};  // Each comes again when its page is read.
    options.strict = false;
    TilesetModule::load().listPages(tileset, registry, options, [&](const std::string& page, std::uint64_t size) {
        visit({.name = PageName{tileset.filename().string(), page}.text(), .size = size});
    });
} catch (const Error& error) {
    throw error.inFile(tileset.string());
}

}  // namespace osgserial
