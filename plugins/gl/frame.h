#pragma once

// What goes into drawing a frame, and what comes out. Nothing here needs OpenGL.

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/bytes.h>
#include <osgserial/core/error.h>
#include <osgserial/core/lighting.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/object.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/pager.h>
#include <osgserial/spatial/view.h>

#include <filesystem>
#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace osgserial {
class Registry;
struct Node;
}  // namespace osgserial

namespace osgserial::gl {

/// A scene, and the way to the files that it names. It must not change while a renderer holds it.
struct SceneSource {
    Ref<Object> root;                    ///< A node. An image or a shape is shown as if one held it.
    const Registry* registry = nullptr;  ///< For its image codecs and class names. It outlives the renderer.
    std::filesystem::path folder = {};   ///< Named files are looked for here, and then in OSG_FILE_PATH.
    bool allowOutside = false;           ///< Whether they may lie elsewhere.
    Limits limits = {};
    /// Reads a page, or the file that a ProxyNode names, and throws Error if it cannot. Empty reads with no key or
    /// schema. It runs on any thread, and several at once.
    std::function<Ref<Object>(const std::filesystem::path&)> readScene = {};
    /// The same for an image or a font.
    std::function<Bytes(const std::filesystem::path&)> readAsset = {};
    /// Hears, once for each cause, what cannot be drawn.
    std::function<void(const Warning&)> onWarning = {};
    /// For a scene that is put together from several files: the folder of each object that names a file.
    std::unordered_map<const Object*, std::filesystem::path> ownFolders = {};
    /// Drawn although their mask is 0.
    std::unordered_set<const Node*> unmaskedNodes = {};
    /// The type of scene manager that finds what is in view. Empty: "portal" for a scene with zones, and otherwise
    /// none, since the renderer's own walk culls as "generic" does.
    std::string manager = {};
    /// Bytes for all pages, with their decoded images and their copies in OpenGL.
    std::uint64_t memoryBudget = PagerOptions::usualMemoryBudget;
    /// Called on another thread when a page has arrived, which the next frames will show.
    std::function<void()> onPageArrival = {};
};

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

}  // namespace osgserial::gl
