#pragma once

// Reading every tile of a survey, for a report on the whole.

#include <osgserial/assets/batch.h>
#include <osgserial/assets/survey.h>
#include <osgserial/math/matrices.h>

#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

struct SurveyScan {
    struct Tile {
        std::string name;                        ///< In the survey's folder.
        std::vector<std::string> children = {};  ///< The tiles of the survey that it names.
        std::optional<std::size_t> level = {};   ///< The fewest steps from a root. Empty if no root leads to it.
        /// From its coordinates to the survey's, by the first way to it. A root that cannot be placed against
        /// the first stays where it is.
        Matrix toSurvey = {};
        /// It has no level, and is another tile in another encoding. It counts neither as a tile nor as an orphan.
        bool isDuplicate = false;

        bool isOrphan() const { return !level && !isDuplicate; }
    };

    Survey survey;                 ///< With all missing tiles.
    std::vector<Tile> tiles = {};  ///< Those that could be read, in the order of their names.
    std::uint64_t otherFiles = 0;
    std::uint64_t otherBytes = 0;
    BatchReport report = {};  ///< The files that could not be read, a damaged metadata.xml among them.
};

struct SurveyScanOptions {
    ReadOptions reading = {};
    BatchOptions batch = {};
    /// The tiles that levels count from, in place of the survey's roots: paths, or names in the folder.
    std::vector<std::string> roots = {};
};

/// Runs on any thread, and must not keep the document. Its conclusions run in the order of SurveyScan::tiles.
using TileExaminer = std::function<BatchConclusion(const TreeEntry& file, const Document& tile)>;

/// Holds one tile in memory for each job. Throws Error if a secret is missing or wrong.
SurveyScan scanSurvey(const Registry& registry, const std::filesystem::path& folder,
                      const SurveyScanOptions& options = {}, const TileExaminer& examine = {});

}  // namespace osgserial
#pragma GCC visibility pop
