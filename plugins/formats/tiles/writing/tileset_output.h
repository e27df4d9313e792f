#pragma once

#include <osgserial/folders/tileset_writer.h>

#include "tile.h"

namespace osgserial::tiling {

/// Writes the files of a tileset. Threads may share it.
class TilesetOutput {
public:
    explicit TilesetOutput(const FolderRequest& request) : request_(request) {}

    /// Makes the folders, and removes what a killed run has left in them.
    void begin(const Audience& audience) const;

    /// For the content of a file in IN. `id` tells it from all others, since the name keeps only letters and digits:
    /// hosts differ on `+`, on encodings and on letter case.
    std::string uriFor(const std::string& name, std::uint64_t id, std::size_t piece) const;
    /// Whether uriFor() or externalise() could have made it.
    static bool isOwnUri(std::string_view uri);
    std::filesystem::path pathOf(const std::string& uri) const { return request_.output / tilesetContentFolder / uri; }

    /// For a scene in the tileset's frame. It is empty if that draws nothing, and else holds it however it is rounded.
    BoundingBoxd boxOf(const Document& scene) const;
    BoundingBoxd withMargin(const BoundingBoxd& box) const;

    // The rest return the bytes that they have written.

    std::uint64_t writeContent(const Document& scene, const std::string& uri, const WarningSink& onWarning,
                               const BeforeCommit& beforeCommit = {}) const;
    std::uint64_t writeTop(const Tile& root, const Matrix& toEarth, const Audience& audience) const;

    /// Moves a tile with children into an external tileset. `onFile` is told its URI.
    std::uint64_t externalise(Tile& tile, const Audience& audience,
                              const std::function<void(const std::string&)>& onFile) const;
    /// Does that wherever a tileset would grow large. Below content it takes only tiles with content, since a client
    /// keeps the parent until an external tileset has some to show.
    std::uint64_t divide(Tile& tile, const Audience& audience,
                         const std::function<void(const std::string&)>& onFile) const;

private:
    const FolderRequest& request_;
};

/// Twelve hexadecimal digits of a hash.
std::string digitsOf(std::uint64_t hash);
bool isDigitsOfHash(std::string_view text);

}  // namespace osgserial::tiling
