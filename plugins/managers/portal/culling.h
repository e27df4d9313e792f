#pragma once

#include "cell_membership.h"

namespace osgserial::portal {

/// Adds the objects that the camera may see through the portals, and the counts. Returns false, and adds nothing, if
/// the graph is so tangled that plain culling is far faster.
bool cullThroughPortals(CellMembership& members, const SpatialIndex& objects, const VisibilityQuery& query,
                        Visibility& found);

/// Whether they share a cell, or the light can shine on the object's bounds through open portals.
bool shinesThroughPortals(CellMembership& members, const Instance& light, const Instance& object);

}  // namespace osgserial::portal
