#pragma once

// How a view is laid out on windows, screens and projectors.

#include <osgserial/core/image.h>
#include <osgserial/core/math.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial::viewer {

/// Corrects a skewed projector by moving the picture's corners, which run from -1 to 1.
struct Keystone : Object {
    bool editingEnabled = false;
    Vec4f gridColor{1, 1, 1, 1};
    Vec2d bottomLeft{-1, -1};
    Vec2d bottomRight{1, -1};
    Vec2d topLeft{-1, 1};
    Vec2d topRight{1, 1};
};

/// The base of all display arrangements.
struct ViewConfig : Object {};

struct AcrossAllScreens : ViewConfig {};

struct SingleScreen : ViewConfig {
    std::uint32_t screen = 0;
};

/// Measured in pixels. A negative width or height is that of the screen.
struct SingleWindow : ViewConfig {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = -1;
    std::int32_t height = -1;
    std::uint32_t screen = 0;
    bool windowDecoration = true;
    bool overrideRedirect = false;  ///< Bypasses the X11 window manager.
};

/// A globe that is lit from inside by a projector.
struct SphericalDisplay : ViewConfig {
    double radius = 1;
    double collar = 0.45;  ///< The radius of the opening for the projector.
    std::uint32_t screen = 0;
    Ref<Image> intensityMap;  ///< Evens out the brightness.
    Matrix projectionMatrix;
};

/// Wraps one flat view around the globe, instead of views in all directions.
struct PanoramicSphericalDisplay : SphericalDisplay {};

/// A Philips WOWvx autostereoscopic screen. The coefficients turn depth into disparity.
struct WowVxDisplay : ViewConfig {
    std::uint32_t screen = 0;
    float disparityZd = 0.459813F;
    float disparityVz = 6.180772F;
    float disparityM = -1586.34F;
    float disparityC = 127.5F;
};

}  // namespace osgserial::viewer
#pragma GCC visibility pop
