#pragma once

// Changes to a model that make glTF's viewers light it as OpenGL lit the scene.

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::gltf {

/// Viewers take only the red of an occlusion map. So of two textures that multiply, the grey one must be that, and
/// one that holds normals is a normal map.
void fitLightMaps(exchange::Model& model, const Registry& registry, const Limits& limits, Losses& losses);

/// glTF reverses the normals on the back of a triangle. Where the scene does not, their side must become the front.
void windForTwoSidedLighting(exchange::Model& model);

}  // namespace osgserial::gltf
