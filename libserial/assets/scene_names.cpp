
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>

#include <algorithm>

namespace osgserial {

std::optional<SceneName> parseSceneName(const Registry& registry, std::string_view name) {
    // macOS keeps the attributes of tile.osgb in ._tile.osgb.
    if (name.substr(name.find_last_of("/\\") + 1).starts_with("._")) return std::nullopt;
    const auto takeExtension = [&] {
        std::string extension = extensionOf(name);
        if (!extension.empty()) name.remove_suffix(extension.size() + 1);
        return extension;
    };
    std::string extension = takeExtension();
    if (extension.empty()) return std::nullopt;
    const auto compressesWith = [&](const auto& compressor) { return compressor->fileExtension() == extension; };
    if (std::ranges::any_of(registry.compressors(), compressesWith)) extension = takeExtension();
    const Format* format = registry.findFormat(extension);
    // A .b3dm is part of a tileset, which gives it its place and its axes.
    if (format == nullptr || format->name() == "b3dm") return std::nullopt;
    return SceneName{name, format};
}

bool isTileName(const Registry& registry, std::string_view name) {
    const std::optional<SceneName> scene = parseSceneName(registry, name);
    return scene && !traitsOf(*scene->format).isForExchange;
}

std::string shownPath(const std::filesystem::path& path, const NameEncoding& names) {
    std::filesystem::path shown;
    for (const std::filesystem::path& part : path)
        shown /= NameEncoding().toUtf8(part.native()) ? part.native() : names.shown(part.native());
    return shown.string();
}

bool isImageCopy(const std::filesystem::path& file, Sources& sources) try {
    const std::string name = file.filename().string();
    const std::size_t checksumSize = nameWithChecksum({}, {}).size();
    const std::size_t end = std::min(name.rfind('.'), name.size());
    if (end < checksumSize || name[end - checksumSize] != '-') return false;
    if (name.find_first_not_of("0123456789abcdef", end - checksumSize + 1) < end) return false;
    return nameWithChecksum(std::string(name).erase(end - checksumSize, checksumSize), sources.read(file)) == name;
} catch (const Error&) {
    return false;  // Whoever reads it as any other file will say why.
}

}  // namespace osgserial
