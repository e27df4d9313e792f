#pragma once

#include "loading.h"

namespace osgserial::gltf {

/// Lists what a model has no place for, and what the nodes that were read do not reach. Those are in range.
void addLossesOfUnreadParts(const LoadedFile& loaded, const std::vector<int>& readNodes, Losses& losses);

}  // namespace osgserial::gltf
