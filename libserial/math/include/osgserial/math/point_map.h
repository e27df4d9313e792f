#pragma once

// Smooth maps of space that are nearly affine, such as that between two reference systems.

#include <osgserial/core/math.h>

#include <functional>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

/// Replaces each point by its image.
using PointMap = std::function<void(std::span<Vec3d>)>;

struct AffineFit {
    Matrix matrix;
    double error = 0;  ///< How far it puts a corner of the box from that corner's image, at most.
};

/// The affine map that agrees with `move` at the middle of the box, and has its slope there. An empty box counts as the
/// origin.
AffineFit affineWithin(const BoundingBoxd& box, const PointMap& move);

}  // namespace osgserial
#pragma GCC visibility pop
