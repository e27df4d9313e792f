#pragma once

// Geodes that are described by a few numbers. Their `drawables` are the geometry that the file's writer generated.

#include <osgserial/scene/drawable.h>

#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::sim {

/// A legend: a labelled strip that shows which colour stands for which value.
struct ScalarBar : Geode {
    enum class Orientation { Horizontal = 0, Vertical = 1 };

    struct ColorScale {
        float minimum = 0;
        float maximum = 1;
        /// Evenly spaced from minimum to maximum. Unset if the mapping was not a list of colours.
        std::optional<std::vector<Vec4f>> colors =
            std::vector<Vec4f>{{1, 0, 0, 1}, {1, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 1, 1}, {0, 0, 1, 1}};
        bool operator==(const ColorScale&) const = default;
    };

    struct TextProperties {
        std::string font = "fonts/arial.ttf";
        Vec2i fontResolution{40, 40};
        float characterSize = 0;  ///< 0 fits the text to the bar.
        Vec4f color{1, 1, 1, 1};
        bool operator==(const TextProperties&) const = default;
    };

    std::int32_t colorCount = 256;
    std::int32_t labelCount = 11;
    ColorScale colorScale;
    std::string title = "Scalar Bar";
    Vec3f position;
    float width = 1;
    float aspectRatio = 0.03F;  ///< Thickness over width.
    Orientation orientation = Orientation::Horizontal;
    Ref<Object> scalarPrinter;  ///< Turns values into labels.
    TextProperties textProperties;
};

/// A wedge of a sphere, such as the reach of a radar.
struct SphereSegment : Geode {
    /// Radians.
    struct Area {
        float minimumAzimuth = 0;
        float maximumAzimuth = std::numbers::pi_v<float> / 2;
        float minimumElevation = 0;
        float maximumElevation = std::numbers::pi_v<float> / 2;
        bool operator==(const Area&) const = default;
    };

    Vec3f center;
    float radius = 1;
    Area area;
    std::int32_t density = 10;           ///< Facets along each edge.
    std::int32_t drawMask = 0x7FFFFFFF;  ///< A bit for each part that is drawn.
    Vec4f surfaceColor{1, 1, 1, 0.5F};
    Vec4f spokeColor{1, 1, 1, 0.5F};
    Vec4f edgeLineColor{1, 1, 1, 0.5F};
    Vec4f sideColor{1, 1, 1, 0.5F};
};

}  // namespace osgserial::sim
#pragma GCC visibility pop
