#pragma once

// Paging by distance or by size on screen.

#include <osgserial/scene/lod.h>

#include "paging/page_scheduler.h"

namespace osgserial::paging {

/// A level of a PagedLOD, as it is at one distance or size.
struct DetailLevel {
    std::size_t position = 0;
    bool hasFile = false;
    std::optional<std::size_t> child = {};  ///< Its position in `children`, if it is there.
    double fineness = 0;                    ///< Orders the levels.
    bool isInRange = false;
    /// How many times nearer or larger the node is than where the level begins to show.
    double overdue = 0;
};

/// The coarsest first.
std::vector<DetailLevel> detailLevelsOf(const LOD& node, double measure);
/// One at which the finest level shows.
double finestMeasureOf(const LOD& node);
PageRecord& recordOfLevel(PageStore& store, const Section& section, std::size_t position);

/// The levels to try in the place of one that is not there: ever coarser ones, then ever finer ones.
std::vector<const DetailLevel*> standInsFor(const DetailLevel& missing, const std::vector<DetailLevel>& levels);

std::vector<Pager::Level> chooseLevels(PageStore& store, PageScheduler& scheduler, const Section& section,
                                       double measure);

}  // namespace osgserial::paging
