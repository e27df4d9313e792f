#pragma once

// The one file by which an OpenSceneGraph application opens a whole survey. See docs/survey-index.md.
//
//     const IndexReport report = writeIndex(registry, "Production_5", "Production_5/site.osgb", {.overview = true});

#include <osgserial/assets/batch.h>
#include <osgserial/core/reading.h>

#include <cstddef>
#include <filesystem>

#pragma GCC visibility push(default)
namespace osgserial {

struct IndexOptions {
    /// Also write coarser levels above the roots, for site.osgb into the folder site_overview.
    bool overview = false;
    ReadOptions reading = {};
    BatchOptions batch = {};
};

/// A root that cannot be read is a failure, and stops no other. After cancelling, the index itself is not written.
struct IndexReport : BatchReport {
    std::size_t roots = 0;
    std::size_t pages = 0;  ///< Of the overview.
};

/// Replaces only files that it has written itself. Throws Error if another is in the way, or the survey cannot be shown
/// as one scene.
IndexReport writeIndex(const Registry& registry, const std::filesystem::path& survey,
                       const std::filesystem::path& output, const IndexOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
