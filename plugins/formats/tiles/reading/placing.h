#pragma once

#include <osgserial/scene/node.h>

namespace osgserial::tiles {

/// The model, which it takes over, below a matrix. Earth-centred coordinates in its transforms or vertices are
/// cancelled against the matrix, since OpenSceneGraph keeps bounds in floats and OpenGL multiplies in them.
Ref<Node> placedModel(const Ref<Node>& model, const Matrix& matrix);

}  // namespace osgserial::tiles
