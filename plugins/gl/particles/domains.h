#pragma once

#include <osgserial/scene/particle/operators.h>

#include <optional>

namespace osgserial::gl {

/// A plane holds all that is in front of it. A point, line or flat figure holds only what lies on it.
bool domainHolds(const particle::Domain& domain, const Vec3d& point);

/// The unit normal of the surface that the move would go through. Points, lines and boxes stop nothing, as in
/// OpenSceneGraph.
std::optional<Vec3d> normalOfImpact(const particle::Domain& domain, const Vec3d& from, const Vec3d& move);

}  // namespace osgserial::gl
