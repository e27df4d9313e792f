#pragma once

// Matrices multiply row vectors, so `a * b` applies `a` first.

#include <osgserial/core/math.h>

#include <optional>

namespace osgserial {

struct Node;

Matrix operator*(const Matrix& first, const Matrix& second);
Vec3d transformPoint(const Vec3d& point, const Matrix& matrix);

Matrix scalingMatrix(const Vec3d& scale);
/// The quaternion need not have length 1. One of length 0 does not rotate.
Matrix rotationMatrix(const Quat& rotation);

/// Empty if the matrix flattens space.
std::optional<Matrix> inverseOf(const Matrix& matrix);

/// From the coordinates of a node's children to those of its parent, with the values that the file holds: no animation
/// has run, and nothing has turned to the viewer. The identity for a node that is no transform.
Matrix localMatrixOf(const Node& node);

/// Whether the node ignores the transforms above it, as a head-up display does.
bool isAbsolute(const Node& node);

}  // namespace osgserial
