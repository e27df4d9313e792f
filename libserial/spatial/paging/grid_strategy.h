#pragma once

// Paging by the slots of a grid.

#include <osgserial/spatial/paged_grid.h>

#include "paging/page_scheduler.h"

namespace osgserial::paging {

/// Both ends are included.
struct SlotRange {
    Vec2<std::int64_t> first;
    Vec2<std::int64_t> last{-1, -1};

    bool isEmpty() const { return first.x > last.x || first.y > last.y; }
};

/// The slots that meet both the box and the grid's extent. None if the grid's numbers make no sense.
SlotRange slotsIn(const PageGrid& grid, const BoundingBoxd& box);
/// Its z is that of the grid's extent.
BoundingBoxd boxOfSlots(const PageGrid& grid, const SlotRange& slots);
BoundingBoxd boxOfSlot(const PagedGrid& node, const PageGrid& grid, const Vec2i& slot);

/// Null for a slot that has neither a file name nor an unsaved page.
PageRecord* recordOfSlot(PageStore& store, const Section& section, const PagedGrid& node, const Vec2i& slot);

std::vector<const Page*> chooseSlots(PageStore& store, PageScheduler& scheduler, const Section& section,
                                     const Vec3d& eye, const Pager::BoxTest& isInView,
                                     const Pager::BoxMeasure& pixelSizeIn);

}  // namespace osgserial::paging
