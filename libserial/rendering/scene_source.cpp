#include <osgserial/core/sources.h>
#include <osgserial/rendering/scene_source.h>
#include <osgserial/spatial/paged_world.h>

namespace osgserial {

SceneSource sceneSourceOf(const Registry& registry, const Document& document, ReadOptions options) {
    if (!options.sources) options.sources = document.sources;
    if (!options.sources) options.sources = std::make_shared<Sources>(options.keys, options.limits);
    PagerOptions pages = pagerOptionsFor(registry, document, options);
    return {.root = document.root,
            .registry = &registry,
            .folder = pages.folder,
            .allowOutside = options.allowOutside,
            .limits = options.limits,
            .readScene = std::move(pages.read),
            .readAsset = [sources = options.sources](const std::filesystem::path& file) { return sources->read(file); },
            .onWarning = std::move(pages.onWarning),
            .sources = options.sources};
}

}  // namespace osgserial
