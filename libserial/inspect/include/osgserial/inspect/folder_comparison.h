#pragma once

// How two folders differ, as `osgserial diff A B` reports it. Scenes are compared by their fields, and other files by
// their bytes.

#include <osgserial/assets/batch.h>
#include <osgserial/core/compare.h>
#include <osgserial/core/reading.h>

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct FolderCompareOptions {
    CompareOptions scenes = {};
    ReadOptions reading = {};
    BatchOptions batch = {};
};

/// Names are relative to their folder.
struct FolderComparison {
    struct Change {
        std::string left;
        std::string right;                     ///< A scene's may have another extension.
        std::optional<Comparison> comparison;  ///< Empty if the two are no scenes, and their bytes differ.
    };

    std::size_t pairs = 0;
    std::vector<Change> changes;
    std::set<std::string> onlyLeft;
    std::set<std::string> onlyRight;
    BatchReport batch;  ///< The files that could not be compared, and the warnings.

    bool hasDifferences() const { return !changes.empty() || !onlyLeft.empty() || !onlyRight.empty(); }
    bool isEqual() const { return !hasDifferences() && batch.isComplete(); }
};

/// Files are paired by name, and the scenes that are left over by their name without its extension. Throws Error.
FolderComparison compareFolders(const Registry& registry, const std::filesystem::path& left,
                                const std::filesystem::path& right, const FolderCompareOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
