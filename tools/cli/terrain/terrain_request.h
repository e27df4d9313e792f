#pragma once

#include <osgserial/land/world.h>

#include "cli/convert.h"
#include "heightmap.h"

namespace osgserial::cli {

struct TerrainRequest {
    struct Layer {
        std::string texture = {};
        std::string normalMap = {};
        Vec3f color = {};
        std::optional<double> size = {};
    };

    HeightmapFile heightmap;
    std::string folder;

    double spacing = 1;
    std::optional<Vec2d> heights;
    int tileSize = land::Layout().size;
    std::optional<int> minBatch, maxBatch;
    Vec2i firstSlot;
    std::string holeMask;

    std::vector<Layer> layers;
    std::string blendMap;
    std::string colorMap;
    int mapDetail = 1;
    bool bakesLight = false;
    Vec2d sun{225, 35};  ///< Its bearing and its height, in degrees.
    std::string objects;

    std::optional<double> loadRadius, holdRadius, pixelError, compositeDistance;

    ConvertRequest output;  ///< For what is as in convert.
};

int buildTerrain(const Registry& registry, const TerrainRequest& request);

}  // namespace osgserial::cli
