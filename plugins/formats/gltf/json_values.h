#pragma once

// Making and taking apart the free-form parts of a glTF: its extras and extensions.

#include <tiny_gltf.h>

namespace osgserial::gltf {

/// An array of reals.
tinygltf::Value valueOfNumbers(const std::vector<double>& numbers);

tinygltf::Value objectWith(const std::string& name, tinygltf::Value member);

/// Null if it is no object, or has no such member.
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name);
const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions, const std::string& name);
/// `fallback` unless the value is an array of as many numbers.
std::vector<double> numbersOr(const tinygltf::Value& value, std::vector<double> fallback);
double numberOr(const tinygltf::Value& value, double fallback);

}  // namespace osgserial::gltf
