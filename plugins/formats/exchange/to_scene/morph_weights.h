#pragma once

#include <exchange/model.h>

namespace osgserial::exchange {

/// OpenSceneGraph leaves out a morph target with a negative weight, and enlarges the mesh by it instead. So each such
/// target gets its opposite at the end of the list, which takes over the negative part of the weights.
void makeMorphWeightsPositive(Model& model);

}  // namespace osgserial::exchange
