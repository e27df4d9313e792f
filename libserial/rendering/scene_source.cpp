#include <osgserial/rendering/scene_source.h>
#include <osgserial/spatial/paged_world.h>

namespace osgserial {

SceneSource sceneSourceOf(const Registry& registry, const Document& document, const ReadOptions& options) {
    PagerOptions pages = pagerOptionsFor(registry, document, options);
    return {.root = document.root,
            .registry = &registry,
            .folder = pages.folder,
            .allowOutside = options.allowOutside,
            .limits = options.limits,
            .readScene = std::move(pages.read),
            .onWarning = std::move(pages.onWarning),
            .sources = pages.sources};
}

}  // namespace osgserial
