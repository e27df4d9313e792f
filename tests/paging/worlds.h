#pragma once

// Small paged worlds in a temporary folder.

#include <osgserial/scene/lod.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/pager.h>

#include <map>

#include "rendering/studio.h"
#include "support/system.h"

namespace osgserial::test {

using Names = std::vector<std::string>;

constexpr std::uint64_t megabyte = 1 << 20;

/// A mesh of about that many bytes.
Ref<Node> namedPart(std::string name, std::uint64_t bytes = 0);
/// Shows `coarse` from afar, and the file within 50 of its centre. Its radius is 1.
Ref<PagedLOD> pagedTo(std::string file, Ref<Node> coarse, const Vec3d& center = {});

/// Slots of 10 by 10, each in a file such as `-1_2.osgb`.
struct Town : Group, PagedGrid {
    PageGrid grid() const override { return shape; }
    std::string fileOf(const Vec2i& slot) const override;
    Ref<Node> unsavedPage(const Vec2i& slot) const override;

    PageGrid shape{.slotSize = {10, 10}, .loadRadius = 4, .holdRadius = 14};
    std::map<std::string, Ref<Node>> unsaved;  ///< By file name.
};

struct World {
    void put(const std::string& name, const Ref<Object>& root, const WriteOptions& options = {}) const;
    PagerOptions options(std::uint64_t budget = PagerOptions::usualMemoryBudget);

    TemporaryFolder folder;
    Warnings warnings;
};

/// Asks every section in the scene, and returns the names of the parts that show, sorted.
Names shownFrom(Pager& pager, const Node& root, const Vec3d& eye);
/// The same after waiting for all pages, and then the round ends.
Names settledFrom(Pager& pager, const Node& root, const Vec3d& eye);

}  // namespace osgserial::test
