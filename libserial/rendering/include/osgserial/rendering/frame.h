#pragma once

// What goes into drawing a frame, and what comes out.

#include <osgserial/core/lighting.h>
#include <osgserial/core/math.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/pager.h>

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// How a scene is shown. None of it changes the scene.
struct FrameSettings {
    enum class Polygons : std::uint8_t { AsInScene, Lines, Points };

    int width = 512;  ///< Pixels.
    int height = 512;
    Vec4f background{0.2F, 0.2F, 0.4F, 1};  ///< A ClearNode takes precedence, unless alpha is 0.
    double time = 0;                        ///< Seconds.
    ClipChoices clips = {};
    Polygons polygons = Polygons::AsInScene;
    Lighting lighting = Lighting::Auto;
    bool textures = true;
    bool cullsBackFaces = false;  ///< Also where the scene does not.
    double lodScale = 1;          ///< Levels of detail are chosen as if they were so many times as far away.
    /// Nodes that cover fewer pixels across are left out, as OpenSceneGraph leaves them. 0 draws all.
    double smallestFeature = 2;
    std::unordered_set<const Node*> hiddenNodes = {};
    /// Takes the place of a Switch's values, or of a MultiSwitch's active set.
    std::unordered_map<const Node*, std::vector<bool>> switchValues = {};
    /// Whether the frame waits for the pages that it needs, or shows coarser levels until they have arrived.
    bool waitsForPages = true;
    /// True for all but the last of several views of one scene in a frame, whose pages are chosen together.
    bool moreViewportsFollow = false;

    bool operator==(const FrameSettings&) const = default;
};

struct FrameStatistics {
    std::uint64_t drawables = 0;
    std::uint64_t drawCalls = 0;
    std::uint64_t triangles = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    std::uint64_t stateChanges = 0;
    std::uint64_t tooSmall = 0;    ///< Nodes in view that were left out for their size.
    std::uint64_t outOfRange = 0;  ///< LODs in view that show none of their levels.
    std::string manager;           ///< The type of the scene manager; empty if there is none.
    std::uint64_t culled = 0;      ///< The objects that it found to be out of sight.
    std::vector<std::pair<std::string, std::uint64_t>> managerCounts;  ///< Such as "zones visited".
    std::uint64_t impostors = 0;                                       ///< Nodes that were shown by a picture.
    std::uint64_t impostorRedraws = 0;                                 ///< Such pictures that had to be drawn first.
    /// The projection that was fitted to the scene. With viewMatrixOf(), it lets a caller draw into the same depths.
    Matrix projection;
    PagerStatistics pages;
    bool needsAnotherFrame = false;  ///< Pages have come or gone since this one was collected.
};

}  // namespace osgserial
#pragma GCC visibility pop
