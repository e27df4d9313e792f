#pragma once

// Volume rendering: tiles that hold layers of voxels.

#include <osgserial/core/image.h>
#include <osgserial/scene/node.h>
#include <osgserial/scene/volume/property.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::volume {

/// Places the unit cube of a layer or tile in the world.
struct Locator : Object {
    Matrix transform;
    std::vector<Ref<Object>> callbacks;  ///< Only files up to version 89 hold these.
};

/// What an image file said about its voxels, kept as the image's user data.
struct ImageDetails : Object {
    Vec4f texelOffset;
    Vec4f texelScale{1, 1, 1, 1};
    std::optional<Matrix> matrix;  ///< Places the voxels in the world.
};

/// A block of voxels, and how to draw it.
struct Layer : Object {
    std::string fileName;
    Ref<Locator> locator;
    Vec4f defaultValue;
    GlEnum minFilter = GlEnum::Linear;
    GlEnum magFilter = GlEnum::Linear;
    Ref<Property> property;
};

/// Voxels from a 3D image. Each stands for the value `texelOffset + texel * texelScale`.
struct ImageLayer : Layer {
    Vec4f texelOffset;
    Vec4f texelScale{1, 1, 1, 1};
    Ref<Image> image;
};

struct CompositeLayer : Layer {
    std::vector<Ref<Layer>> layers;
};

/// A way of drawing a tile.
struct VolumeTechnique : Object {};

/// Blends a stack of textured slices.
struct FixedFunctionTechnique : VolumeTechnique {
    std::uint32_t sliceCount = 500;
};

/// Marches rays in a shader.
struct RayTracedTechnique : VolumeTechnique {};

/// Marches rays that stop at the other geometry of a VolumeScene.
struct MultipassTechnique : VolumeTechnique {};

/// Lets the volumes and the ordinary geometry below it hide each other.
struct VolumeScene : Group {};

/// Settings for all the tiles below it.
struct Volume : Group {
    Ref<VolumeTechnique> techniquePrototype;  ///< For tiles without a technique.
};

/// A place in the tile pyramid. A negative level means none.
struct TileId {
    std::int32_t level = -1;
    std::int32_t x = -1;
    std::int32_t y = -1;
    std::int32_t z = -1;
    bool operator==(const TileId&) const = default;
};

struct VolumeTile : Group {
    Ref<Volume> volume;  ///< The one it belongs to. Only files up to version 89 hold this.
    bool dirty = false;  ///< Whether its geometry was waiting to be rebuilt.
    TileId tileId;
    Ref<VolumeTechnique> technique;
    Ref<Locator> locator;
    Ref<Layer> layer;
};

}  // namespace osgserial::volume
#pragma GCC visibility pop
