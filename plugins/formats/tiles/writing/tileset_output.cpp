#include "tileset_output.h"

#include <osgserial/core/text.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/spatial/shown.h>

#include <cmath>

namespace osgserial::tiling {
namespace fs = std::filesystem;
namespace {

std::string portableName(std::string_view name) {
    constexpr std::size_t longest = 80;
    std::string plain;
    for (const char each : name.substr(0, longest)) {
        const bool isPlain =
            (each >= '0' && each <= '9') || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
        if (isPlain || (!plain.empty() && !plain.ends_with('_'))) plain += isPlain ? each : '_';
    }
    return plain.empty() ? "x" : plain;
}

BoundingBoxd boxOfMesh(const Shown& item) {
    const BoundingBoxd own = extentOf(item.geometry).box;
    if (isEmpty(own)) return own;
    if (axesOf(item.toWorld) == axesOf(Matrix())) return transformBox(own, item.toWorld);
    // An instance or Earth-centred terrain stays below a rotation, and its turned box would be far too large.
    BoundingBoxd box;
    const VertexPositions positions(item.geometry);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const std::optional<Vec3d> vertex = positions.find(static_cast<std::int64_t>(i));
        if (!vertex || !isFinite(*vertex) || nearestPointIn(own, *vertex) != *vertex) continue;
        const Vec3d point = transformPoint(*vertex, item.toWorld);
        enclose(box, {point, point});
    }
    return box;
}

/// Returns how many tiles stay.
std::size_t divideBelow(Tile& tile, bool isBelowContent, const std::function<void(Tile&)>& externalise) {
    constexpr std::size_t mostTiles = 500;
    std::size_t count = 1;
    for (Tile& child : tile.children) {
        const bool hasContentAbove = isBelowContent || !tile.uri.empty();
        const std::size_t size = divideBelow(child, hasContentAbove, externalise);
        const bool isLarge = size * tile.children.size() > mostTiles && size > mostTiles / 10;
        if (isLarge && !(child.uri.empty() && hasContentAbove)) externalise(child);
        count += child.children.empty() ? 1 : size;
    }
    return count;
}

}  // namespace

std::string digitsOf(std::uint64_t hash) {
    std::string digits;
    for (; digits.size() < 12; hash >>= 4) digits += "0123456789abcdef"[hash & 15];
    return digits;
}

bool isDigitsOfHash(std::string_view text) {
    return text.size() == 12 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

void TilesetOutput::begin(const Audience& audience) const {
    const fs::path& top = request_.output;
    makeFolder(top, audience);
    for (const fs::path& folder : {top, top / tilesetRecordFolder, top / tilesetContentFolder}) {
        makeFolder(folder, audience);
        request_.removeLeftoversIn(folder);
    }
    walkTree(pathOf(""), [this](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::Folder) request_.removeLeftoversIn(pathOf(entry.name));
    });
}

std::string TilesetOutput::uriFor(const std::string& name, std::uint64_t id, std::size_t piece) const {
    std::string uri;
    for (const fs::path& folder : fs::path(name).parent_path()) uri += portableName(folder.native()) + '/';
    const bool isOld = request_.options.tileset.version == TilesetOptions::Version::V1_0;
    return uri + portableName(fs::path(name).stem().native()) + '-' + digitsOf(id) + '-' + std::to_string(piece) +
           (isOld ? ".b3dm" : ".glb");
}

bool TilesetOutput::isOwnUri(std::string_view uri) {
    const std::size_t dot = uri.find('.');
    if (dot == std::string_view::npos) return false;
    const std::string_view extension = uri.substr(dot);
    const std::vector<std::string_view> parts = split(uri.substr(0, dot), "-");
    if (parts.size() < 2 || !isDigitsOfHash(parts[1])) return false;
    if (parts.size() == 2) return parts[0] == "group" && extension == ".json";
    const auto isPortable = [](std::string_view name) { return name == portableName(name); };
    return parts.size() == 3 && std::ranges::all_of(split(parts[0], "/"), isPortable) &&
           parts[2].find_first_not_of("0123456789") == std::string_view::npos &&
           (extension == ".glb" || extension == ".b3dm" || extension == ".json");
}

BoundingBoxd TilesetOutput::boxOf(const Document& scene) const {
    BoundingBoxd box;
    forEachShown(scene.root, {.limits = request_.options.write.limits},
                 [&](const Shown& item) { enclose(box, boxOfMesh(item)); });
    return isEmpty(box) ? box : withMargin(box);
}

BoundingBoxd TilesetOutput::withMargin(const BoundingBoxd& box) const {
    // On this grid, a middle and a half size are exact.
    constexpr double step = 1.0 / 1024;
    const double margin = request_.options.write.meshPrecision.value_or(0) + step / 2;
    const auto down = [&](double number) { return std::floor((number - margin) / step) * step; };
    const auto up = [&](double number) { return std::ceil((number + margin) / step) * step; };
    return {componentwise<Vec3d>(down, box.minimum), componentwise<Vec3d>(up, box.maximum)};
}

std::uint64_t TilesetOutput::writeContent(const Document& scene, const std::string& uri, const WarningSink& onWarning,
                                          const BeforeCommit& beforeCommit) const {
    WriteOptions options = request_.options.write;
    options.onWarning = onWarning;
    Bytes file = writeToMemory(request_.registry, scene, options);
    if (!uri.ends_with(".glb")) file = b3dmOf(std::move(file));
    writeFile(pathOf(uri), file, {scene.sources}, beforeCommit);
    return file.size();
}

std::uint64_t TilesetOutput::writeTop(const Tile& root, const Matrix& toEarth, const Audience& audience) const {
    const std::string json = jsonOf(root, request_.options.tileset.version, toEarth);
    writeFile(request_.output / tilesetFile, asBytes(json), {request_.newSources(), audience});
    return json.size();
}

std::uint64_t TilesetOutput::externalise(Tile& tile, const Audience& audience,
                                         const std::function<void(const std::string&)>& onFile) const {
    if (tile.children.empty()) return 0;
    const std::string json = jsonOf(tile, request_.options.tileset.version);
    const std::string stem =
        tile.uri.empty() ? "group-" + digitsOf(portableHash(json)) : fs::path(tile.uri).stem().string();
    tile = {tile.box, stem + ".json", tile.error};
    writeFile(pathOf(tile.uri), asBytes(json), {request_.newSources(), audience});
    onFile(tile.uri);
    return json.size();
}

std::uint64_t TilesetOutput::divide(Tile& tile, const Audience& audience,
                                    const std::function<void(const std::string&)>& onFile) const {
    std::uint64_t bytes = 0;
    divideBelow(tile, tile.adds, [&](Tile& large) { bytes += externalise(large, audience, onFile); });
    return bytes;
}

}  // namespace osgserial::tiling
