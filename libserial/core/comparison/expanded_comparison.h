#pragma once

#include <osgserial/core/compare.h>
#include <osgserial/core/mesh_expansion.h>

namespace osgserial {

/// compareDocuments(), with these replacements for the meshes of either side. `expanded` may be null.
Comparison compareExpanded(const Registry& registry, const Document& left, const Document& right,
                           const CompareOptions& options, const ExpandedMeshes* expanded);

}  // namespace osgserial
