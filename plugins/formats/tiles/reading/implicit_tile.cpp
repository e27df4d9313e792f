#include "reading/implicit_tile.h"

#include "reading/json_reading.h"

namespace osgserial::tiles {
namespace {

const nlohmann::json& entryIn(const nlohmann::json& subtree, const std::string& list, std::uint64_t position) {
    if (position < listIn(subtree, list).size()) return listIn(subtree, list)[position];
    throw Error(ErrorCode::Malformed, inQuotes(list) + " has no entry " + std::to_string(position));
}

}  // namespace

struct ImplicitTile::Subtree {
    struct Availability {
        std::optional<bool> constant;
        Bytes bits = {};

        bool has(std::uint64_t index) const {
            return constant ? *constant
                            : (partOf(bits, index / 8, 1, "a subtree's bitstream")[0] >> index % 8 & 1) != 0;
        }
    };

    Subtree(const std::filesystem::path& path, const TilesetFiles& files) {
        const Bytes file = files.read(path);
        constexpr std::uint64_t headerSize = 24;
        const bool isBinary = asText(file).starts_with("subt");
        const ByteView text = isBinary ? partOf(file, headerSize, wordOf(file, 8, 8), "the JSON") : file;
        const ByteView chunk =
            isBinary ? partOf(file, headerSize + text.size(), wordOf(file, 16, 8), "the buffer") : ByteView();
        const nlohmann::json subtree = parseJsonObject(text);
        const auto availabilityOf = [&](const nlohmann::json& given) -> Availability {
            if (!given.contains("bitstream")) return {countIn(given, "constant") != 0};
            const nlohmann::json& view = entryIn(subtree, "bufferViews", countIn(given, "bitstream"));
            const std::string uri = textIn(entryIn(subtree, "buffers", countIn(view, "buffer")), "uri");
            const Bytes external = uri.empty() ? Bytes() : files.options.sources->read(files.locate(uri, path));
            const std::uint64_t offset = view.contains("byteOffset") ? countIn(view, "byteOffset") : 0;
            const ByteView bits =
                partOf(uri.empty() ? chunk : external, offset, countIn(view, "byteLength"), "a buffer view");
            return {std::nullopt, {bits.begin(), bits.end()}};
        };
        tiles = availabilityOf(memberOf(subtree, "tileAvailability"));
        subtrees = availabilityOf(memberOf(subtree, "childSubtreeAvailability"));
        for (const nlohmann::json& each : listIn(subtree, "contentAvailability"))
            contents.push_back(availabilityOf(each));
    }

    Availability tiles;
    Availability subtrees;
    std::vector<Availability> contents;
};

ImplicitTile::ImplicitTile(std::shared_ptr<const ImplicitTiling> tiling, std::filesystem::path tileset,
                           const TilesetFiles& files)
    : tiling_(std::move(tiling)), tileset_(std::move(tileset)) {
    readSubtree(files);
}

std::vector<std::string> ImplicitTile::contents() const {
    std::vector<std::string> uris;
    for (std::size_t i = 0; i < std::min(tiling_->contents.size(), subtree_->contents.size()); ++i) {
        if (subtree_->contents[i].has(tilesAbove_ + mortonIndex_)) uris.push_back(expanded(tiling_->contents[i]));
    }
    return uris;
}

bool ImplicitTile::hasChild(std::size_t part) const {
    if (level_ + 1 >= tiling_->levels) return false;
    const std::uint64_t index = mortonIndex_ << axes() | part;
    if ((level_ + 1) % tiling_->subtreeLevels == 0) return subtree_->subtrees.has(index);
    return subtree_->tiles.has((tilesAbove_ << axes()) + 1 + index);
}

ImplicitTile ImplicitTile::child(std::size_t part, const TilesetFiles& files) const {
    ImplicitTile next = *this;
    ++next.level_;
    for (std::size_t axis = 0; axis < axes(); ++axis)
        next.coordinates_[axis] = 2 * coordinates_[axis] + (part >> axis & 1);
    next.tilesAbove_ = (tilesAbove_ << axes()) + 1;
    next.mortonIndex_ = mortonIndex_ << axes() | part;
    if (next.level_ % tiling_->subtreeLevels == 0) next.readSubtree(files);
    return next;
}

std::string ImplicitTile::expanded(std::string uri) const {
    const auto& [x, y, z] = coordinates_;
    const std::pair<std::string_view, std::uint64_t> values[] = {
        {"{level}", level_}, {"{x}", x}, {"{y}", y}, {"{z}", z}};
    for (const auto& [name, value] : values) {
        for (std::size_t at = uri.find(name); at != std::string::npos; at = uri.find(name, at))
            uri.replace(at, name.size(), std::to_string(value));
    }
    return uri;
}

void ImplicitTile::readSubtree(const TilesetFiles& files) {
    const std::filesystem::path file = files.locate(expanded(tiling_->subtrees), tileset_);
    subtree_ = files.about(file, [&] { return std::make_shared<const Subtree>(file, files); });
    tilesAbove_ = mortonIndex_ = 0;
}

}  // namespace osgserial::tiles
