#pragma once

// Paging by distance or by size on screen.

#include <osgserial/meaning/levels.h>

#include "paging/page_scheduler.h"

namespace osgserial::paging {

/// Of a slot of a PagedLOD or a ProxyNode.
PageRecord& recordOfFile(PageStore& store, const Section& section, std::size_t slot, std::string_view fileName);

std::vector<Pager::Level> chooseLevels(PageStore& store, PageScheduler& scheduler, const Section& section,
                                       double measure);

}  // namespace osgserial::paging
