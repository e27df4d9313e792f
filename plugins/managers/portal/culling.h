#pragma once

#include "residents.h"

namespace osgserial::portal {

/// Adds the objects that the camera may see through the portals, and the counts. Returns false, and adds nothing, if
/// the plan is so tangled that plain culling is far faster.
bool cullThroughPortals(Residents& residents, const SpatialIndex& objects, const VisibilityQuery& query,
                        Visibility& found);

/// Whether they share a room, or the light can shine on the object's bounds through open portals.
bool shinesThroughPortals(Residents& residents, const Instance& light, const Instance& object);

}  // namespace osgserial::portal
