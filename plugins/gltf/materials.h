#pragma once

// Fixed-function materials to glTF's physical ones and back.

#include <tiny_gltf.h>

#include "exchange/losses.h"
#include "exchange/model.h"

namespace osgserial::gltf {

/// `texture` is the position of the material's texture in the glTF, or -1.
tinygltf::Material physicalMaterialOf(const exchange::ModelMaterial& material, int texture);

struct ReadMaterial {
    exchange::ModelMaterial material;  ///< Still without its texture.
    int texture = -1;
    int texCoordSet = 0;
    Vec2d offset;  ///< The transform of the texture coordinates.
    double rotation = 0;
    Vec2d scale{1, 1};
};

ReadMaterial fixedFunctionMaterialOf(const tinygltf::Material& material, exchange::Losses& losses);

/// Null if it is no object, or has no such member.
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name);
const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name);
/// `fallback` unless the value is an array of as many numbers.
std::vector<double> numbersOr(const tinygltf::Value& value, std::vector<double> fallback);

}  // namespace osgserial::gltf
