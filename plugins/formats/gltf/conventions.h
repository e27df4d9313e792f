#pragma once

// What reading and writing must agree on.

#include <algorithm>
#include <array>
#include <cmath>

namespace osgserial::gltf {

/// The version follows.
constexpr const char* generatorName = "osgserial ";

constexpr const char* unlitExtension = "KHR_materials_unlit";
constexpr const char* meshoptExtension = "EXT_meshopt_compression";
constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

/// An animation's hint has these words: that it was an animation path, and that it does not loop.
constexpr const char* pathHint = "path";
constexpr const char* onceHint = "once";

/// In the order of Track::Property.
constexpr std::array<const char*, 4> propertyNames{"translation", "rotation", "scale", "weights"};

/// glTF counts v from the top of a picture, and 1 - v as a float loses the last bits of v. A primitive's hint names a
/// buffer view that has them: for each vertex, a signed byte of this unit.
constexpr double lostBitsUnit = 0x1p-31;

/// glTF's colours are linear, and a scene's are as a screen shows them.
inline double toLinear(double shown) {
    return shown <= 0.04045 ? shown / 12.92 : std::min(std::pow((shown + 0.055) / 1.055, 2.4), 1.0);
}

inline float toShown(double linear) {
    if (!(linear > 0) || linear >= 1) return linear >= 1 ? 1 : 0;
    return static_cast<float>(linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

}  // namespace osgserial::gltf
