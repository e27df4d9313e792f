#pragma once

#include "findings.h"

namespace osgserial::inspect {

/// Finds the worlds and tiles of <osgserial/land/world.h> that could not be drawn.
void checkTerrain(const ObjectIndex& index, Findings& findings);

}  // namespace osgserial::inspect
