#pragma once

#include <osgserial/core/writing.h>
#include <osgserial/land/world.h>

#include <filesystem>
#include <functional>

#pragma GCC visibility push(default)
namespace osgserial::land {

/// What a world is built from. The functions are called from several threads at once, and all but `height` may be
/// empty.
struct Recipe {
    Sample samples;        ///< Columns and rows, at least 2 of each. They need not fill their tiles.
    Vec2i firstSlot = {};  ///< Where the first of them lies.
    /// These two count from the first sample, and are asked only about what lies within `samples`.
    std::function<float(const Sample& sample)> height = {};
    std::function<bool(const Sample& cell)> isHole = {};
    /// These two take a place in the world, whose extent is set by then. Their results go from 0 to 1.
    std::function<Vec4f(const Vec3d& point, const Vec3d& normal)> blend = {};
    std::function<Vec3f(const Vec3d& point)> color = {};
    int mapDetail = 1;  ///< The texels along a cell in the colour map and the light map.
    /// Is called after each tile. It throws if a file that the functions read from has changed meanwhile.
    std::function<void()> requireUnchanged = {};
};

struct BuildOptions {
    WriteOptions writing = {};  ///< For all files. The format is osgb unless this names another.
    unsigned threads = 0;       ///< 0 is one for each core. The files do not depend on it.
    /// Follows each tile, on the calling thread. It may throw to give up.
    std::function<void(std::size_t done, std::size_t total)> onProgress = {};
    /// What the world is made from. Its files are no more readable than these, and are encrypted if one was.
    std::shared_ptr<Sources> sources = {};
};

/// Gives the world its tiles and its extent, and writes it and them into a folder that is new or empty. If the world
/// has a sun, light maps are baked, with the shadows of its children. Memory does not depend on the world's area.
///
/// An encrypted world is a sealed folder. Returns the world's file. If it throws, it leaves nothing behind.
std::filesystem::path buildWorld(const Registry& registry, const Ref<World>& world, const Recipe& recipe,
                                 const std::filesystem::path& folder, const BuildOptions& options = {});

}  // namespace osgserial::land
#pragma GCC visibility pop
