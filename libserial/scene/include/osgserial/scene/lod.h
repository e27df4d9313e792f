#pragma once

#include <osgserial/scene/node.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Where the bounding sphere of a LOD or ProxyNode comes from.
enum class CenterMode { BoundingSphereCenter = 0, UserDefinedCenter = 1, UnionOfBoth = 2 };

/// Levels of detail: shows each child only while the viewer is within that child's range.
struct LOD : Group {
    enum class RangeMode { DistanceFromEyePoint = 0, PixelSizeOnScreen = 1 };

    /// Includes its minimum but not its maximum.
    struct Range {
        float minimum = 0;
        float maximum = 0;
        bool operator==(const Range&) const = default;
    };

    CenterMode centerMode = CenterMode::BoundingSphereCenter;
    BoundingSphered userBound;  ///< Applies unless centerMode is BoundingSphereCenter.
    RangeMode rangeMode = RangeMode::DistanceFromEyePoint;
    std::vector<Range> ranges;
};

/// A LOD whose levels can be in other files. `children` holds only the levels that have no file name.
struct PagedLOD : LOD {
    /// Adjusts how urgently a level is loaded.
    struct Priority {
        float offset = 0;
        float scale = 1;
        bool operator==(const Priority&) const = default;
    };

    PagedLOD() { centerMode = CenterMode::UserDefinedCenter; }

    std::string databasePath;  ///< The folder of the named files; empty for that of the scene's own file.
    std::uint32_t frameNumberOfLastTraversal = 0;  ///< Before file version 70.
    std::uint32_t numChildrenThatCannotBeExpired = 0;
    bool disableExternalChildrenPaging = false;
    std::vector<std::string> fileNames;  ///< One for each range; empty for a level that is in `children`.
    std::vector<Priority> priorities;    ///< One for each range.
};

/// A group whose members can be in other files. `children` holds only the members that have no file name.
struct ProxyNode : Group {
    enum class LoadingMode { Immediately = 0, DeferredToPager = 1, NotAutomatically = 2 };

    std::vector<std::string> fileNames;  ///< One for each member; empty for one that is in `children`.
    std::string databasePath;            ///< The folder of the named files.
    LoadingMode loadingMode = LoadingMode::Immediately;
    CenterMode centerMode = CenterMode::UserDefinedCenter;
    BoundingSphered userBound;  ///< Applies unless centerMode is BoundingSphereCenter.
};

}  // namespace osgserial
#pragma GCC visibility pop
