#pragma once

#include <osgserial/scene/node.h>

#include <string>

namespace samples {

/// Meshes, materials and shared nodes.
osgserial::Ref<osgserial::Node> lighthouse();

/// A textured terrain tile with two levels of detail, at coordinates that a float cannot hold.
osgserial::Ref<osgserial::Node> island();

/// Built-in shapes, animation paths and a point light.
osgserial::Ref<osgserial::Node> orrery();

/// Zones, portals of every shape, an anti-portal and lamps.
osgserial::Ref<osgserial::Node> rooms();

/// Animation, text, particles, shadows, impostors, a camera that draws into a texture, and a sky.
osgserial::Ref<osgserial::Node> fair();

/// A camera's way to and fro in front of the fair, as the text of a .path file.
std::string fairTour();

}  // namespace samples
