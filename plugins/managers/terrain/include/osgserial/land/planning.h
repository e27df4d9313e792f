#pragma once

// A world from a heightmap and other image files, as `osgserial terrain` makes it; see docs/terrain.md.

#include <osgserial/core/reading.h>
#include <osgserial/land/building.h>

#include <filesystem>
#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::land {

struct HeightmapFile {
    enum class RawType { U16, U16BigEndian, S16, S16BigEndian, F32 };

    std::filesystem::path path;          ///< An image, or raw numbers. Its first row is the north.
    std::optional<Sample> rawSize = {};  ///< Empty means a square.
    RawType rawType = RawType::U16;
};

/// Each member is an option of the command, with the same default. An empty path names no file.
struct WorldSettings {
    struct Layer {
        std::filesystem::path texture = {};
        std::filesystem::path normalMap = {};
        Vec3f color = {};  ///< Without a texture.
        std::optional<double> size = {};
    };

    HeightmapFile heightmap;
    double spacing = 1;
    std::optional<Vec2d> heights = {};  ///< Those of black and white.
    Vec2i firstSlot = {};
    std::filesystem::path holeMask = {};

    std::vector<Layer> layers = {};
    std::filesystem::path blendMap = {};
    std::filesystem::path colorMap = {};
    int mapDetail = 1;
    bool bakesLight = false;
    Vec2d sun{225, 35};                  ///< Its bearing and its height, in degrees.
    std::optional<Source> objects = {};  ///< A scene that stands in the world.

    int tileSize = Layout().size;
    std::optional<int> minBatch = {}, maxBatch = {};
    std::optional<double> loadRadius = {}, holdRadius = {}, pixelError = {}, compositeDistance = {};
};

/// What buildWorld() takes. The recipe refers to this world.
struct WorldPlan {
    Ref<World> world;
    Recipe recipe;
};

/// Reads the files, but maps raw heights, so those may be larger than memory. Throws Error.
WorldPlan planWorld(const Registry& registry, const WorldSettings& settings, ReadOptions options = {});

}  // namespace osgserial::land
#pragma GCC visibility pop
