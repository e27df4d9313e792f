#pragma once

#include <exchange/mesh.h>

namespace osgserial::exchange {

/// Works a bind shape matrix into a skinned mesh, so that it can share the inverse bind matrices of other meshes.
void applyBindShape(ModelMesh& mesh, const Matrix& matrix);

/// Whether they differ by no more than their way through floats explains.
bool areSameBind(const Matrix& a, const Matrix& b);

}  // namespace osgserial::exchange
