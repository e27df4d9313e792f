#pragma once

#include <exchange/model.h>

namespace osgserial::gltf {

/// Rounds a model's positions so that they compress. None moves by more than `precision`, and vertices that coincide
/// still do. Without a precision it is a millimetre, or less for a small model.
///
/// A rigid mesh goes onto one grid in the world's coordinates, which depends only on the precision, so that it meets
/// those of other files too. For that its vertices may get other coordinates, and a node of their own. Any other mesh
/// goes onto a grid in its own coordinates, except for vertices that would part from those of a neighbour.
///
/// Returns each mesh's step in its new coordinates: a power of two, or 0 if it is not rounded. With `prefersIntegers`,
/// a large mesh gets whole numbers from 0 to 65535 where those will do.
std::vector<double> snapToGrid(exchange::Model& model, std::optional<double> precision, bool prefersIntegers);

}  // namespace osgserial::gltf
