#pragma once

#include <exchange/mesh.h>
#include <osgserial/core/losses.h>

#include <span>

namespace osgserial::exchange {

/// Adds the triangles of a polygon, which may be concave. `corners` are its vertices, and `points` their places in the
/// same order. One that is too intricate to cut up becomes a fan, which is a loss.
void triangulate(std::span<const std::uint32_t> corners, std::span<const Vec3d> points, Indices& triangles,
                 Losses& losses);

}  // namespace osgserial::exchange
