#include <osgserial/core/sources.h>
#include <osgserial/spatial/paged_world.h>

#include <mutex>
#include <set>

namespace osgserial {

PagerOptions pagerOptionsFor(const Registry& registry, const Document& document, ReadOptions options) {
    struct Given {
        std::mutex mutex;
        std::set<std::string> warnings;
    };
    if (!options.sources) options.sources = document.sources;
    if (!options.sources) options.sources = std::make_shared<Sources>(options.keys, options.limits);
    options.threads = 1;  // Several pages are read at once.
    // A page may be read many times, on any thread. After a refusal, its Error says all that matters.
    options.onWarning = [sink = options.onWarning, sources = options.sources,
                         given = std::make_shared<Given>()](const Warning& warning) {
        if (!sink || sources->refusal()) return;
        const std::lock_guard lock(given->mutex);
        if (given->warnings.insert(warning.toString()).second) sink(warning);
    };
    return {.folder = document.folder,
            .allowOutside = options.allowOutside,
            .read = [&registry,
                     options](const std::filesystem::path& file) { return readDocument(registry, file, options).root; },
            .onWarning = options.onWarning};
}

}  // namespace osgserial
