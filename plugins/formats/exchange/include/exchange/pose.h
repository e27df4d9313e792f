#pragma once

// Matrices as the translation, rotation and scale that glTF and animations need.

#include <osgserial/math/matrices.h>
#include <osgserial/math/quaternions.h>

#include <optional>

namespace osgserial::exchange {

/// Scales, then rotates, then moves.
struct Pose {
    Vec3d translation;
    Quat rotation;
    Vec3d scale{1, 1, 1};
};

Matrix matrixOf(const Pose& pose);

/// The nearest pose, which is exact unless the matrix shears or projects.
Pose poseOf(const Matrix& matrix);

/// If the matrix shears, takes out of it a rotation to apply first, so that the rest is a pose.
std::optional<Quat> takeOutShear(Matrix& matrix);

}  // namespace osgserial::exchange
