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

bool isJsonName(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    return name.ends_with(".json") || name.ends_with(".json.gz");
}

bool isTilesetFile(const Registry& registry, const fs::path& file, const FileSystem& files) {
    const Format* tileset = registry.findFormat(tilesetFormat);
    if (tileset == nullptr || !files.isFile(file)) return false;
    if (!isJsonName(file)) return files.isDisk() && tileset->recognises(readStartOfFile(file, 4096));
    // What is compressed or encrypted is taken by its name.
    const Bytes content = files.read(file);
    if (withoutLeadingSpace(asText(content)).starts_with('{')) return tileset->recognises(content);
    const auto recognises = [&](const auto& format) { return format->recognises(content); };
    return tileset->recognises(content) || std::ranges::none_of(registry.formats(), recognises);
}

/// ContextCapture, for one, names a tileset after its project. Much other JSON has a "root" too.
std::optional<fs::path> onlyTilesetIn(const Registry& registry, const fs::path& folder, const FileSystem& files) try {
    std::optional<fs::path> found;
    for (const std::string& name : files.namesIn(folder)) {
        const fs::path file = folder / name;
        if (name.starts_with('.') || !isJsonName(file) || !isTilesetFile(registry, file, files)) continue;
        if (asText(files.read(file)).find(R"("boundingVolume")") == std::string_view::npos) continue;
        if (found) return std::nullopt;
        found = file;
    }
    return found;
} catch (const Error&) {
    return std::nullopt;  // Whatever goes through the folder will report what cannot be read.
}

/// Apart from those that the tileset itself was converted to, in a folder below it.
bool hasSceneFiles(const Registry& registry, const fs::path& tileset, const FileSystem& files) {
    const std::string stem = tileset.stem().stem().string();
    bool hasScenes = false;
    walkTree(files, tileset.parent_path(), [&](const TreeEntry& entry) {
        if (hasScenes || !isTileName(registry, entry.name)) return;
        const fs::path scene = parseSceneName(registry, entry.name)->stem;
        hasScenes =
            !scene.has_parent_path() || (scene.filename() != stem && scene.parent_path().filename() != stem + "_pages");
    });
    return hasScenes;
}

}  // namespace

std::optional<fs::path> tilesetAt(const Registry& registry, const fs::path& path, const FileSystem& files) {
    if (!files.isFolder(path)) return isTilesetFile(registry, path, files) ? std::optional(path) : std::nullopt;
    const fs::path usual = path / "tileset.json";
    const std::optional<fs::path> file =
        isTilesetFile(registry, usual, files) ? usual : onlyTilesetIn(registry, path, files);
    return file && !hasSceneFiles(registry, *file, files) ? file : std::nullopt;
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
