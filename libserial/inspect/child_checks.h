#pragma once

#include <osgserial/inspect/check.h>

namespace osgserial {

/// Whether the nodes that choose or place their children say enough about each.
void checkChildren(CheckContext& context);

}  // namespace osgserial
