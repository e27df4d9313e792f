#include <osgserial/core/sources.h>
#include <osgserial/spatial/paged_world.h>

namespace osgserial {

PagerOptions pagerOptionsFor(const Registry& registry, const Document& document, ReadOptions options) {
    if (!options.sources) options.sources = document.sources;
    options = forManyFiles(std::move(options));
    options.threads = 1;  // Several pages are read at once.
    return {.folder = document.folder,
            .allowOutside = options.allowOutside,
            .read = [&registry,
                     options](const std::filesystem::path& file) { return readDocument(registry, file, options).root; },
            .onWarning = options.onWarning,
.sources = options.sources};
}

}  // namespace osgserial
