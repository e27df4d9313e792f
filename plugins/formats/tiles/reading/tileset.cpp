#include "reading/tileset.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <utility>

#include "reading/json_reading.h"

namespace osgserial::tiles {
namespace {

Volume volumeOfTile(const nlohmann::json& tile) {
    const nlohmann::json& given = memberOf(tile, "boundingVolume");
    if (given.contains("box")) return {Volume::Kind::Box, numbersIn(given, "box", 12)};
    if (given.contains("region")) return {Volume::Kind::Region, numbersIn(given, "region", 6)};
    if (given.contains("sphere")) return {Volume::Kind::Sphere, numbersIn(given, "sphere", 4)};
    throw Error(ErrorCode::Malformed, R"(a tile needs a "boundingVolume" with a box, a region or a sphere)");
}

/// The position of a member's value among `choices`, which are in lower case. Empty without that member.
std::optional<std::size_t> choiceIn(const nlohmann::json& object, const std::string& name,
                                    const std::vector<std::string>& choices) {
    const std::string given = textIn(object, name);
    if (given.empty()) return std::nullopt;
    const auto found = std::ranges::find(choices, lowerCase(given));
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    throw Error(ErrorCode::Malformed, inQuotes(name) + " cannot be " + inQuotes(given));
}

ImplicitTiling implicitTilingOf(const nlohmann::json& given, Tile& tile) {
    const std::optional<std::size_t> scheme = choiceIn(given, "subdivisionScheme", {"quadtree", "octree"});
    ImplicitTiling tiling{scheme == 1U ? 3U : 2U, countIn(given, "availableLevels"), countIn(given, "subtreeLevels"),
                          textIn(memberOf(given, "subtrees"), "uri"), std::exchange(tile.contents, {})};
    if (!scheme || tiling.subtrees.empty() || tiling.subtreeLevels == 0 || !tile.children.empty() ||
        tile.volume.kind == Volume::Kind::Sphere) {
        throw Error(ErrorCode::Malformed,
                    "implicit tiling needs a subdivision scheme, subtrees, a box or a region, and no children");
    }
    if (tiling.subtreeLevels > 20 || tiling.levels > 64)
        throw Error(ErrorCode::Unsupported, "implicit tiling can have up to 64 levels, and 20 in a subtree");
    return tiling;
}

class TilesetParser {
public:
    explicit TilesetParser(const Limits& limits) : mostDepth_(std::min(limits.maxDepth, Limits().maxDepth)) {}

    Tileset parse(const nlohmann::json& file) {
        const nlohmann::json& asset = memberOf(file, "asset");
        const std::string version = memberOf(asset, "version").is_string() ? textIn(asset, "version") : "1.0";
        if (!version.starts_with("0") && !version.starts_with("1"))
            throw Error(ErrorCode::Unsupported,
                        "this is 3D Tiles " + inQuotes(version) + ", and 1.1 is the newest that can be read");
        checkExtensions(file);
        if (!file.contains("root")) throw Error(ErrorCode::Malformed, R"(the tileset has no "root")");
        if (const auto axis = choiceIn(asset, "gltfUpAxis", {"x", "y", "z"}))
            tileset_.upAxis = static_cast<UpAxis>(*axis);
        tileset_.isOurs = memberOf(memberOf(memberOf(asset, "extras"), "osgserial"), "version") == 1;
        for (const char* name : {"schema", "schemaUri", "metadata", "groups", "properties", "statistics"})
            tileset_.losses.add("metadata of the tileset", !memberOf(file, name).empty(), name);
        const nlohmann::json& extras = memberOf(asset, "extras");
        tileset_.losses.add("extras", !memberOf(file, "extras").empty() || extras.size() > (tileset_.isOurs ? 1U : 0U));
        tileset_.root = tileOf(memberOf(file, "root"), errorOf(file, 0), 1);
        return std::move(tileset_);
    }

private:
    void checkExtensions(const nlohmann::json& file) {
        for (const std::string list : {"extensionsRequired", "extensionsUsed"}) {
            for (const nlohmann::json& each : listIn(file, list)) {
                const std::string name = each.is_string() ? each.get<std::string>() : "";
                // Some programs also list those of the content, which its own reader judges.
                const bool isForContent = name.starts_with("KHR_") || name.starts_with("EXT_") || name == "CESIUM_RTC";
                if (isForContent || name == "3DTILES_content_gltf" || name == "3DTILES_multiple_contents") continue;
                if (list == "extensionsRequired" && name != "3DTILES_metadata")
                    throw Error(ErrorCode::Unsupported,
                                "the tileset needs " + inQuotes(name) + ", which osgserial cannot read");
                tileset_.losses.add("the extension " + inQuotes(name), list == "extensionsUsed");
            }
        }
    }

    static double errorOf(const nlohmann::json& tile, double inherited) {
        const nlohmann::json& error = memberOf(tile, "geometricError");
        if (!error.is_null() && !error.is_number())
            throw Error(ErrorCode::Malformed, R"("geometricError" must be a number)");
        return error.is_null() ? inherited : error.get<double>();
    }

    void addContent(const nlohmann::json& content, Tile& tile) {
        if (!content.is_null() && !content.is_object())
            throw Error(ErrorCode::Malformed, R"(a tile's content must be an object with a "uri")");
        const std::string uri = textIn(content, content.contains("uri") ? "uri" : "url");
        if (!uri.empty()) tile.contents.push_back(uri);
        tileset_.losses.add("metadata of tiles", content.contains("metadata"));
        tileset_.losses.add("extras", !memberOf(content, "extras").empty());
    }

    Tile tileOf(const nlohmann::json& given, double errorAbove, unsigned depth) {
        if (depth > mostDepth_)
            throw Error(ErrorCode::LimitExceeded, "tiles lie more than " + std::to_string(mostDepth_) + " deep");
        Tile tile{volumeOfTile(given), errorOf(given, errorAbove)};
        if (const auto refine = choiceIn(given, "refine", {"replace", "add"})) tile.adds = *refine == 1;
        if (!memberOf(given, "transform").is_null()) {
            const std::vector<double> n = numbersIn(given, "transform", 16);
            for (std::size_t i = 0; i < 4; ++i)
                tile.transform.rows[i] = {n[4 * i], n[4 * i + 1], n[4 * i + 2], i == 3 ? 1.0 : 0.0};
        }
        tileset_.losses.add("metadata of tiles", given.contains("metadata"));
        tileset_.losses.add("extras", !memberOf(given, "extras").empty());
        tileset_.losses.add("viewer request volumes", given.contains("viewerRequestVolume"));

        const nlohmann::json& extensions = memberOf(given, "extensions");
        if (extensions.contains("3DTILES_implicit_tiling"))
            throw Error(ErrorCode::Unsupported, "3DTILES_implicit_tiling cannot be read; upgrade the tileset to 1.1");
        const nlohmann::json& extension = memberOf(extensions, "3DTILES_multiple_contents");
        addContent(memberOf(given, "content"), tile);
        for (const auto* list :
             {&listIn(given, "contents"), &listIn(extension, "contents"), &listIn(extension, "content")}) {
            for (const nlohmann::json& content : *list) addContent(content, tile);
        }
        for (const nlohmann::json& child : listIn(given, "children"))
            tile.children.push_back(tileOf(child, tile.error, depth + 1));
        if (const nlohmann::json& tiling = memberOf(given, "implicitTiling"); !tiling.is_null())
            tile.implicit = std::make_shared<ImplicitTiling>(implicitTilingOf(tiling, tile));
        return tile;
    }

    const unsigned mostDepth_;
    Tileset tileset_;
};

}  // namespace

Tileset parseTileset(ByteView file, const Limits& limits) { return TilesetParser(limits).parse(parseJsonObject(file)); }

}  // namespace osgserial::tiles
