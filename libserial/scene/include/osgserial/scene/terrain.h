#pragma once

// Tiled terrain: layers of heights and pictures, placed on the earth by locators.

#include <osgserial/core/image.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/transfer_function.h>
#include <osgserial/scene/transform.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::terrain {

/// Places the unit square of a layer or tile in the world.
struct Locator : Object {
    enum class CoordinateSystemType {
        Geocentric = 0,  ///< `transform` gives longitude, latitude and height, which are then laid on the ellipsoid.
        Geographic = 1,
        Projected = 2,
    };

    CoordinateSystemType coordinateSystemType = CoordinateSystemType::Projected;
    std::string format;  ///< The notation of `coordinateSystem`, such as "WKT".
    std::string coordinateSystem;
    Ref<EllipsoidModel> ellipsoidModel;  ///< Null means a default one.
    Matrix transform;
    bool definedInFile = false;
    bool transformScaledByResolution = false;
};

/// Marks the place of a test for valid samples that was application code.
struct CustomValidity {
    bool operator==(const CustomValidity&) const = default;
};

/// Samples with this value are holes.
struct NoDataValue {
    float value = 0;
    bool operator==(const NoDataValue&) const = default;
};

/// Samples outside this range are holes.
struct ValidRange {
    float minimum = 0;
    float maximum = 0;
    bool operator==(const ValidRange&) const = default;
};

using Validity = std::variant<CustomValidity, NoDataValue, ValidRange>;

/// A grid of samples over a tile.
struct Layer : Object {
    std::string fileName;
    Ref<Locator> locator;
    std::uint32_t minimumLevel = 0;  ///< The levels of the tile pyramid that it applies to.
    std::uint32_t maximumLevel = 30;
    std::optional<Validity> validity;  ///< Unset if every sample is valid.
    Vec4f defaultValue;
    GlEnum minFilter = GlEnum::LinearMipmapLinear;
    GlEnum magFilter = GlEnum::Linear;
};

struct ImageLayer : Layer {
    Ref<Image> image;
};

struct HeightFieldLayer : Layer {
    Ref<HeightField> heightField;
};

/// Colours the ground by its height.
struct ContourLayer : Layer {
    ContourLayer() { minFilter = magFilter = GlEnum::Nearest; }

    Ref<TransferFunction1D> transferFunction;
};

/// Stands for the layer in `fileName`.
struct ProxyLayer : Layer {
    Ref<Layer> implementation;  ///< That layer, if it was loaded.
};

struct CompositeLayer : Layer {
    /// A layer, or the file that holds one: a file name, or `set:SETNAME:FILENAME`.
    using Entry = std::variant<Ref<Layer>, std::string>;

    std::vector<Entry> layers;
};

/// Shows one of its layers.
struct SwitchLayer : CompositeLayer {
    std::int32_t activeLayer = -1;  ///< An index into `layers`, or -1.
};

/// A way of turning a tile's layers into geometry.
struct TerrainTechnique : Object {};

/// Displaces a shared grid in a vertex shader.
struct DisplacementMappingTechnique : TerrainTechnique {};

/// Builds a mesh for each tile.
struct GeometryTechnique : TerrainTechnique {
    float filterBias = 0;
    float filterWidth = 0.1F;
    std::array<Vec3f, 3> filterMatrix{{{0, 0.125F, 0}, {0.125F, 0.5F, 0.125F}, {0, 0.125F, 0}}};  ///< By rows.
};

enum class BlendingPolicy { Inherit = 0, DoNotSet = 1, Enable = 2, EnableWhenAlphaPresent = 3 };

/// A place in the tile pyramid.
struct TileId {
    std::int32_t level = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    bool operator==(const TileId&) const = default;
};

/// A patch of ground. Its surface comes from its layers, not from its children.
struct TerrainTile : Group {
    struct ColorLayer {
        std::uint32_t slot = 0;  ///< Its texture unit.
        Ref<Layer> layer;
        bool operator==(const ColorLayer&) const = default;
    };

    std::optional<TileId> tileId;
    Ref<TerrainTechnique> technique;
    Ref<Locator> locator;
    Ref<Layer> elevationLayer;
    std::vector<ColorLayer> colorLayers;
    bool requiresNormals = true;
    bool treatsBoundariesToValidDataAsDefaultValue = false;
    BlendingPolicy blendingPolicy = BlendingPolicy::Inherit;
};

/// Settings for all the tiles below it.
struct Terrain : CoordinateSystemNode {
    float sampleRatio = 1;  ///< Vertices for each sample, along an edge.
    float verticalScale = 1;
    BlendingPolicy blendingPolicy = BlendingPolicy::Inherit;
};

}  // namespace osgserial::terrain
#pragma GCC visibility pop
