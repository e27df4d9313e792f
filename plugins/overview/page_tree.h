#pragma once

#include <osgserial/folders/overview.h>

namespace osgserial::overview {

/// As makeOverview(), but `onPage` also gets the pages that draw nothing, without a root node.
Overview makeAllPages(const Registry& registry, const Survey& survey, const OverviewOptions& options);

}  // namespace osgserial::overview
