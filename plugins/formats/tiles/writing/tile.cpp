#include "tile.h"

#include <osgserial/folders/tileset_writer.h>
#include <osgserial/meaning/geometric_error.h>

#include <nlohmann/json.hpp>

namespace osgserial::tiling {
namespace {

using Json = nlohmann::json;

Json jsonEntryOf(const Tile& tile, const std::string& folder, bool isRoot) {
    const Vec3d middle = middleOf(tile.box), half = tile.box.maximum - middle;
    Json entry{{"geometricError", tile.error}};
    entry["boundingVolume"]["box"] = {middle.x, middle.y, middle.z, half.x, 0, 0, 0, half.y, 0, 0, 0, half.z};
    if (!tile.uri.empty()) entry["content"]["uri"] = folder + tile.uri;
    if (isRoot || !tile.children.empty()) entry["refine"] = tile.adds ? "ADD" : "REPLACE";
    for (const Tile& child : tile.children) entry["children"].push_back(jsonEntryOf(child, folder, false));
    return entry;
}

void setWord(Bytes& file, std::size_t offset, std::size_t word) {
    for (std::size_t i = 0; i < 4; ++i) file[offset + i] = static_cast<std::uint8_t>(word >> (8 * i));
}

}  // namespace

void Tile::adopt(std::vector<Tile> finer, double ownError) {
    for (Tile& child : finer) {
        enclose(box, child.box);
        error = std::max({error, ownError, child.error});
        children.push_back(std::move(child));
    }
}

void Tile::limitErrors(double largest) {
    if (error <= largest) return;
    error = largest;
    for (Tile& child : children) child.limitErrors(largest);
}

double errorOfOmitting(const BoundingBoxd& box) { return usualScreenSpaceError * lengthOf(box.maximum - box.minimum); }

std::string jsonOf(const Tile& root, TilesetOptions::Version version, const std::optional<Matrix>& toEarth) {
    Json tileset{{"geometricError", std::max(root.error, errorOfOmitting(root.box))},
                 {"root", jsonEntryOf(root, toEarth ? std::string(tilesetContentFolder) + "/" : "", true)}};
    tileset["asset"]["version"] = version == TilesetOptions::Version::V1_0 ? "1.0" : "1.1";
    tileset["asset"]["extras"]["osgserial"]["version"] = 1;  // Its errors follow meaning/geometric_error.h.
    if (!toEarth) return tileset.dump();
    for (const Vec4d& row : toEarth->rows) {
        for (const double number : {row.x, row.y, row.z, row.w}) tileset["root"]["transform"].push_back(number);
    }
    return tileset.dump();
}

Bytes b3dmOf(Bytes glb) {
    // The glb must start and end at a multiple of 8 bytes. Spaces after its JSON make it that long.
    constexpr std::size_t fileSizeAt = 8, jsonSizeAt = 12, jsonAt = 20;
    if (const std::size_t padding = glb.size() % 8; padding != 0) {
        std::size_t jsonSize = 0;
        for (std::size_t i = 0; i < 4; ++i) jsonSize |= std::size_t{glb[jsonSizeAt + i]} << (8 * i);
        glb.insert(glb.begin() + static_cast<std::ptrdiff_t>(jsonAt + jsonSize), padding, ' ');
        setWord(glb, jsonSizeAt, jsonSize + padding);
        setWord(glb, fileSizeAt, glb.size());
    }
    constexpr std::string_view featureTable = R"({"BATCH_LENGTH":0}  )";
    const std::string header = "b3dm" + std::string(24, '\0') + std::string(featureTable);
    glb.insert(glb.begin(), header.begin(), header.end());
    setWord(glb, 4, 1);  // The version.
    setWord(glb, fileSizeAt, glb.size());
    setWord(glb, jsonSizeAt, featureTable.size());
    return glb;
}

}  // namespace osgserial::tiling
