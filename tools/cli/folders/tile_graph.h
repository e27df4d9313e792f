#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace osgserial::cli {

/// Which tiles of a survey name which, and what follows from that.
struct TileGraph {
    struct Tile {
        std::string name;                        ///< In the survey's folder.
        std::vector<std::string> children = {};  ///< The tiles of the survey that it names.
        std::vector<std::string> missing = {};   ///< The scenes that it names and that are nowhere, as it spells them.
        std::optional<std::size_t> level = {};   ///< The fewest steps from a root. Empty for an orphan.
    };

    /// Sets each tile's level. Without `roots`, these are guessed: see docs/folders.md.
    void assignLevels(const std::vector<std::string>& roots);

    std::vector<Tile> tiles;
};

}  // namespace osgserial::cli
