#include "tile_graph.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace osgserial::cli {
namespace {

using Tile = TileGraph::Tile;

/// With its slash.
std::string_view folderOfTile(std::string_view name) { return name.substr(0, name.rfind('/') + 1); }

/// With its folder, and up to its first dot.
std::string_view stemOfTile(std::string_view name) { return name.substr(0, name.find('.', folderOfTile(name).size())); }

/// Tells a root from a tile that has lost its parent. No tile names either.
class RootGuess {
public:
    explicit RootGuess(const std::vector<Tile>& tiles) {
        for (const Tile& tile : tiles) {
            stems_.insert(stemOfTile(tile.name));
            if (isNamedAfterFolder(tile)) foldersWithTop_.insert(folderOfTile(tile.name));
            for (const std::string& child : tile.children) {
                if (child != tile.name) named_.insert(child);
                linkedFolders_.insert({folderOfTile(tile.name), folderOfTile(child)});
            }
        }
    }

    bool isRoot(const Tile& tile) const {
        if (named_.contains(tile.name)) return false;
        if (isNamedAfterFolder(tile)) return true;
        const std::string_view folder = folderOfTile(tile.name);
        const auto isTopOfFolder = [&](const std::string& child) { return isNamedAfterFolder({child}); };
        if (foldersWithTop_.contains(folder) && std::ranges::none_of(tile.children, isTopOfFolder)) return false;
        return !isLevelOfAnother(tile) && (!tile.children.empty() || !linkedFolders_.contains(folder));
    }

private:
    /// Data/Tile_3/Tile_3.osgb
    static bool isNamedAfterFolder(const Tile& tile) {
        const std::string folder(folderOfTile(tile.name));
        return ("/" + folder).ends_with("/" + std::string(stemOfTile(tile.name).substr(folder.size())) + "/");
    }

    /// Tile_3_L17_02.osgb beside Tile_3.osgb
    bool isLevelOfAnother(const Tile& tile) const {
        const std::string_view stem = stemOfTile(tile.name);
        const std::size_t mark = stem.rfind("_L");
        return mark != std::string_view::npos && stem.find_first_of("0123456789", mark) == mark + 2 &&
               stems_.contains(stem.substr(0, mark));
    }

    std::unordered_set<std::string_view> named_;
    std::unordered_set<std::string_view> stems_;
    std::unordered_set<std::string_view> foldersWithTop_;
    std::unordered_set<std::string_view> linkedFolders_;
};

}  // namespace

void TileGraph::assignLevels(const std::vector<std::string>& roots) {
    std::unordered_map<std::string_view, Tile*> byName;
    for (Tile& tile : tiles) byName.emplace(tile.name, &tile);
    std::vector<const Tile*> reached;
    const auto reach = [&](const std::string& name, std::size_t level) {
        const auto found = byName.find(name);
        if (found == byName.end() || found->second->level) return;
        found->second->level = level;
        reached.push_back(found->second);
    };

    for (const std::string& root : roots) reach(root, 0);
    if (roots.empty()) {
        const RootGuess guess(tiles);
        for (const Tile& tile : tiles) {
            if (guess.isRoot(tile)) reach(tile.name, 0);
        }
    }
    for (std::size_t next = 0; next < reached.size();) {  // It grows meanwhile.
        const Tile& parent = *reached[next++];
        for (const std::string& child : parent.children) reach(child, *parent.level + 1);
    }
}

}  // namespace osgserial::cli
