#pragma once

#include <osgserial/scene/node.h>

namespace samples {

/// Meshes, materials and shared nodes.
osgserial::Ref<osgserial::Node> lighthouse();

/// A textured terrain tile with two levels of detail, at coordinates that a float cannot hold.
osgserial::Ref<osgserial::Node> island();

/// Built-in shapes, animation paths and a point light.
osgserial::Ref<osgserial::Node> orrery();

/// Zones, portals of every shape, an anti-portal and lamps.
osgserial::Ref<osgserial::Node> rooms();

}  // namespace samples
