#include "paging/page_drawing.h"

#include <osgserial/core/object_walk.h>
#include <osgserial/spatial/memory_use.h>

namespace osgserial::gl {

PageDrawing::PageDrawing(const Page& page, const SceneSource& world)
    : source_{.root = page.content,
              .registry = world.registry,
              .folder = world.ownFolders.empty() || page.topFolder.empty() ? world.folder : page.topFolder,
              .allowOutside = world.allowOutside,
              .limits = world.limits,
              .readScene = world.readScene,
              .onWarning = [this](const Warning& warning) { warnings_.push_back(warning.message); },
              .sources = world.sources},
      file_(page.file),
      files(source_, problems_, page.file.parent_path()) {
    std::unordered_set<const Object*> countedByPager;
    forEachObject(*world.registry, page.content, [&](const Ref<Object>& each) { countedByPager.insert(each.get()); });
    memory_ = sizeof(PageDrawing) + contents.drawingMemory();
    for (const Object* object : contents.objects())
        memory_ += countedByPager.contains(object) ? 0 : ownMemoryOf(*world.registry, *object);

    for (std::uint32_t position = 0; position < graph.size(); ++position)
        hasMakers = hasMakers || (graph[position].handler != nullptr && graph[position].role != NodeRole::PagedLod);
}

}  // namespace osgserial::gl
