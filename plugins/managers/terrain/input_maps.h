#pragma once

#include <osgserial/core/sources.h>
#include <osgserial/land/planning.h>

#include <functional>

#include "texels.h"

namespace osgserial::land {

struct Heightmap {
    Sample size;
    /// Whether the values are heights as they are. Otherwise they go from 0 to 1.
    bool hasUnits = false;
    std::function<float(const Sample&)> valueAt;  ///< Row 0 is the file's last, which is the south.
    std::function<void()> requireUnchanged = {};  ///< As in a Recipe.
};

/// Reads the files that a world is made from.
struct InputMaps {
    const Registry& registry;
    Limits limits;
    std::shared_ptr<Sources> sources;

    Heightmap openHeightmap(const HeightmapFile& file) const;
    /// The numbers in an image file as they are, whatever gamma it states.
    Texels readDataImage(const std::string& path) const;
    /// The file itself, to be kept in a scene. Throws Error unless it can be decoded.
    Ref<Image> embeddedImage(const std::string& path) const;
};

}  // namespace osgserial::land
