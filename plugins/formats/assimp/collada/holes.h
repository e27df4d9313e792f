#pragma once

#include <exchange/mesh.h>
#include <osgserial/core/losses.h>

#include <functional>

namespace osgserial::assimp::collada {

/// The corners of one polygon that leads along a seam to each hole, round it, and back. A hole may wind either way.
exchange::Indices joinHoles(const exchange::Indices& outline, const std::vector<exchange::Indices>& holes,
                            const std::function<Vec3d(std::uint32_t corner)>& placeOf, Losses& losses);

}  // namespace osgserial::assimp::collada
