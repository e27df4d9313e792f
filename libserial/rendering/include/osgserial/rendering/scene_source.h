#pragma once

#include <osgserial/core/reading.h>
#include <osgserial/spatial/pager.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

#pragma GCC visibility push(default)
namespace osgserial {

/// A scene, and the way to the files that it names. It must not change while a renderer holds it.
struct SceneSource {
    Ref<Object> root;                    ///< A node. An image or a shape is shown as if one held it.
    const Registry* registry = nullptr;  ///< For its image codecs and class names. It outlives the renderer.
    std::filesystem::path folder = {};   ///< Named files are looked for here, and then in OSG_FILE_PATH.
    bool allowOutside = false;           ///< Whether they may lie elsewhere.
    Limits limits = {};
    /// Reads a page, or the file that a ProxyNode names, and throws Error if it cannot. Empty reads through
    /// `sources`. It runs on any thread, and several at once.
    std::function<Ref<Object>(const std::filesystem::path&)> readScene = {};
    /// The same for an image or a font.
    std::function<Bytes(const std::filesystem::path&)> readAsset = {};
    /// Is told what cannot be drawn, once for each cause.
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
    /// Where named files come from. If a file of theirs is locked or not authentic, a Canvas fails with that Error.
    std::shared_ptr<Sources> sources = {};
};

/// For a document: the files that it names are looked for from its folder, read with its keys and these options, and
/// added to its sources. The registry must outlive the result.
SceneSource sceneSourceOf(const Registry& registry, const Document& document, const ReadOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
