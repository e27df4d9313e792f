#pragma once

// What only the pixels of a material's maps can tell.

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Leaves a model that was read with no opacity, roughness or metallic maps, which become channels as in glTF. A
/// height map that is really a normal map becomes one.
void mergeMaps(Model& model, const Registry& registry, const Limits& limits, Losses& losses);

enum class PictureContent { Grey, Colors, Normals };

/// Grey also if the picture cannot be decoded.
PictureContent contentOf(const ModelPicture& picture, const Registry& registry, const Limits& limits);

}  // namespace osgserial::exchange
