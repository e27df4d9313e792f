#pragma once

// Fixed-function materials to glTF's physical ones and back.

#include <tiny_gltf.h>

#include <exchange/hints.h>
#include <osgserial/core/losses.h>

namespace osgserial::gltf {

/// `texture` is the position of the material's texture in the glTF, or -1. `scaling` is from scalingsOf().
tinygltf::Material physicalMaterialOf(const exchange::ModelMaterial& material, int texture, double scaling);

struct ReadMaterial {
    exchange::ModelMaterial material;  ///< Still without its texture.
    exchange::Hints hints;
    int texture = -1;
    int texCoordSet = 0;
    Vec2d offset;  ///< The transform of the texture coordinates.
    double rotation = 0;
    Vec2d scale{1, 1};
};

ReadMaterial fixedFunctionMaterialOf(const tinygltf::Material& given, Losses& losses);

/// Once the material has its texture.
void applyHints(ReadMaterial& read, Losses& losses);

}  // namespace osgserial::gltf
