#pragma once

#include "findings.h"

namespace osgserial::inspect {

/// Finds portals whose zones or twins are not there, and figures that enclose nothing.
void checkPortals(const ObjectIndex& index, Findings& findings);

}  // namespace osgserial::inspect
