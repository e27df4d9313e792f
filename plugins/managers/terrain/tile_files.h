#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/reading.h>
#include <osgserial/land/world.h>

#include <deque>

namespace osgserial::land {

/// A world's file and those of its tiles. It holds the tiles that were read last.
class TileFiles {
public:
    TileFiles(const Registry& registry, std::filesystem::path worldFile, ReadOptions options);

    const Ref<World>& world() const { return world_; }

    /// Of a listed slot, with its unsaved changes.
    Ref<Tile> tileIn(const Vec2i& slot);
    /// The world's unsaved tile for the slot, which nobody else is using.
    Tile& change(const Vec2i& slot);

    /// The slot must have an unsaved tile.
    void saveTile(const Vec2i& slot);
    void saveWorld() const;

private:
    std::filesystem::path pathOf(const std::string& fileName) const;
    void writeAsItWas(const Document& document, const std::filesystem::path& path) const;

    const Registry& registry_;
    std::filesystem::path worldFile_;
    ReadOptions options_;
    Document worldDocument_;
    FileFinder finder_;
    Ref<World> world_;
    std::map<Vec2i, Ref<Tile>, World::RowByRow> held_;
    std::deque<Vec2i> oldestFirst_;
};

}  // namespace osgserial::land
