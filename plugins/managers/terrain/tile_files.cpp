#include "tile_files.h"

#include <osgserial/core/write_context.h>

#include "slots.h"

namespace osgserial::land {
namespace {

/// Runs the action, and has any Error name the file.
auto aboutFile(const std::filesystem::path& file, const auto& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw error.inFile(file.string());
    }
}

}  // namespace

TileFiles::TileFiles(const Registry& registry, std::filesystem::path worldFile, ReadOptions options)
    : registry_(registry),
      worldFile_(std::move(worldFile)),
      options_(std::move(options)),
      worldDocument_(readDocument(registry, worldFile_, options_)),
      finder_({worldDocument_.sources->files().realPathOf(worldDocument_.folder)}, worldDocument_.sources),
      world_(as<World>(worldDocument_.root)) {
    aboutFile(worldFile_, [&] {
        if (!world_) throw Error(ErrorCode::Unsupported, "its root is not an osgLand::World");
        requireValid(*world_);
    });
}

std::filesystem::path TileFiles::pathOf(const std::string& fileName) const {
    const std::optional<std::filesystem::path> path = finder_.locate(fileName, options_.allowOutside);
    if (!path) throw Error(ErrorCode::Io, Diagnostic{"this tile is missing", fileName});
    return *path;
}

Ref<Tile> TileFiles::tileIn(const Vec2i& slot) {
    const World::Entry& entry = world_->tiles.at(slot);
    if (entry.unsaved) return entry.unsaved;
    if (const auto known = held_.find(slot); known != held_.end()) return known->second;
    const std::filesystem::path path = pathOf(entry.fileName);
    const Ref<Tile> tile = aboutFile(path, [&] {
        Ref<Tile> read = asTileOf(*world_, readDocument(registry_, path, options_).root, slot);
        requireValid(*read);
        return read;
    });
    constexpr std::size_t mostHeldSamples = 16'000'000, fewestHeld = 9;
    if (oldestFirst_.size() >= std::max(mostHeldSamples / tile->heights.size(), fewestHeld)) {
        held_.erase(oldestFirst_.front());
        oldestFirst_.pop_front();
    }
    oldestFirst_.push_back(slot);
    return held_[slot] = tile;
}

Tile& TileFiles::change(const Vec2i& slot) {
    Ref<Tile>& unsaved = world_->tiles.at(slot).unsaved;
    if (unsaved.use_count() != 1) unsaved = make<Tile>(*tileIn(slot));
    return *unsaved;
}

void TileFiles::saveTile(const Vec2i& slot) {
    World::Entry& entry = world_->tiles.at(slot);
    const std::filesystem::path path = pathOf(entry.fileName);
    Document document = readDocument(registry_, path, options_);
    document.root = entry.unsaved;
    writeAsItWas(document, path);
    if (held_.contains(slot)) held_[slot] = entry.unsaved;
    entry.unsaved = nullptr;
}

void TileFiles::saveWorld() const { writeAsItWas(worldDocument_, worldFile_); }

void TileFiles::writeAsItWas(const Document& document, const std::filesystem::path& path) const {
    if (!finder_.sources().files().isDisk())
        throw Error(ErrorCode::Unsupported, "a world that comes from a resolver cannot be saved in place");
    writeDocument(registry_, document, path,
                  {.format = document.format, .limits = options_.limits, .onWarning = options_.onWarning},
                  {.keepsWholeFileCompression = true});
}

}  // namespace osgserial::land
