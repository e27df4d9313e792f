#pragma once

#include <osgserial/core/math.h>

#include <span>

#include <exchange/mesh.h>

namespace osgserial::obj {

/// Adds the triangles of a polygon, which may be concave. `corners` are positions in `points`.
void triangulate(exchange::Indices corners, std::span<const Vec3d> points, exchange::Indices& triangles);

}  // namespace osgserial::obj
