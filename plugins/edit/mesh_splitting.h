#pragma once

#include <osgserial/scene/geometry.h>

#include <vector>

namespace osgserial::edit {

/// Shares out the primitives among copies of the mesh whose boxes have no longer diagonal than that, as far as whole
/// primitives and a few hundred pieces allow. Empty for a mesh that is no InterleavedMesh.
std::vector<Ref<Geometry>> splitMesh(const Geometry& geometry, double longestDiagonal);

}  // namespace osgserial::edit
