#pragma once

#include <osgserial/core/image.h>
#include <osgserial/scene/node.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A background that moves with the eye and lies behind everything. Up is z; transforms above it only turn it. It has
/// no bounds, is never hit and casts no shadow.
struct Sky : Node {
    /// How `images` lie over the colours.
    enum class Shape {
        Dome = 0,   ///< One panorama: its middle is at +y, its top edge at the zenith, its bottom edge at the nadir.
        Box = 1,    ///< Six faces: +x, -x, +y, -y, then +z and -z as seen by tilting the head while facing +y.
        Plane = 2,  ///< One tile, repeated overhead and fading towards the horizon.
    };

    Vec3f zenithColor{0.2F, 0.42F, 0.8F};
    Vec3f horizonColor{0.75F, 0.84F, 0.93F};
    Vec3f nadirColor{0.75F, 0.84F, 0.93F};
    Shape shape = Shape::Dome;
    std::vector<Ref<Image>> images;  ///< The colours show where one is null, missing or transparent.
    float planeDistance = 1000;      ///< How far the plane is above the eye.
    float tileSize = 2000;           ///< The side of one image on the plane.
};

}  // namespace osgserial
#pragma GCC visibility pop
