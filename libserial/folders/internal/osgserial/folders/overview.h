#pragma once

// The coarser levels above a survey's roots: a tree of pages, each of which shows all below it as one textured mesh.
// A tileset and an index store the same pages. See docs/survey-index.md.

#include <osgserial/assets/batch.h>
#include <osgserial/assets/survey.h>

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// It is replaced either by `pages` or by `roots`.
struct OverviewPage {
    std::string name;                     ///< `0` for the top, and one more digit for each level below it.
    std::vector<std::size_t> pages = {};  ///< Positions in Overview::pages, all after its own.
    std::vector<std::size_t> roots = {};  ///< Positions in Survey::roots. Those that failed are here too.
    BoundingBoxd box = {};                ///< Around its own mesh. Empty if nothing below it draws.
    /// The geometric error, for a client that refines at 16 pixels. No page below it has a greater one; a root may.
    double error = 0;
};

struct OverviewOptions {
    /// For every file. Give it the `sources` that opened the survey.
    ReadOptions reading = {};
    BatchOptions batch = {};
    /// Takes points of a root into the coordinates of the pages, which have Z up. Runs on any thread.
    std::function<void(std::size_t root, std::span<Vec3d> points)> move = {};
    /// May change the scene of each file that is read. Runs on any thread.
    std::function<void(Document&, const std::filesystem::path&)> onScene = {};
    /// Gets each page that draws, after those below it, on any thread and perhaps on several at once. The scene is an
    /// unlit mesh with one JPEG below a translation. What it throws ends the work, and is thrown on.
    std::function<void(const OverviewPage& page, Document scene)> onPage = {};
};

struct Overview {
    std::vector<OverviewPage> pages;  ///< The top comes first.
    BatchReport report;               ///< A root that cannot be read is a failure, and a gap in the pages.
};

/// The result does not depend on the number of jobs. The survey must have a root.
Overview makeOverview(const Registry& registry, const Survey& survey, const OverviewOptions& options);

}  // namespace osgserial
#pragma GCC visibility pop
