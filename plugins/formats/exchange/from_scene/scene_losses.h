#pragma once

// What a model has no place for.

#include <osgserial/core/losses.h>
#include <osgserial/spatial/shown.h>

namespace osgserial::exchange {

/// Of the node's class, its StateSet, its hidden children and the files that it names.
void addLossesOf(const ShownNode& shown, const Registry& registry, Losses& losses);

}  // namespace osgserial::exchange
