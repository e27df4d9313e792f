#pragma once

#include <osgserial/core/limits.h>
#include <osgserial/core/sources.h>
#include <osgserial/land/world.h>

#include <functional>
#include <optional>
#include <string>

#include "managers/terrain/texels.h"

namespace osgserial {
class Registry;
}

namespace osgserial::cli {

/// How the numbers in a raw file are stored.
enum class RawHeightType { U16, U16BigEndian, S16, S16BigEndian, F32 };

struct HeightmapFile {
    std::string path;
    std::optional<land::Sample> rawSize;
    RawHeightType rawType = RawHeightType::U16;
};

struct Heightmap {
    land::Sample size;
    /// Whether the values are heights as they are. Otherwise they go from 0 to 1.
    bool hasUnits = false;
    std::function<float(const land::Sample&)> valueAt;  ///< Row 0 is the file's last, which is the south.
    /// Throws Error if the file has been changed since it was opened, so that the values are in doubt.
    std::function<void()> requireUnchanged = [] {};
};

/// Reads the files that a terrain is made from.
struct TerrainInputs {
    const Registry& registry;
    const Limits& limits;
    std::shared_ptr<Sources> sources;

    /// A plain raw file is mapped, not read, so it may be larger than memory.
    Heightmap openHeightmap(const HeightmapFile& file) const;
    /// The numbers in an image file as they are, whatever gamma it states.
    land::Texels readDataImage(const std::string& path) const;
    /// The file itself, to be kept in a scene. Throws Error unless it can be decoded.
    Ref<Image> embeddedImage(const std::string& path) const;
};

}  // namespace osgserial::cli
