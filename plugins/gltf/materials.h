#pragma once

// Fixed-function materials to glTF's physical ones and back.

#include <tiny_gltf.h>

#include "exchange/hints.h"
#include "exchange/losses.h"

namespace osgserial::gltf {

/// `texture` is the position of the material's texture in the glTF, or -1.
tinygltf::Material physicalMaterialOf(const exchange::ModelMaterial& material, int texture);

struct ReadMaterial {
    exchange::ModelMaterial material;  ///< Still without its texture.
    exchange::Hints hints;             ///< To apply once it has that.
    int texture = -1;
    int texCoordSet = 0;
    Vec2d offset;  ///< The transform of the texture coordinates.
    double rotation = 0;
    Vec2d scale{1, 1};
};

ReadMaterial fixedFunctionMaterialOf(const tinygltf::Material& given, exchange::Losses& losses);

}  // namespace osgserial::gltf
