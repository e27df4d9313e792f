#pragma once

// Drawables that have no vertices and stand for one OpenGL call.

#include <osgserial/core/image.h>
#include <osgserial/scene/drawable.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// Copies an image to the screen, pixel for pixel, at the place where a point of the scene appears.
struct DrawPixels : Drawable {
    struct Area {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        std::uint32_t width = 0;
        std::uint32_t height = 0;
        bool operator==(const Area&) const = default;
    };

    DrawPixels() {
        supportsDisplayList = false;
        useDisplayList = false;
        useVertexBufferObjects = true;
    }

    Vec3f position;
    Ref<Image> image;
    bool useSubImage = false;
    Area subImage;  ///< The part of the image to draw, if useSubImage.
};

/// Runs the compute shader of the current program.
struct DispatchCompute : Drawable {
    DispatchCompute() { useVertexBufferObjects = true; }

    Vec3i workGroups;  ///< How many in each dimension.
};

}  // namespace osgserial
#pragma GCC visibility pop
