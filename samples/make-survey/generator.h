#pragma once

// Surveys of an invented village, laid out as photogrammetry programs write theirs. Tests and benchmarks use them too.

#include <osgserial/osgserial.h>

#include <filesystem>
#include <string>

namespace samples {

/// Lengths are in the unit of the reference system. The defaults are small and quick, for tests.
struct SurveyRecipe {
    std::string system = "EPSG:32733";  ///< Empty: no metadata.xml.
    osgserial::Vec3d origin = {715000, 7503000, 1650};
    osgserial::Vec2d offset = {};  ///< From the origin to the south-west corner.
    int columns = 2;               ///< Of top tiles, eastward.
    int rows = 1;
    int levels = 3;  ///< A top tile is one patch, and each level below divides every patch in four.
    double tileWidth = 80;
    int cells = 4;    ///< Along the side of a patch's mesh, up to 255.
    int texels = 16;  ///< Along the side of a patch's JPEG, and the size on screen at which its finer level shows.
    bool hasHousesAndTrees = true;  ///< As meshes: houses on the two finest levels, and trees on the finest.
    osgserial::WriteOptions writing = {};
};

/// Writes metadata.xml, and for each top tile a folder such as Data/Tile_+001_+000. In it Tile_+001_+000.osgb names
/// Tile_+001_+000_L16_0.osgb, whose four PagedLODs name Tile_+001_+000_L17_00.osgb to _L17_03.osgb, and so on.
/// Patches of one level share the vertices of their edges.
void generateSurvey(const std::filesystem::path& folder, const SurveyRecipe& recipe = {});

}  // namespace samples
