#pragma once

#include <osgserial/assets/file_finder.h>

#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include "reading/tileset.h"

namespace osgserial::tiles {

inline bool isDataUri(std::string_view uri) { return uri.starts_with("data:"); }
/// Throws Error.
Bytes contentOfDataUri(std::string_view uri);

/// The tilesets that were used last, since each page would otherwise parse those above it again. Threads may share it.
class TilesetCache {
public:
    std::shared_ptr<const Tileset> find(const std::string& key);
    void add(std::string key, std::shared_ptr<const Tileset> tileset);

private:
    std::mutex mutex_;
    std::deque<std::pair<std::string, std::shared_ptr<const Tileset>>> recent_;
};

/// Finds and reads the files that belong to one tileset. The calls throw Error.
class TilesetFiles {
public:
    TilesetFiles(const std::filesystem::path& top, const Registry& registry, const ReadOptions& options);

    /// The file that a URI in the file `namedBy` leads to.
    std::filesystem::path locate(const std::string& uri, const std::filesystem::path& namedBy) const;
    /// Decrypted and inflated.
    Bytes read(const std::filesystem::path& file) const;
    std::shared_ptr<const Tileset> readTileset(const std::filesystem::path& file, bool mayBeCached) const;
    /// Whether the URI leads to a tileset, and not to a model.
    bool namesTileset(const std::string& uri, const std::filesystem::path& namedBy) const;

    /// Does something with a file. An error names it in its message, which is all that a page's reader shows.
    auto about(const std::filesystem::path& file, const auto& action) const try {
        return action();
    } catch (const Error& error) {
        throw Error(error.code(), error.inFile(finder_.nameOf(file)).what());
    }

    const Registry& registry;
    const ReadOptions& options;

private:
    FileFinder finder_;
    TilesetCache& cache_;
};

}  // namespace osgserial::tiles
